/* One value as text. */
#include "model/property/image-rows.h"

enum {
    SHORTEST_RANGE = 5
};

static char *format_number(guint64 number, ClgUnit unit)
{
    g_autofree char *digits = g_strdup_printf("%" G_GUINT64_FORMAT, number);
    gulong plural = MIN(number, G_MAXUINT32);

    switch (unit) {
    case CLG_UNIT_HEX:
        return g_strdup_printf("0x%" G_GINT64_MODIFIER "x", number);
    case CLG_UNIT_BYTES:
        return g_format_size_full(number, G_FORMAT_SIZE_IEC_UNITS);
    case CLG_UNIT_KIB:
        return g_format_size_full(MIN(number, G_MAXUINT64 / 1024) * 1024, G_FORMAT_SIZE_IEC_UNITS);
    case CLG_UNIT_BITS:
        return g_strdup_printf(ngettext("%s bit", "%s bits", plural), digits);
    case CLG_UNIT_MHZ:
        return g_strdup_printf(_("%s MHz"), digits);
    case CLG_UNIT_NANOSECONDS:
        return g_strdup_printf(_("%s ns"), digits);
    case CLG_UNIT_PIXELS:
        return g_strdup_printf(ngettext("%s pixel", "%s pixels", plural), digits);
    default:
        return g_steal_pointer(&digits);
    }
}

static const char *label_of(const ClgProperty *property, const char *text)
{
    if (!property->constants || !*text)
        return *text ? text : _("None");
    for (const ClgConstant *constant = property->constants; constant->name; constant++)
        if (g_str_equal(constant->name, text))
            return _(constant->label);
    return text;
}

/* The last place of the run of consecutive numbers that begins at `first`, if it is long; else `first`. */
static gsize end_of_range(GVariant *list, gsize first)
{
    gsize count, last = first;

    if (!g_variant_is_of_type(list, G_VARIANT_TYPE("at")))
        return first;
    const guint64 *numbers = g_variant_get_fixed_array(list, &count, sizeof *numbers);
    while (last + 1 < count && numbers[last + 1] == numbers[last] + 1)
        last++;
    return last - first + 1 >= SHORTEST_RANGE ? last : first;
}

/* `property` is NULL for the exact form. */
static char *format(const ClgProperty *property, GVariant *value, const char *separator)
{
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_STRING)) {
        const char *text = g_variant_get_string(value, NULL);
        return g_strdup(property ? label_of(property, text) : text);
    }
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_UINT64))
        return format_number(g_variant_get_uint64(value), property ? property->unit : CLG_UNIT_NONE);
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_BOOLEAN) && property)
        return g_strdup(g_variant_get_boolean(value) ? _("Yes") : _("No"));
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_BOOLEAN))
        return g_strdup(g_variant_get_boolean(value) ? "CL_TRUE" : "CL_FALSE");
    if (!g_variant_is_of_type(value, G_VARIANT_TYPE_ARRAY))
        return g_variant_print(value, FALSE);
    if (property && g_variant_n_children(value) == 0)
        return g_strdup(_("None"));

    g_autofree const char **formats =
        property && property->type == CLG_VALUE_IMAGE_FORMATS ? clg_list_items(value) : NULL;
    if (formats)
        return clg_image_formats_describe(formats);

    GString *text = g_string_new(NULL);
    const char *before = "";
    for (gsize i = 0; i < g_variant_n_children(value);) {
        g_autoptr(GVariant) item = g_variant_get_child_value(value, i);
        g_autofree char *part = format(property, item, separator);
        gsize last = end_of_range(value, i);

        g_string_append(g_string_append(text, before), part);
        before = last > i ? "–" : separator;
        i = MAX(last, i + 1);
    }
    return g_string_free(text, FALSE);
}

char *clg_property_format(const char *name, GVariant *value)
{
    static const ClgProperty unknown = {.type = CLG_VALUE_TEXT};
    const ClgProperty *property = clg_property_find(name);

    return format(property ? property : &unknown, value,
                  g_str_equal(name, "CL_DEVICE_MAX_WORK_ITEM_SIZES") ? " × " : ", ");
}

char *clg_property_format_exact(const char *name, GVariant *value)
{
    const ClgProperty *property = clg_property_find(name);
    return format(NULL, value, property && property->type == CLG_VALUE_BITS ? " | " : ", ");
}

char *clg_values_format(const ClgValues *values, const char *name)
{
    GVariant *value = clg_values_get(values, name);
    return value ? clg_property_format(name, value) : NULL;
}
