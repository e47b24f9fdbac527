/* The way out for every JSON document. */
#include "model/privacy.h"
#include "report/json/members.h"

void clg_json_add_error(JsonObject *root, const char *message)
{
    json_object_set_string_member(clg_json_add_object(root, "error"), "message", message);
}

static void redact_node(JsonNode *node, const char *key, ClgJsonAudience audience);

static void redact_member(JsonObject *object, const char *key, JsonNode *node, gpointer audience)
{
    redact_node(node, key, GPOINTER_TO_INT(audience));
}

static void redact_element(JsonArray *array, guint index, JsonNode *node, gpointer audience)
{
    redact_node(node, "", GPOINTER_TO_INT(audience));
}

static void redact_node(JsonNode *node, const char *key, ClgJsonAudience audience)
{
    if (JSON_NODE_HOLDS_OBJECT(node))
        json_object_foreach_member(json_node_get_object(node), redact_member, GINT_TO_POINTER(audience));
    if (JSON_NODE_HOLDS_ARRAY(node))
        json_array_foreach_element(json_node_get_array(node), redact_element, GINT_TO_POINTER(audience));
    if (json_node_get_value_type(node) != G_TYPE_STRING)
        return;

    const char *text = json_node_get_string(node);
    gboolean is_file = g_str_equal(key, "file");
    g_autofree char *name = is_file ? g_path_get_basename(text) : NULL;
    g_autofree char *safe = is_file && audience == CLG_JSON_LOCAL ? g_utf8_make_valid(text, -1)
                                                                  : clg_redact(is_file ? name : text);
    /* json-glib 1.6 escapes every control character but this one. */
    if (!g_str_equal(g_strdelimit(safe, "\x1f", ' '), text))
        json_node_set_string(node, safe);
}

char *clg_json_finish(JsonObject *root, ClgJsonAudience audience)
{
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), root);
    g_autoptr(JsonGenerator) generator = json_generator_new();

    redact_node(node, "", audience);
    json_generator_set_root(generator, node);
    json_generator_set_pretty(generator, TRUE);
    GString *text = json_generator_to_gstring(generator, g_string_new(NULL));
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}
