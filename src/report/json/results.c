/* Runs, comparisons, and a user's kernel. */
#include "report/json/members.h"

#include <math.h>

static void set_work(JsonObject *object, const ClgResult *result)
{
    json_object_set_string_member(object, "test", result->test);
    clg_json_set_count(object, "size", result->size);
    clg_json_set_count(object, "batch", result->batch);
}

static void append_result(JsonArray *results, const ClgResult *result)
{
    JsonObject *object = clg_json_append_object(results);

    set_work(object, result);
    json_object_set_string_member(object, "status", clg_statuses[result->status].word);
    clg_json_set_figure(object, "seconds", clg_result_seconds(result));
    clg_json_set_figure(object, "value", clg_result_value(result));
    json_object_set_string_member(object, "unit", result->unit);
    if (clg_result_has_score(result) && result->rounds->len > 1 && isfinite(clg_result_spread(result)))
        json_object_set_double_member(object, "spread", clg_result_spread(result));
    else
        json_object_set_null_member(object, "spread");
    json_object_set_int_member(object, "rounds", result->rounds->len);
    json_object_set_boolean_member(object, "confirmed", clg_result_is_confirmed(result));
    json_object_set_string_member(object, "plan", result->plan);
    json_object_set_string_member(object, "message", result->message);
    clg_json_set_strings(object, "wrong_cases", result->wrong_cases);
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
    JsonArray *array = clg_json_add_array(root, "runs");

    CLG_EACH (const ClgRun, run, runs) {
        JsonObject *object = clg_json_append_object(array);
        describe_run(object, run);
        JsonArray *results = clg_json_add_array(object, "results");
        for (guint j = 0; j < run->results->len; j++)
            append_result(results, run->results->pdata[j]);
    }
}

void clg_json_add_damaged(JsonObject *root, const GPtrArray *damaged)
{
    JsonArray *array = clg_json_add_array(root, "damaged");

    CLG_EACH (const ClgDamagedFile, file, damaged) {
        JsonObject *object = clg_json_append_object(array);
        json_object_set_string_member(object, "file", file->file);
        json_object_set_string_member(object, "message", file->message);
    }
}

static void append_compared(JsonArray *results, const ClgComparison *comparison,
                            const ClgComparedResult *result)
{
    JsonObject *object = clg_json_append_object(results);

    json_object_set_string_member(object, "device", comparison->after->identity.device);
    set_work(object, result->subject);
    clg_json_set_figure(object, "speedup", result->interval.speedup);
    clg_json_set_figure(object, "low", result->interval.low);
    clg_json_set_figure(object, "high", result->interval.high);
    json_object_set_string_member(object, "verdict", clg_changes[result->interval.verdict].word);
    json_object_set_string_member(object, "before_driver", comparison->before->identity.driver_version);
    json_object_set_string_member(object, "after_driver", comparison->after->identity.driver_version);
    clg_json_set_figure(object, "before", result->before ? clg_result_value(result->before) : 0);
    clg_json_set_figure(object, "after", result->after ? clg_result_value(result->after) : 0);
    json_object_set_string_member(object, "unit", result->subject->unit);
    json_object_set_string_member(object, "note", result->note);
}

static void append_comparison(JsonArray *comparisons, const ClgComparison *comparison)
{
    JsonObject *object = clg_json_append_object(comparisons);

    json_object_set_string_member(object, "summary", comparison->sentence);
    json_object_set_string_member(object, "advice", comparison->advice);
    json_object_set_string_member(object, "doubt", comparison->doubt);
    json_object_set_string_member(object, "caveat", comparison->caveat);
    describe_run(clg_json_add_object(object, "before"), comparison->before);
    describe_run(clg_json_add_object(object, "after"), comparison->after);
    JsonArray *conditions = clg_json_add_array(object, "conditions");
    CLG_EACH (const ClgOtherChange, change, comparison->conditions) {
        JsonObject *item = clg_json_append_object(conditions);
        json_object_set_string_member(item, "label", change->label);
        json_object_set_string_member(item, "before", change->before);
        json_object_set_string_member(item, "after", change->after);
    }
    clg_json_add_differences(object, comparison->capabilities);
}

void clg_json_add_comparisons(JsonObject *root, const GPtrArray *comparisons)
{
    JsonArray *results = clg_json_add_array(root, "results");
    JsonArray *array = clg_json_add_array(root, "comparisons");

    CLG_EACH (const ClgComparison, comparison, comparisons) {
        for (guint j = 0; j < comparison->results->len; j++)
            append_compared(results, comparison, comparison->results->pdata[j]);
        append_comparison(array, comparison);
    }
}

void clg_json_add_kernel(JsonObject *root, const ClgKernelResult *result)
{
    json_object_set_string_member(root, "status", clg_statuses[result->status].word);
    json_object_set_string_member(root, "build_log", result->build_log);
    json_object_set_string_member(root, "output", result->output);
    clg_json_set_figure(root, "seconds", result->seconds);
    json_object_set_string_member(root, "message", result->message);
    clg_json_set_strings(root, "kernels", result->kernels);
    if (!result->dump_values) {
        json_object_set_null_member(root, "dump");
        return;
    }

    JsonObject *dump = clg_json_add_object(root, "dump");
    json_object_set_string_member(dump, "name", result->dump_name);
    JsonArray *values = clg_json_add_array(dump, "values");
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
