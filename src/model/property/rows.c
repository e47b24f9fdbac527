#include "model/property/image-rows.h"
#include "model/property/search.h"

static void row_free(gpointer data)
{
    ClgRow *row = data;
    g_free(row->name);
    g_free(row->label);
    g_free(row->text);
    g_free(row->exact);
    g_free(row);
}

static void group_free(gpointer data)
{
    ClgRowGroup *group = data;
    g_ptr_array_unref(group->rows);
    g_free(group);
}

ClgRow *clg_rows_add(GPtrArray *rows, const char *name, char *label, const char *meaning, char *text)
{
    ClgRow *row = g_new(ClgRow, 1);
    *row = (ClgRow){g_strdup(name), label, meaning ? meaning : "", g_strdelimit(text, "\r\n\t", ' ')};
    g_ptr_array_add(rows, row);
    return row;
}

static void add_value(GPtrArray *rows, const char *name, const char *label, const char *meaning,
                      GVariant *value)
{
    ClgRow *row = clg_rows_add(rows, name, g_strdup(label), meaning, clg_property_format(name, value));
    g_autofree char *exact = g_strdelimit(clg_property_format_exact(name, value), "\r\n\t", ' ');

    if (*exact && !g_str_equal(exact, row->text) && !g_variant_is_of_type(value, G_VARIANT_TYPE_BOOLEAN))
        row->exact = g_steal_pointer(&exact);
}

/* A row for each of `items`, which are names that may be followed by a version. */
static void add_extensions(GPtrArray *rows, const char *name, const char **items, const ClgValues *properties)
{
    g_autofree char *versioned = g_strconcat(name, "_WITH_VERSION", NULL);
    GVariant *revisions = clg_values_get(properties, versioned);
    g_autoptr(GHashTable) versions =
        clg_list_versions(revisions ? revisions : clg_values_get(properties, name));

    for (const char **item = items; *item; item++) {
        char *extension = g_strndup(*item, strcspn(*item, " "));
        const char *version = g_hash_table_lookup(versions, extension);
        clg_rows_add(rows, name, extension, clg_extension_get_meaning(extension),
                     g_strdup(version ? version : _("Yes")));
    }
}

/* Each is a label, two spaces and a value. */
static void add_lines(GPtrArray *rows, const ClgProperty *property, const char **lines)
{
    for (const char **line = lines; *line; line++) {
        const char *gap = strstr(*line, "  ");
        clg_rows_add(rows, property->name, g_strndup(*line, gap ? (gsize)(gap - *line) : strlen(*line)),
                     _(property->meaning), g_strdup(gap ? gap + 2 : ""));
    }
}

static gboolean is_shown_elsewhere(const ClgProperty *property, const ClgValues *properties)
{
    if (!g_str_has_suffix(property->name, "_EXTENSIONS_WITH_VERSION"))
        return property->type == CLG_VALUE_IMAGE_FORMATS;
    return clg_values_get(properties, clg_property_is_of_platform(property) ? "CL_PLATFORM_EXTENSIONS"
                                                                            : "CL_DEVICE_EXTENSIONS") != NULL;
}

static void add_property(GPtrArray *rows, const ClgProperty *property, const ClgValues *properties)
{
    GVariant *value = clg_values_get(properties, property->name);
    const char *error = g_hash_table_lookup(properties->errors, property->name);
    g_autofree const char **items = clg_list_items(value);

    if (!value && error)
        clg_rows_add(rows, property->name, g_strdup(_(property->label)), _(property->meaning),
                     g_strdup(error))
            ->failed = TRUE;
    if (!value || is_shown_elsewhere(property, properties))
        return;
    if (items && property->type == CLG_VALUE_LINES)
        add_lines(rows, property, items);
    else if (items && *items && property->group == CLG_GROUP_EXTENSIONS)
        add_extensions(rows, property->name, items, properties);
    else
        add_value(rows, property->name, _(property->label), _(property->meaning), value);
}

/* A file from a later clgauge can hold properties that this table lacks. */
static void add_unknown(GPtrArray *rows, const ClgValues *properties)
{
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(properties->values), (GCompareFunc)strcmp);
    for (GList *name = names; name; name = name->next)
        if (!clg_property_find(name->data))
            add_value(rows, name->data, name->data, NULL, clg_values_get(properties, name->data));
}

GPtrArray *clg_group_rows(const ClgValues *properties)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);

    for (ClgGroup id = 0; id < CLG_N_GROUPS; id++) {
        g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func(row_free);
        for (gsize i = 0; i < clg_n_properties; i++)
            if (clg_properties[i].group == id)
                add_property(rows, &clg_properties[i], properties);
        if (id == CLG_GROUP_IMAGE_FORMATS)
            clg_rows_add_image_formats(rows, properties);
        if (id == CLG_GROUP_OTHER)
            add_unknown(rows, properties);
        if (rows->len == 0)
            continue;
        ClgRowGroup group = {id, _(clg_groups[id].label), g_steal_pointer(&rows)};
        g_ptr_array_add(groups, g_memdup2(&group, sizeof group));
    }
    return groups;
}

gboolean clg_row_matches(const ClgRow *row, const char *search)
{
    return clg_search_matches(search, (const char *[]){row->label, row->name, row->text, row->exact, NULL});
}
