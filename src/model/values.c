#include "model/values.h"

ClgValues *clg_values_new(void)
{
    ClgValues *values = g_atomic_rc_box_new0(ClgValues);
    values->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref);
    values->errors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return values;
}

ClgValues *clg_values_ref(ClgValues *values)
{
    return g_atomic_rc_box_acquire(values);
}

static void values_clear(gpointer data)
{
    ClgValues *values = data;
    g_hash_table_unref(values->values);
    g_hash_table_unref(values->errors);
}

void clg_values_unref(ClgValues *values)
{
    g_atomic_rc_box_release_full(values, values_clear);
}

void clg_values_set(ClgValues *values, const char *name, GVariant *value)
{
    g_hash_table_insert(values->values, g_strdup(name), g_variant_ref_sink(value));
}

void clg_values_set_string(ClgValues *values, const char *name, const char *text)
{
    if (text)
        clg_values_set(values, name, g_variant_new_take_string(g_utf8_make_valid(text, -1)));
}

void clg_values_set_error(ClgValues *values, const char *name, const char *message)
{
    g_hash_table_insert(values->errors, g_strdup(name), g_utf8_make_valid(message, -1));
}

GVariant *clg_values_get(const ClgValues *values, const char *name)
{
    return g_hash_table_lookup(values->values, name);
}

static GVariant *get_typed(const ClgValues *values, const char *name, const GVariantType *type)
{
    GVariant *value = clg_values_get(values, name);
    return value && g_variant_is_of_type(value, type) ? value : NULL;
}

const char *clg_values_get_string(const ClgValues *values, const char *name)
{
    GVariant *value = get_typed(values, name, G_VARIANT_TYPE_STRING);
    return value ? g_variant_get_string(value, NULL) : NULL;
}

guint64 clg_values_get_number(const ClgValues *values, const char *name)
{
    GVariant *value = get_typed(values, name, G_VARIANT_TYPE_UINT64);
    return value ? g_variant_get_uint64(value) : 0;
}

gboolean clg_values_get_boolean(const ClgValues *values, const char *name)
{
    GVariant *value = get_typed(values, name, G_VARIANT_TYPE_BOOLEAN);
    return value && g_variant_get_boolean(value);
}

gboolean clg_values_contains(const ClgValues *values, const char *name, const char *item)
{
    GVariant *value = get_typed(values, name, G_VARIANT_TYPE_STRING_ARRAY);
    g_autofree const char **items = value ? g_variant_get_strv(value, NULL) : NULL;
    return items && g_strv_contains(items, item);
}
