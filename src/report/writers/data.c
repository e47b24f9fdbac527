/* The formats for programs: JSON, and CSV as its results laid flat. */
#include "report/json.h"
#include "report/report.h"
#include "report/writers.h"

/* Members of a result, or else of its run. */
static const char *const run_columns[] = {"id",   "created", "label",  "device", "platform", "driver_version",
                                          "test", "size",    "batch",  "status", "seconds",  "value",
                                          "unit", "spread",  "rounds", "plan",   "message",  NULL};
static const char *const comparison_columns[] = {"device", "before_driver", "after_driver", "test", "size",
                                                 "batch",  "before",        "after",        "unit", "speedup",
                                                 "low",    "high",          "verdict",      "note", NULL};

static JsonObject *describe_results(const ClgReport *report)
{
    JsonObject *root = json_object_new();
    g_autoptr(GPtrArray) comparisons = g_ptr_array_new();

    json_object_set_string_member(root, "clgauge", CLG_VERSION);
    if (report->comparison) {
        g_ptr_array_add(comparisons, (gpointer)report->comparison);
        clg_json_add_comparisons(root, comparisons);
    }
    clg_json_add_runs(root, report->history->runs);
    return root;
}

GBytes *clg_write_json(const ClgReport *report, GError **error)
{
    g_autoptr(JsonObject) root = describe_results(report);

    if (report->machine && report->machine->diagnosis)
        clg_json_add_diagnosis(root, report->machine->diagnosis);
    if (report->machine)
        clg_json_add_inventory(root, report->machine->inventory, NULL);
    char *text = clg_json_finish(root, CLG_JSON_SHARED);
    return g_bytes_new_take(text, strlen(text));
}

static void put_text(GString *out, const char *text)
{
    g_autofree char *clean = clg_document_clean(text);
    g_autoptr(GString) field = g_string_new(clean);
    char first = clean[strspn(clean, " \n")];

    /* A spreadsheet would run it as a formula, quoted or not. */
    if (first && strchr("=+-@", first))
        g_string_prepend_c(field, '\'');
    g_string_replace(field, "\"", "\"\"", 0);
    g_string_append_printf(out, strpbrk(field->str, "\",;\n") ? "\"%s\"" : "%s", field->str);
}

static void put_field(GString *out, JsonNode *node)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    GType type = json_node_get_value_type(node);

    if (type == G_TYPE_STRING)
        put_text(out, json_node_get_string(node));
    else if (type == G_TYPE_INT64)
        g_string_append_printf(out, "%" G_GINT64_FORMAT, json_node_get_int(node));
    else if (type == G_TYPE_DOUBLE)
        g_string_append(out, g_ascii_formatd(number, sizeof number, "%.10g", json_node_get_double(node)));
}

static void put_results(GString *out, JsonObject *owner, const char *const *columns)
{
    JsonArray *results = json_object_get_array_member(owner, "results");

    for (guint i = 0; i < json_array_get_length(results); i++) {
        JsonObject *result = json_array_get_object_element(results, i);
        for (const char *const *column = columns; *column; column++) {
            put_field(out, json_object_get_member(json_object_has_member(result, *column) ? result : owner,
                                                  *column));
            g_string_append(out, column[1] ? "," : "\r\n");
        }
    }
}

GBytes *clg_write_csv(const ClgReport *report, GError **error)
{
    g_autoptr(JsonObject) root = describe_results(report);
    JsonArray *runs = json_object_get_array_member(root, "runs");
    const char *const *columns = report->comparison ? comparison_columns : run_columns;
    g_autofree char *header = g_strjoinv(",", (char **)columns);
    GString *out = g_string_append(g_string_new(header), "\r\n");

    if (report->comparison)
        put_results(out, root, columns);
    for (guint i = 0; !report->comparison && i < json_array_get_length(runs); i++)
        put_results(out, json_array_get_object_element(runs, i), columns);
    return g_string_free_to_bytes(out);
}
