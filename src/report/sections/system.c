/* What support always asks for. */
#include "report/sections/parts.h"

static const char *library_of(const ClgDriver *driver)
{
    return driver->path ? driver->path : driver->library;
}

static char *describe_gpu(const ClgGpu *gpu)
{
    if (!gpu->address)
        return g_strdup(gpu->name);
    if (!gpu->kernel_driver)
        return g_strdup_printf("%s (%s)", gpu->name, gpu->address);
    return g_strdup_printf(_("%s (%s, kernel driver %s)"), gpu->name, gpu->address, gpu->kernel_driver);
}

static void add_gpus(ClgTable *table, const ClgMachine *machine)
{
    const GPtrArray *devices = machine->inventory->devices;
    guint known = machine->diagnosis ? machine->diagnosis->gpus->len : 0, before = table->cells->len;

    for (guint i = 0; i < known; i++) {
        g_autofree char *text = describe_gpu(machine->diagnosis->gpus->pdata[i]);
        clg_table_add_field(table, _("GPU"), text);
    }
    for (guint i = 0; known == 0 && i < devices->len; i++)
        if (clg_device_is_gpu(devices->pdata[i]))
            clg_table_add_field(table, _("GPU"), clg_device_get_name(devices->pdata[i]));
    if (table->cells->len == before)
        clg_table_add_field(table, _("GPU"), _("None in this report"));
}

void clg_section_system(ClgDocument *document, const ClgMachine *machine)
{
    const ClgInventory *inventory = machine->inventory;
    ClgTable *table = clg_document_add_table(document, "kl", NULL);

    for (guint i = 0; i < CLG_N_CONDITIONS; i++)
        clg_table_add_field(table, _(clg_conditions[i].label),
                            clg_values_get_string(inventory->conditions, clg_conditions[i].word));
    add_gpus(table, machine);
    for (guint i = 0; i < inventory->drivers->len; i++)
        clg_table_add_field(table, _("Driver library"), library_of(inventory->drivers->pdata[i]));
    clg_section_devices(document, inventory, machine->diagnosis, NULL);
}

static void add_row(ClgTable *table, const char *label, const char *first, const char *second)
{
    if (!first && !second)
        return;
    clg_table_add(table, CLG_TONE_PLAIN, label);
    clg_table_add(table, CLG_TONE_PLAIN, first ? first : "–");
    if (table->n_columns == 3)
        clg_table_add(table, CLG_TONE_PLAIN, second ? second : "–");
}

static const char *condition_of(const ClgRun *run, const char *name)
{
    return run->inventory ? clg_values_get_string(run->inventory->conditions, name) : NULL;
}

static const char *run_library(const ClgRun *run)
{
    const ClgDevice *device = clg_run_get_device(run);
    return device ? library_of(device->platform->driver) : NULL;
}

void clg_section_run_system(ClgDocument *document, const ClgRun *run, const ClgRun *after)
{
    const char *header[] = {"", _("Before"), _("After")};
    ClgTable *table = clg_document_add_table(document, after ? "kll" : "kl", after ? header : NULL);
    const ClgRun *other = after ? after : run;

    add_row(table, _("Device"), run->identity.device, other->identity.device);
    add_row(table, _("Platform"), run->identity.platform, other->identity.platform);
    add_row(table, _("Driver version"), run->identity.driver_version, other->identity.driver_version);
    add_row(table, _("Driver library"), run_library(run), run_library(other));
    add_row(table, _("Driver build"), run->identity.build_id, other->identity.build_id);
    for (guint i = 0; i < CLG_N_CONDITIONS; i++)
        add_row(table, _(clg_conditions[i].label), condition_of(run, clg_conditions[i].word),
                condition_of(other, clg_conditions[i].word));
}
