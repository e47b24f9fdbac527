/* Reads clinfo's JSON member by member as it is parsed, and not from the finished tree: so a dump that is cut
 * off gives what it holds, and keys that clinfo repeats ("OpenCL C") all count. */
#include "import/dump.h"
#include "import/field.h"
#include "import/paste.h"
#include "import/readers.h"

#include <json-glib/json-glib.h>

enum {
    DEEPEST = 16,
    MOST_MEMBERS = 1024
};

typedef struct {
    ClgDump *dump;
    GString *versions; /* "name:0x400000 …", of the property being parsed */
    guint depth;       /* of objects */
    gboolean in_devices;
} Reader;

/* The length of the part that is safe to parse. json-glib recurses without a limit, searches all of an
 * object's keys for each one that repeats, and takes comments and single quotes, which could hide brackets
 * from us. */
static gsize measure(const char *json)
{
    guint commas[DEEPEST + 1] = {0}, depth = 0;
    gboolean quoted = FALSE;
    const char *at = json;

    for (; *at; at++) {
        if (quoted && *at == '\\' && at[1])
            at++;
        else if (*at == '"')
            quoted = !quoted;
        else if (quoted)
            continue;
        else if (strchr("}]", *at) && --depth == 0)
            return at + 1 - json;
        else if (strchr("{[", *at) && depth < DEEPEST)
            commas[++depth] = 0;
        else if (strchr("{['/#", *at) || (*at == ',' && ++commas[depth] > MOST_MEMBERS))
            break;
    }
    /* It is cut off, perhaps in the middle of a number. */
    while (g_ascii_isdigit(at[-1]) || at[-1] == '\n')
        at--;
    return at - json;
}

/* clinfo gives a bit field or a version as {"raw": 4, …}, and sometimes spells the key " raw ". */
static JsonNode *get_raw(JsonNode *node)
{
    JsonObject *object = JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
    JsonNode *raw = object ? json_object_get_member(object, "raw") : NULL;
    return raw || !object ? raw : json_object_get_member(object, " raw ");
}

/* As the raw format would print it. */
static void append_value(GString *text, JsonNode *node)
{
    if (get_raw(node)) {
        append_value(text, get_raw(node));
    } else if (JSON_NODE_HOLDS_ARRAY(node)) {
        JsonArray *array = json_node_get_array(node);
        for (guint i = 0; i < json_array_get_length(array); i++)
            append_value(g_string_append(text, i ? ", " : ""), json_array_get_element(array, i));
    } else if (json_node_get_value_type(node) == G_TYPE_STRING) {
        g_string_append(text, json_node_get_string(node));
    } else if (json_node_get_value_type(node) == G_TYPE_BOOLEAN) {
        g_string_append(text, json_node_get_boolean(node) ? "CL_TRUE" : "CL_FALSE");
    } else {
        g_autofree char *json = json_to_string(node, FALSE);
        g_string_append(text, json);
    }
}

static void read_property(Reader *reader, const char *name, JsonNode *node)
{
    const ClgProperty *property = clg_field_find_property(name);
    g_autoptr(GString) text = g_string_new(NULL);

    if (property && property->type == CLG_VALUE_NAMED_VERSIONS && JSON_NODE_HOLDS_OBJECT(node))
        g_string_append(text, reader->versions->str);
    else
        append_value(text, node);
    g_string_truncate(reader->versions, 0);

    g_autofree char *valid = g_utf8_make_valid(text->str, -1);
    if (g_str_equal(name, "CL_ICDL_NAME") || g_str_equal(name, "CL_ICDL_VERSION"))
        clg_dump_add_loader(reader->dump, valid);
    else if (!g_str_has_prefix(name, "CL_ICDL_") &&
             (!property || !clg_dump_set(reader->dump, property, valid)))
        clg_dump_keep_line(reader->dump, name, valid);
}

static void on_member(JsonParser *parser, JsonObject *object, const char *name, Reader *reader)
{
    JsonNode *node = json_object_get_member(object, name), *raw = get_raw(node);

    if (g_str_has_prefix(name, "CL_")) {
        read_property(reader, name, node);
    } else if (raw && json_node_get_value_type(raw) == G_TYPE_INT64) {
        g_string_append_printf(reader->versions, "%s:0x%x ", name, (guint)json_node_get_int(raw));
    } else if (g_str_equal(name, "platforms") && JSON_NODE_HOLDS_ARRAY(node)) {
        reader->in_devices = TRUE;
        if (json_array_get_length(json_node_get_array(node)) == 0)
            clg_dump_expect_platforms(reader->dump, 0);
    }
}

static void on_object_start(JsonParser *parser, Reader *reader)
{
    if (++reader->depth == 2 && !reader->in_devices)
        clg_dump_add_platform(reader->dump);
}

static void on_object_end(JsonParser *parser, JsonObject *object, Reader *reader)
{
    if (reader->depth == 3 && reader->in_devices)
        clg_dump_end_device(reader->dump);
    if (reader->depth-- == 2 && reader->in_devices && !json_object_has_member(object, "CL_ICDL_NAME"))
        clg_dump_end_platform(reader->dump);
}

static void add_messages(ClgDump *dump, const char *start, const char *end)
{
    g_autofree char *text = g_strndup(start, end - start);

    for (const char *cursor = text; *cursor;) {
        g_autofree char *line = clg_paste_next_line(&cursor);
        if (*line && !clg_paste_is_prompt(line))
            clg_dump_add_message(dump, line);
    }
    clg_dump_end_message(dump);
}

/* The brace before "platforms", if what clinfo prints follows it. */
static const char *find_start(const char *text)
{
    const char *start = strstr(text, "\"platforms\"");

    if (!start || (!strstr(start, "\"CL_PLATFORM_NAME\"") && !g_str_has_prefix(start, "\"platforms\" : [ ]")))
        return NULL;
    while (start > text && g_ascii_isspace(start[-1]))
        start--;
    return start > text && start[-1] == '{' ? start - 1 : NULL;
}

ClgInventory *clg_read_json_dump(const char *text)
{
    const char *start = find_start(text);

    if (!start)
        return NULL;
    g_autoptr(ClgDump) dump = clg_dump_new();
    g_autoptr(GString) versions = g_string_new(NULL);
    g_autoptr(JsonParser) parser = json_parser_new();
    Reader reader = {dump, versions};
    gsize length = measure(start);
    g_autoptr(GString) json = g_string_sized_new(length);

    /* clinfo prints one line, so a break in it is a terminal's. */
    for (gsize i = 0; i < length; i++)
        if (start[i] != '\n')
            g_string_append_c(json, start[i]);
    g_signal_connect(parser, "object-member", G_CALLBACK(on_member), &reader);
    g_signal_connect(parser, "object-start", G_CALLBACK(on_object_start), &reader);
    g_signal_connect(parser, "object-end", G_CALLBACK(on_object_end), &reader);
    gboolean whole = json_parser_load_from_data(parser, json->str, (gssize)json->len, NULL);

    add_messages(dump, text, start);
    if (whole)
        add_messages(dump, start + length, start + strlen(start));
    return clg_dump_finish(dump, !whole);
}
