#include "report/json.h"

#include "model/privacy.h"
#include "model/property/diff.h"

#include <math.h>

static JsonArray *add_array(JsonObject *parent, const char *key)
{
    JsonArray *array = json_array_new();
    json_object_set_array_member(parent, key, array);
    return array;
}

static JsonObject *add_object(JsonObject *parent, const char *key)
{
    JsonObject *object = json_object_new();
    json_object_set_object_member(parent, key, object);
    return object;
}

static JsonObject *append_object(JsonArray *array)
{
    JsonObject *object = json_object_new();
    json_array_add_object_element(array, object);
    return object;
}

/* In these three, zero and NULL stand for "does not apply". */
static void set_figure(JsonObject *object, const char *key, double number)
{
    if (number != 0 && isfinite(number))
        json_object_set_double_member(object, key, number);
    else
        json_object_set_null_member(object, key);
}

static void set_count(JsonObject *object, const char *key, guint64 count)
{
    if (count != 0 && count <= G_MAXINT64)
        json_object_set_int_member(object, key, (gint64)count);
    else
        set_figure(object, key, (double)count);
}

static void set_strings(JsonObject *object, const char *key, char *const *strings)
{
    if (!strings) {
        json_object_set_null_member(object, key);
        return;
    }
    for (JsonArray *array = add_array(object, key); *strings; strings++)
        json_array_add_string_element(array, *strings);
}

static JsonNode *value_to_json(GVariant *value)
{
    /* json-glib has only signed integers, and would print a limit of 2^64 - 1 as -1. */
    if (g_variant_is_of_type(value, G_VARIANT_TYPE_UINT64) && g_variant_get_uint64(value) > G_MAXINT64)
        return json_node_init_double(json_node_alloc(), (double)g_variant_get_uint64(value));
    if (!g_variant_is_of_type(value, G_VARIANT_TYPE_ARRAY))
        return json_gvariant_serialize(value);

    g_autoptr(JsonArray) array = json_array_new();
    for (gsize i = 0; i < g_variant_n_children(value); i++) {
        g_autoptr(GVariant) item = g_variant_get_child_value(value, i);
        json_array_add_element(array, value_to_json(item));
    }
    return json_node_init_array(json_node_alloc(), array);
}

static GList *sorted_keys(GHashTable *table)
{
    return g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
}

static void add_values(JsonObject *parent, const char *key, const ClgValues *values)
{
    g_autoptr(GList) names = sorted_keys(values->values);
    JsonObject *object = add_object(parent, key);

    for (GList *name = names; name; name = name->next)
        json_object_set_member(object, name->data, value_to_json(clg_values_get(values, name->data)));
}

static void add_properties(JsonObject *parent, const ClgValues *values)
{
    g_autoptr(GList) names = sorted_keys(values->errors);

    add_values(parent, "properties", values);
    JsonObject *errors = add_object(parent, "errors");
    for (GList *name = names; name; name = name->next)
        json_object_set_string_member(errors, name->data, g_hash_table_lookup(values->errors, name->data));
}

static void append_driver(JsonArray *drivers, const ClgDriver *driver)
{
    JsonObject *object = append_object(drivers);
    gboolean answered = driver->status == CLG_DRIVER_OK || driver->status == CLG_DRIVER_EMPTY;

    json_object_set_string_member(object, "library", driver->library);
    json_object_set_string_member(object, "status", clg_driver_statuses[driver->status].word);
    json_object_set_string_member(object, "source", driver->source);
    json_object_set_string_member(object, "path", driver->path);
    json_object_set_string_member(object, "build_id", driver->build_id);
    json_object_set_string_member(object, "stage", answered ? NULL : clg_stages[driver->stage].word);
    set_count(object, "signal", driver->signal);
    json_object_set_string_member(object, "message", driver->message);
    json_object_set_string_member(object, "output", driver->output);
}

/* `index` counts the devices that have gone by. */
static void append_platform(JsonArray *platforms, const ClgPlatform *platform, const GPtrArray *wanted,
                            guint *index)
{
    g_autoptr(JsonArray) devices = json_array_new();

    for (guint i = 0; i < platform->devices->len; i++) {
        const ClgDevice *device = platform->devices->pdata[i];
        ++*index;
        if (wanted && !g_ptr_array_find((GPtrArray *)wanted, device, NULL))
            continue;
        JsonObject *object = append_object(devices);
        set_count(object, "index", *index);
        json_object_set_string_member(object, "name", clg_device_get_name(device));
        add_properties(object, device->properties);
    }
    if (wanted && json_array_get_length(devices) == 0)
        return;

    JsonObject *object = append_object(platforms);
    json_object_set_string_member(object, "name", clg_platform_get_name(platform));
    json_object_set_string_member(object, "library", platform->driver->library);
    add_properties(object, platform->properties);
    json_object_set_array_member(object, "devices", g_steal_pointer(&devices));
}

void clg_json_add_inventory(JsonObject *root, const ClgInventory *inventory, const GPtrArray *devices)
{
    JsonArray *platforms = add_array(root, "platforms");
    JsonArray *drivers = add_array(root, "drivers");
    JsonArray *notes = add_array(root, "notes");
    guint index = 0;

    for (guint i = 0; i < inventory->platforms->len; i++)
        append_platform(platforms, inventory->platforms->pdata[i], devices, &index);
    for (guint i = 0; i < inventory->drivers->len; i++) {
        const ClgDriver *driver = inventory->drivers->pdata[i];
        if (driver->library || driver->source)
            append_driver(drivers, driver);
    }
    for (guint i = 0; i < inventory->notes->len; i++)
        json_array_add_string_element(notes, inventory->notes->pdata[i]);
    add_values(root, "conditions", inventory->conditions);
}

static void append_finding(JsonArray *findings, const ClgFinding *finding)
{
    JsonObject *object = append_object(findings);
    g_autofree char *fix = g_strjoin("\n", finding->fix ? finding->fix : "", finding->command, NULL);

    json_object_set_string_member(object, "id", finding->id);
    json_object_set_string_member(object, "severity", clg_severities[finding->severity].word);
    json_object_set_string_member(object, "summary", finding->summary);
    json_object_set_string_member(object, "evidence", finding->evidence ? finding->evidence : "");
    json_object_set_string_member(object, "fix", g_strstrip(fix));
    json_object_set_string_member(object, "command", finding->command);
    json_object_set_string_member(object, "library", finding->library);
    json_object_set_string_member(object, "gpu", finding->gpu);
    set_count(object, "device", finding->device);
}

void clg_json_add_diagnosis(JsonObject *root, const ClgDiagnosis *diagnosis)
{
    json_object_set_string_member(root, "verdict", diagnosis->verdict.sentence);
    JsonArray *findings = add_array(root, "findings");
    JsonArray *gpus = add_array(root, "gpus");

    for (guint i = 0; i < diagnosis->findings->len; i++)
        append_finding(findings, diagnosis->findings->pdata[i]);
    for (guint i = 0; i < diagnosis->gpus->len; i++) {
        const ClgGpu *gpu = diagnosis->gpus->pdata[i];
        JsonObject *object = append_object(gpus);
        json_object_set_string_member(object, "name", gpu->name);
        json_object_set_string_member(object, "address", gpu->address);
        json_object_set_string_member(object, "kernel_driver", gpu->kernel_driver);
        set_count(object, "device", gpu->device);
    }
}

static void set_work(JsonObject *object, const ClgResult *result)
{
    json_object_set_string_member(object, "test", result->test);
    set_count(object, "size", result->size);
    set_count(object, "batch", result->batch);
}

static void append_result(JsonArray *results, const ClgResult *result)
{
    JsonObject *object = append_object(results);

    set_work(object, result);
    json_object_set_string_member(object, "status", clg_statuses[result->status].word);
    set_figure(object, "seconds", clg_result_seconds(result));
    set_figure(object, "value", clg_result_value(result));
    json_object_set_string_member(object, "unit", result->unit);
    if (clg_result_has_score(result) && result->rounds->len > 1 && isfinite(clg_result_spread(result)))
        json_object_set_double_member(object, "spread", clg_result_spread(result));
    else
        json_object_set_null_member(object, "spread");
    json_object_set_int_member(object, "rounds", result->rounds->len);
    json_object_set_boolean_member(object, "confirmed", clg_result_is_confirmed(result));
    json_object_set_string_member(object, "plan", result->plan);
    json_object_set_string_member(object, "message", result->message);
    set_strings(object, "wrong_cases", result->wrong_cases);
    json_object_set_string_member(object, "output", result->output);
    json_object_set_string_member(object, "log", result->log);
}

static void describe_run(JsonObject *object, const ClgRun *run)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(run->created / G_USEC_PER_SEC);
    g_autofree char *created = time ? g_date_time_format_iso8601(time) : NULL;

    json_object_set_string_member(object, "id", run->id);
    json_object_set_string_member(object, "file", run->file);
    json_object_set_string_member(object, "created", created);
    json_object_set_string_member(object, "label", run->label);
    json_object_set_string_member(object, "device", run->identity.device);
    json_object_set_string_member(object, "platform", run->identity.platform);
    json_object_set_string_member(object, "driver_version", run->identity.driver_version);
    json_object_set_string_member(object, "build_id", run->identity.build_id);
    json_object_set_boolean_member(object, "cancelled", run->cancelled);
}

void clg_json_add_runs(JsonObject *root, const GPtrArray *runs)
{
    JsonArray *array = add_array(root, "runs");

    for (guint i = 0; i < runs->len; i++) {
        const ClgRun *run = runs->pdata[i];
        JsonObject *object = append_object(array);
        describe_run(object, run);
        JsonArray *results = add_array(object, "results");
        for (guint j = 0; j < run->results->len; j++)
            append_result(results, run->results->pdata[j]);
    }
}

void clg_json_add_damaged(JsonObject *root, const GPtrArray *damaged)
{
    JsonArray *array = add_array(root, "damaged");

    for (guint i = 0; i < damaged->len; i++) {
        const ClgDamagedFile *file = damaged->pdata[i];
        JsonObject *object = append_object(array);
        json_object_set_string_member(object, "file", file->file);
        json_object_set_string_member(object, "message", file->message);
    }
}

static void append_compared(JsonArray *results, const ClgComparison *comparison,
                            const ClgComparedResult *result)
{
    JsonObject *object = append_object(results);

    json_object_set_string_member(object, "device", comparison->after->identity.device);
    set_work(object, result->subject);
    set_figure(object, "speedup", result->interval.speedup);
    set_figure(object, "low", result->interval.low);
    set_figure(object, "high", result->interval.high);
    json_object_set_string_member(object, "verdict", clg_changes[result->interval.verdict].word);
    json_object_set_string_member(object, "before_driver", comparison->before->identity.driver_version);
    json_object_set_string_member(object, "after_driver", comparison->after->identity.driver_version);
    set_figure(object, "before", result->before ? clg_result_value(result->before) : 0);
    set_figure(object, "after", result->after ? clg_result_value(result->after) : 0);
    json_object_set_string_member(object, "unit", result->subject->unit);
    json_object_set_string_member(object, "note", result->note);
}

static void append_comparison(JsonArray *comparisons, const ClgComparison *comparison)
{
    JsonObject *object = append_object(comparisons);

    json_object_set_string_member(object, "summary", comparison->sentence);
    json_object_set_string_member(object, "advice", comparison->advice);
    json_object_set_string_member(object, "caveat", comparison->caveat);
    describe_run(add_object(object, "before"), comparison->before);
    describe_run(add_object(object, "after"), comparison->after);
    JsonArray *conditions = add_array(object, "conditions");
    for (guint i = 0; i < comparison->conditions->len; i++) {
        const ClgOtherChange *change = comparison->conditions->pdata[i];
        JsonObject *item = append_object(conditions);
        json_object_set_string_member(item, "label", change->label);
        json_object_set_string_member(item, "before", change->before);
        json_object_set_string_member(item, "after", change->after);
    }
    clg_json_add_differences(object, comparison->capabilities);
}

void clg_json_add_comparisons(JsonObject *root, const GPtrArray *comparisons)
{
    JsonArray *results = add_array(root, "results");
    JsonArray *array = add_array(root, "comparisons");

    for (guint i = 0; i < comparisons->len; i++) {
        const ClgComparison *comparison = comparisons->pdata[i];
        for (guint j = 0; j < comparison->results->len; j++)
            append_compared(results, comparison, comparison->results->pdata[j]);
        append_comparison(array, comparison);
    }
}

void clg_json_add_differences(JsonObject *root, const GPtrArray *differences)
{
    JsonArray *array = add_array(root, "differences");

    for (guint i = 0; i < differences->len; i++) {
        const ClgDifference *difference = differences->pdata[i];
        JsonObject *object = append_object(array);
        json_object_set_string_member(object, "property", difference->property->name);
        json_object_set_member(object, "before", value_to_json(difference->before));
        json_object_set_member(object, "after", value_to_json(difference->after));
        set_strings(object, "lost", difference->lost);
        set_strings(object, "gained", difference->gained);
    }
}

void clg_json_add_kernel(JsonObject *root, const ClgKernelResult *result)
{
    json_object_set_string_member(root, "status", clg_statuses[result->status].word);
    json_object_set_string_member(root, "build_log", result->build_log);
    json_object_set_string_member(root, "output", result->output);
    set_figure(root, "seconds", result->seconds);
    json_object_set_string_member(root, "message", result->message);
    set_strings(root, "kernels", result->kernels);
    if (!result->dump_values) {
        json_object_set_null_member(root, "dump");
        return;
    }

    JsonObject *dump = add_object(root, "dump");
    json_object_set_string_member(dump, "name", result->dump_name);
    JsonArray *values = add_array(dump, "values");
    for (char **text = result->dump_values; *text; text++) {
        double number = g_ascii_strtod(*text, NULL);
        gint64 integer;
        if (g_ascii_string_to_signed(*text, 10, G_MININT64, G_MAXINT64, &integer, NULL))
            json_array_add_int_element(values, integer);
        else if (isfinite(number))
            json_array_add_double_element(values, number);
        else
            json_array_add_string_element(values, *text);
    }
}

void clg_json_add_error(JsonObject *root, const char *message)
{
    json_object_set_string_member(add_object(root, "error"), "message", message);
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
