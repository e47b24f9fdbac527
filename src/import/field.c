#include "import/field.h"

enum {
    LONGEST_LABEL = 80
};

/* `targets` names properties without their CL_DEVICE_. */
static const struct {
    const char *label;
    ClgFieldKind kind;
    const char *targets;
} labels[] = {
#define IS(label, target) {label, CLG_FIELD_PROPERTY, target},
#define AS(label, kind, targets) {label, CLG_FIELD_##kind, targets},
#include "import/labels.def"
};

/* Labels are matched by these characters alone, so that spacing and punctuation may vary. */
static gboolean counts(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

static char *make_key(const char *label)
{
    GString *key = g_string_new(NULL);
    for (; *label; label++)
        if (counts(*label))
            g_string_append_c(key, g_ascii_tolower(*label));
    return g_string_free(key, FALSE);
}

static void add_property(GHashTable *index, const char *label, const ClgProperty *property)
{
    ClgField field = {CLG_FIELD_PROPERTY, {property}};
    g_hash_table_insert(index, make_key(label), g_memdup2(&field, sizeof field));
}

static gpointer index_labels(gpointer unused)
{
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    for (const ClgProperty *property = clg_properties; property < clg_properties + clg_n_properties;
         property++) {
        if (!g_str_has_prefix(property->name, "CL_"))
            continue;
        /* What OpenCL 3.1 took into the core is the same query without its suffix. */
        g_autofree char *core = g_strndup(property->name, strlen(property->name) - strlen("_KHR"));
        add_property(index, property->name, property);
        if (g_str_has_prefix(property->gate, "3.1"))
            add_property(index, core, property);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(labels); i++) {
        g_auto(GStrv) targets = g_strsplit(labels[i].targets, " ", CLG_FIELD_TARGETS);
        ClgField *field = g_new0(ClgField, 1);
        field->kind = labels[i].kind;
        for (guint j = 0; targets[j]; j++) {
            g_autofree char *name =
                g_strconcat(g_str_has_prefix(targets[j], "CL_") ? "" : "CL_DEVICE_", targets[j], NULL);
            field->properties[j] = clg_property_find(name);
            g_assert(field->properties[j]);
        }
        g_hash_table_insert(index, make_key(labels[i].label), field);
    }
    return index;
}

static const ClgField *look_up(const char *key)
{
    static GOnce once = G_ONCE_INIT;
    return g_hash_table_lookup(g_once(&once, index_labels, NULL), key);
}

const ClgProperty *clg_field_find_property(const char *name)
{
    g_autofree char *key = make_key(name);
    const ClgField *field = g_str_has_prefix(name, "CL_") ? look_up(key) : NULL;
    return field && field->kind == CLG_FIELD_PROPERTY ? field->properties[0] : NULL;
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t");
}

/* Past the "[NV/0]" of a raw dump. */
static const char *skip_tag(const char *text)
{
    gsize length = strcspn(text, " ]");
    return *text == '[' && text[length] == ']' && memchr(text, '/', length) ? skip_blanks(text + length + 1)
                                                                            : text;
}

/* What follows `prefix`, a number and ": "; or NULL. */
static const char *after_index(const char *text, const char *prefix)
{
    if (!g_str_has_prefix(text, prefix))
        return NULL;
    const char *index = text + strlen(prefix), *end = index + strspn(index, "0123456789");
    return end > index && g_str_has_prefix(end, ": ") ? skip_blanks(end + 1) : NULL;
}

static ClgField recognise_listed(const char *text, ClgLayout layout)
{
    gboolean raw = layout == CLG_LAYOUT_RAW_LIST;
    const char *platform = after_index(text, raw ? "" : "Platform #");
    const char *device =
        after_index(text + strspn(text, raw ? "0123456789" : "+`'-\\ "), raw ? "." : "Device #");

    if (platform)
        return (ClgField){CLG_FIELD_LISTED_PLATFORM, {clg_property_find("CL_PLATFORM_NAME")}, text, platform};
    if (device)
        return (ClgField){CLG_FIELD_LISTED_DEVICE, {clg_property_find("CL_DEVICE_NAME")}, text, device};
    return (ClgField){.label = text};
}

/* The longest label wins: "Max work group size (AMD)" is not "Max work group size". */
static ClgField recognise_labelled(const char *text, gboolean one_space_will_do)
{
    ClgField field = {.label = text};
    char key[LONGEST_LABEL + 1];
    gsize length = 0, tried = 0;

    for (const char *at = text; at < text + LONGEST_LABEL; at++) {
        gboolean gap = *at == '\t' || (*at == ' ' && at[1] == ' ');
        if (!field.value && (gap || (*at == ' ' && g_str_has_prefix(text, "CL_"))))
            field.value = skip_blanks(at);
        if (length > tried && (gap || !*at || *at == ':' || (*at == ' ' && one_space_will_do))) {
            key[tried = length] = '\0';
            const ClgField *known = look_up(key);
            const char *rest = skip_blanks(at);
            if (known) {
                field = *known;
                field.label = text;
                field.colon = *rest == ':';
                field.value = skip_blanks(rest + field.colon);
            }
        }
        if (!*at)
            break;
        if (counts(*at))
            key[length++] = g_ascii_tolower(*at);
    }
    return field;
}

ClgField clg_field_recognise(const char *line, ClgLayout layout)
{
    const char *text = skip_tag(skip_blanks(line));
    ClgField field = recognise_listed(text, layout);

    if (field.kind != CLG_FIELD_UNKNOWN || layout == CLG_LAYOUT_RAW_LIST)
        return field;
    if (g_str_has_prefix(text, "cl") && g_ascii_isupper(text[2]) && strstr(text, "(NULL, "))
        return (ClgField){CLG_FIELD_EPILOGUE, .label = text, .value = ""};
    return recognise_labelled(text, layout == CLG_LAYOUT_COLLAPSED || *text == '#' ||
                                        g_str_has_prefix(text, "CL_"));
}
