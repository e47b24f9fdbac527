#include "report/json/members.h"

#include <math.h>

JsonArray *clg_json_add_array(JsonObject *parent, const char *key)
{
    JsonArray *array = json_array_new();
    json_object_set_array_member(parent, key, array);
    return array;
}

JsonObject *clg_json_add_object(JsonObject *parent, const char *key)
{
    JsonObject *object = json_object_new();
    json_object_set_object_member(parent, key, object);
    return object;
}

JsonObject *clg_json_append_object(JsonArray *array)
{
    JsonObject *object = json_object_new();
    json_array_add_object_element(array, object);
    return object;
}

void clg_json_set_figure(JsonObject *object, const char *key, double number)
{
    if (number != 0 && isfinite(number))
        json_object_set_double_member(object, key, number);
    else
        json_object_set_null_member(object, key);
}

void clg_json_set_count(JsonObject *object, const char *key, guint64 count)
{
    if (count != 0 && count <= G_MAXINT64)
        json_object_set_int_member(object, key, (gint64)count);
    else
        clg_json_set_figure(object, key, (double)count);
}

void clg_json_set_strings(JsonObject *object, const char *key, char *const *strings)
{
    if (!strings) {
        json_object_set_null_member(object, key);
        return;
    }
    for (JsonArray *array = clg_json_add_array(object, key); *strings; strings++)
        json_array_add_string_element(array, *strings);
}

JsonNode *clg_json_from_value(GVariant *value)
{
    /* json-glib has only signed integers, and would print a limit of 2^64 - 1 as -1. */
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_UINT64) && g_variant_get_uint64(value) > G_MAXINT64)
        return json_node_init_double(json_node_alloc(), (double)g_variant_get_uint64(value));
    if (!g_variant_is_of_type(value, G_VARIANT_TYPE_ARRAY))
        return json_gvariant_serialize(value);

    g_autoptr(JsonArray) array = json_array_new();
    for (gsize i = 0; i < g_variant_n_children(value); i++) {
        g_autoptr(GVariant) item = g_variant_get_child_value(value, i);
        json_array_add_element(array, clg_json_from_value(item));
    }
    return json_node_init_array(json_node_alloc(), array);
}
