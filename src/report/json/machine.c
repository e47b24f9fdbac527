/* Devices, their differences, and findings. */
#include "model/property/diff.h"
#include "report/json/members.h"

static GList *sorted_keys(GHashTable *table)
{
    return g_list_sort(g_hash_table_get_keys(table), (GCompareFunc)strcmp);
}

static void add_values(JsonObject *parent, const char *key, const ClgValues *values)
{
    g_autoptr(GList) names = sorted_keys(values->values);
    JsonObject *object = clg_json_add_object(parent, key);

    for (GList *name = names; name; name = name->next)
        json_object_set_member(object, name->data, clg_json_from_value(clg_values_get(values, name->data)));
}

static void add_properties(JsonObject *parent, const ClgValues *values)
{
    g_autoptr(GList) names = sorted_keys(values->errors);

    add_values(parent, "properties", values);
    JsonObject *errors = clg_json_add_object(parent, "errors");
    for (GList *name = names; name; name = name->next)
        json_object_set_string_member(errors, name->data, g_hash_table_lookup(values->errors, name->data));
}

static void append_driver(JsonArray *drivers, const ClgDriver *driver)
{
    JsonObject *object = clg_json_append_object(drivers);
    gboolean answered = driver->status == CLG_DRIVER_OK || driver->status == CLG_DRIVER_EMPTY;

    json_object_set_string_member(object, "library", driver->library);
    json_object_set_string_member(object, "status", clg_driver_statuses[driver->status].word);
    json_object_set_string_member(object, "source", driver->source);
    json_object_set_string_member(object, "path", driver->path);
    json_object_set_string_member(object, "build_id", driver->build_id);
    json_object_set_string_member(object, "stage", answered ? NULL : clg_stages[driver->stage].word);
    clg_json_set_count(object, "signal", driver->signal);
    json_object_set_string_member(object, "message", driver->message);
    json_object_set_string_member(object, "output", driver->output);
}

/* `index` counts the devices that have gone by. */
static void append_platform(JsonArray *platforms, const ClgPlatform *platform, const GPtrArray *wanted,
                            guint *index)
{
    g_autoptr(JsonArray) devices = json_array_new();

    CLG_EACH (const ClgDevice, device, platform->devices) {
        ++*index;
        if (wanted && !g_ptr_array_find((GPtrArray *)wanted, device, NULL))
            continue;
        JsonObject *object = clg_json_append_object(devices);
        clg_json_set_count(object, "index", *index);
        json_object_set_string_member(object, "name", clg_device_get_name(device));
        add_properties(object, device->properties);
    }
    if (wanted && json_array_get_length(devices) == 0)
        return;

    JsonObject *object = clg_json_append_object(platforms);
    json_object_set_string_member(object, "name", clg_platform_get_name(platform));
    json_object_set_string_member(object, "library", platform->driver->library);
    add_properties(object, platform->properties);
    json_object_set_array_member(object, "devices", g_steal_pointer(&devices));
}

void clg_json_add_inventory(JsonObject *root, const ClgInventory *inventory, const GPtrArray *devices)
{
    JsonArray *platforms = clg_json_add_array(root, "platforms");
    JsonArray *drivers = clg_json_add_array(root, "drivers");
    JsonArray *notes = clg_json_add_array(root, "notes");
    guint index = 0;

    for (guint i = 0; i < inventory->platforms->len; i++)
        append_platform(platforms, inventory->platforms->pdata[i], devices, &index);
    CLG_EACH (const ClgDriver, driver, inventory->drivers)
        if (driver->library || driver->source)
            append_driver(drivers, driver);
    for (guint i = 0; i < inventory->notes->len; i++)
        json_array_add_string_element(notes, inventory->notes->pdata[i]);
    add_values(root, "conditions", inventory->conditions);
}

static void append_finding(JsonArray *findings, const ClgFinding *finding)
{
    JsonObject *object = clg_json_append_object(findings);
    g_autofree char *fix = g_strjoin("\n", finding->fix ? finding->fix : "", finding->command, NULL);

    json_object_set_string_member(object, "id", finding->id);
    json_object_set_string_member(object, "severity", clg_severities[finding->severity].word);
    json_object_set_string_member(object, "summary", finding->summary);
    json_object_set_string_member(object, "evidence", finding->evidence ? finding->evidence : "");
    json_object_set_string_member(object, "fix", g_strstrip(fix));
    json_object_set_string_member(object, "command", finding->command);
    json_object_set_string_member(object, "library", finding->library);
    json_object_set_string_member(object, "gpu", finding->gpu);
    clg_json_set_count(object, "device", finding->device);
}

void clg_json_add_diagnosis(JsonObject *root, const ClgDiagnosis *diagnosis)
{
    json_object_set_string_member(root, "verdict", diagnosis->verdict.sentence);
    JsonArray *findings = clg_json_add_array(root, "findings");
    JsonArray *gpus = clg_json_add_array(root, "gpus");

    for (guint i = 0; i < diagnosis->findings->len; i++)
        append_finding(findings, diagnosis->findings->pdata[i]);
    CLG_EACH (const ClgGpu, gpu, diagnosis->gpus) {
        JsonObject *object = clg_json_append_object(gpus);
        json_object_set_string_member(object, "name", gpu->name);
        json_object_set_string_member(object, "address", gpu->address);
        json_object_set_string_member(object, "kernel_driver", gpu->kernel_driver);
        clg_json_set_count(object, "device", gpu->device);
    }
}

void clg_json_add_differences(JsonObject *root, const GPtrArray *differences)
{
    JsonArray *array = clg_json_add_array(root, "differences");

    CLG_EACH (const ClgDifference, difference, differences) {
        JsonObject *object = clg_json_append_object(array);
        json_object_set_string_member(object, "property", difference->property->name);
        json_object_set_member(object, "before", clg_json_from_value(difference->before));
        json_object_set_member(object, "after", clg_json_from_value(difference->after));
        clg_json_set_strings(object, "lost", difference->lost);
        clg_json_set_strings(object, "gained", difference->gained);
    }
}
