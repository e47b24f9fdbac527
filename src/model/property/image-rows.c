#include "model/property/image-rows.h"

static const ClgName image_types[] = {
    {"CLG_IMAGE_FORMATS_1D", N_("1D")},
    {"CLG_IMAGE_FORMATS_1D_BUFFER", N_("1D buffer")},
    {"CLG_IMAGE_FORMATS_1D_ARRAY", N_("1D array")},
    {"CLG_IMAGE_FORMATS_2D", N_("2D")},
    {"CLG_IMAGE_FORMATS_2D_ARRAY", N_("2D array")},
    {"CLG_IMAGE_FORMATS_3D", N_("3D")},
};

static const ClgName accesses[] = {
    {"read", N_("read only")},
    {"write", N_("write only")},
    {"read,write", N_("read or write")},
    {"read,write,read_write", N_("read and write in one kernel")},
};

static int compare_names(gconstpointer a, gconstpointer b, gpointer unused)
{
    return strverscmp(a, b);
}

static void string_free(gpointer string)
{
    g_string_free(string, TRUE);
}

static GTree *lists_new(void)
{
    return g_tree_new_full(compare_names, NULL, g_free, string_free);
}

static void lists_add(GTree *lists, const char *key, const char *item)
{
    GString *list = g_tree_lookup(lists, key);
    if (list)
        g_string_append_printf(list, ", %s", item);
    else
        g_tree_insert(lists, g_strdup(key), g_string_new(item));
}

static const char *without_prefix(const char *name)
{
    return g_str_has_prefix(name, "CL_") ? name + strlen("CL_") : name;
}

/* From "ORDER TYPE ACCESS" with its image types, to "ORDER ACCESS IMAGE-TYPES" with its channel types. */
static gboolean regroup(gpointer format, gpointer types, gpointer by_support)
{
    g_auto(GStrv) parts = g_strsplit(format, " ", 3);
    if (g_strv_length(parts) == 3) {
        g_autofree char *key = g_strjoin(" ", parts[0], parts[2], ((GString *)types)->str, NULL);
        lists_add(by_support, key, without_prefix(parts[1]));
    }
    return FALSE;
}

static const char *access_label(const char *word)
{
    int access = clg_name_find(accesses, G_N_ELEMENTS(accesses), word);
    return access < 0 ? word : _(accesses[access].label);
}

static gboolean add_row(gpointer support, gpointer channel_types, gpointer rows)
{
    g_auto(GStrv) parts = g_strsplit(support, " ", 3);
    /* Translators: "RGBA, read only": a channel order, and how kernels may use it. */
    char *label = g_strdup_printf(_("%s, %s"), without_prefix(parts[0]), access_label(parts[1]));
    /* Translators: "FLOAT, HALF_FLOAT (2D, 3D)": channel types, and the image types that have them. */
    char *text = g_strdup_printf(_("%s (%s)"), ((GString *)channel_types)->str, parts[2]);

    clg_rows_add(rows, "CLG_IMAGE_FORMATS", label,
                 _("The channel types, and the image types that have them."), text);
    return FALSE;
}

void clg_rows_add_image_formats(GPtrArray *rows, const ClgValues *properties)
{
    g_autoptr(GTree) by_format = lists_new();
    g_autoptr(GTree) by_support = lists_new();

    for (gsize i = 0; i < G_N_ELEMENTS(image_types); i++) {
        g_autofree const char **formats = clg_list_items(clg_values_get(properties, image_types[i].word));
        for (const char **format = formats; format && *format; format++)
            lists_add(by_format, *format, _(image_types[i].label));
    }
    g_tree_foreach(by_format, regroup, by_support);
    g_tree_foreach(by_support, add_row, rows);
}

/* From "ORDER ACCESS " with its channel types, to "ACCESS CHANNEL-TYPES" with its orders. */
static gboolean join_orders(gpointer support, gpointer channel_types, gpointer by_types)
{
    g_auto(GStrv) parts = g_strsplit(support, " ", 3);
    g_autofree char *key = g_strjoin(" ", parts[1], ((GString *)channel_types)->str, NULL);

    lists_add(by_types, key, without_prefix(parts[0]));
    return FALSE;
}

static gboolean append_orders(gpointer support, gpointer orders, gpointer text)
{
    g_auto(GStrv) parts = g_strsplit(support, " ", 2);

    g_string_append(text, ((GString *)text)->len ? "; " : "");
    /* Translators: "R, RG (read only): FLOAT": channel orders, how kernels may use them, and channel types.
     */
    g_string_append_printf(text, _("%s (%s): %s"), ((GString *)orders)->str, access_label(parts[0]),
                           parts[1]);
    return FALSE;
}

char *clg_image_formats_describe(const char *const *formats)
{
    g_autoptr(GTree) by_support = lists_new();
    g_autoptr(GTree) by_types = lists_new();
    g_autoptr(GString) no_image_types = g_string_new(NULL);
    GString *text = g_string_new(NULL);

    for (; *formats; formats++)
        regroup((gpointer)*formats, no_image_types, by_support);
    g_tree_foreach(by_support, join_orders, by_types);
    g_tree_foreach(by_types, append_orders, text);
    return g_string_free(text, FALSE);
}
