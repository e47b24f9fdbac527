#include "gui/overview-facts.h"

#include "gui/fact-list.h"
#include "model/property/rows.h"

enum {
    MAX_DEVICES = 8,
    MAX_RUNS = 2
};

static ClgFactList *add_list(GtkContainer *box, const char *title)
{
    ClgFactList *list = clg_fact_list_new(title);
    gtk_container_add(box, GTK_WIDGET(list));
    return list;
}

static void add_properties(ClgFactList *list, const ClgValues *values, const char *const *names)
{
    for (; *names; names++)
        clg_fact_list_take(list, _(clg_property_find(*names)->label), clg_values_format(values, *names));
}

static void add_device(GtkContainer *box, const ClgDevice *device)
{
    static const char *const names[] = {"CL_DEVICE_NAME",
                                        "CL_DEVICE_TYPE",
                                        "CL_DEVICE_VENDOR",
                                        "CL_DRIVER_VERSION",
                                        "CL_DEVICE_VERSION",
                                        "CL_DEVICE_GLOBAL_MEM_SIZE",
                                        "CL_DEVICE_MAX_COMPUTE_UNITS",
                                        "CL_DEVICE_MAX_CLOCK_FREQUENCY",
                                        NULL};

    add_properties(add_list(box, _("Device")), device->properties, names);
}

static void add_devices(GtkContainer *box, const ClgSelection *row)
{
    g_autoptr(GPtrArray) devices = clg_selection_list_devices(row);

    if (devices->len > MAX_DEVICES) /* then the tree tells it better */
        return;

    ClgFactList *list = add_list(box, _("Devices"));
    CLG_EACH (const ClgDevice, device, devices) {
        /* Translators: a device's name, and its driver's version. */
        clg_fact_list_take(list, clg_platform_get_name(device->platform),
                           g_strdup_printf(_("%s, driver %s"), clg_device_get_name(device),
                                           clg_device_get_driver_version(device)));
    }
}

static void add_driver(GtkContainer *box, const ClgSelection *row)
{
    static const char *const names[] = {"CL_PLATFORM_NAME", "CL_PLATFORM_VERSION", NULL};
    const ClgDriver *driver = row->driver;
    ClgFactList *list = add_list(box, _("Driver"));

    if (row->platform)
        add_properties(list, row->platform->properties, names);
    clg_fact_list_add(list, _("Library"), driver->path ? driver->path : driver->library);
    clg_fact_list_add(list, _("Registered by"), driver->source);
    clg_fact_list_add(list, _("Error"), driver->load_error);
    clg_fact_list_add(list, _("What it printed"), driver->output);
}

static void add_gpu(GtkContainer *box, const ClgGpu *gpu)
{
    ClgFactList *list = add_list(box, _("Hardware"));

    clg_fact_list_add(list, _("Name"), gpu->name);
    clg_fact_list_add(list, _("Address"), gpu->address);
    clg_fact_list_add(list, _("Kernel driver"), gpu->kernel_driver ? gpu->kernel_driver : _("None"));
}

static void add_system(GtkContainer *box, const ClgInventory *inventory)
{
    ClgFactList *list = add_list(box, _("System"));

    for (guint i = 0; i < CLG_N_CONDITIONS; i++)
        clg_fact_list_add(list, _(clg_conditions[i].label),
                          clg_values_get_string(inventory->conditions, clg_conditions[i].word));
}

static void add_notes(GtkContainer *box, const ClgInventory *inventory)
{
    ClgFactList *list = add_list(box, _("Messages"));

    for (guint i = 0; i < inventory->notes->len; i++)
        clg_fact_list_add(list, NULL, inventory->notes->pdata[i]);
}

static void add_run(GtkContainer *box, const ClgRun *run)
{
    g_autofree char *date = clg_run_format_date(run);
    /* Translators: a device's name, its driver's version, and a date and time. */
    g_autofree char *title = g_strdup_printf(_("Results of %s with driver %s, %s"), run->identity.device,
                                             run->identity.driver_version, date);
    ClgFactList *list = add_list(box, title);

    for (guint i = 0; i < run->results->len; i++) {
        g_autofree char *name = clg_result_format_name(run->results->pdata[i]);
        clg_fact_list_take(list, name, clg_result_format_value(run->results->pdata[i]));
    }
}

void clg_overview_add_facts(GtkContainer *box, const ClgSelection *row, const ClgRun *latest)
{
    const ClgMachine *machine = row->machine;
    gboolean whole = clg_selection_is_machine(row);

    if (row->gpu)
        add_gpu(box, row->gpu);
    else if (row->device)
        add_device(box, row->device);
    else
        add_devices(box, row);
    if (whole && machine->origin == CLG_ORIGIN_DUMP && clg_selection_pick_device(row))
        add_device(box, clg_selection_pick_device(row));
    if (latest)
        add_run(box, latest);
    for (guint i = 0; (whole || machine->origin == CLG_ORIGIN_RUN) && i < MIN(machine->runs->len, MAX_RUNS);
         i++)
        add_run(box, machine->runs->pdata[i]);
    if (row->driver)
        add_driver(box, row);
    if (whole) {
        add_notes(box, machine->inventory);
        add_system(box, machine->inventory);
    }
}
