/* Platforms, devices and their capabilities. */
#include "model/property/rows.h"
#include "report/sections/parts.h"
#include "report/wrap.h"

enum {
    VALUE_CHARACTERS = 1000
};

static gboolean is_wanted(const GPtrArray *devices, const ClgDevice *device)
{
    return !devices || g_ptr_array_find((GPtrArray *)devices, device, NULL);
}

static gboolean has_wanted(const GPtrArray *devices, const ClgPlatform *platform)
{
    for (guint i = 0; devices && i < devices->len; i++)
        if (((ClgDevice *)devices->pdata[i])->platform == platform)
            return TRUE;
    return !devices;
}

static void add_device_row(ClgTable *table, const ClgDevice *device, guint index)
{
    clg_table_take(table, CLG_TONE_PLAIN, g_strdup_printf("%u", index));
    clg_table_add(table, CLG_TONE_PLAIN, clg_device_get_name(device));
    clg_table_take(table, CLG_TONE_PLAIN, clg_values_format(device->properties, "CL_DEVICE_TYPE"));
    clg_table_add(table, CLG_TONE_PLAIN, clg_values_get_string(device->properties, "CL_DRIVER_VERSION"));
    clg_table_take(table, CLG_TONE_PLAIN, clg_values_format(device->properties, "CL_DEVICE_GLOBAL_MEM_SIZE"));
    clg_table_take(table, CLG_TONE_PLAIN,
                   clg_opencl_number(clg_values_get_string(device->properties, "CL_DEVICE_VERSION")));
}

static char *name_platform(const ClgPlatform *platform)
{
    if (!platform->driver->library)
        return g_strdup(clg_platform_get_name(platform));
    g_autofree char *library = g_path_get_basename(platform->driver->library);
    return g_strdup_printf("%s (%s)", clg_platform_get_name(platform), library);
}

static void add_device_table(ClgDocument *document, const ClgInventory *inventory, const GPtrArray *devices)
{
    const char *header[] = {"#", _("Device"), _("Type"), _("Driver"), _("Memory"), "OpenCL"};
    ClgTable *table = clg_document_add_table(document, "rllllo", header);
    guint index = 0;

    CLG_EACH (const ClgPlatform, platform, inventory->platforms) {
        g_autofree char *name = name_platform(platform);

        if (platform->devices->len && has_wanted(devices, platform))
            clg_table_add_title(table, CLG_TONE_PLAIN, name);
        for (guint j = 0; j < platform->devices->len; j++) {
            index++;
            if (is_wanted(devices, platform->devices->pdata[j]))
                add_device_row(table, platform->devices->pdata[j], index);
        }
    }
    clg_table_drop_empty_columns(table);
}

/* Items of one kind stand together as a list. */
static void add_item(ClgDocument *document, guint *count, const char *heading, ClgTone tone, const char *text)
{
    if ((*count)++ == 0)
        clg_document_add_heading(document, 3, heading);
    clg_document_add_paragraph(document, tone, NULL, text)->level = 1;
}

static void add_empty_platforms(ClgDocument *document, const ClgInventory *inventory)
{
    guint count = 0;

    CLG_EACH (const ClgDriver, driver, inventory->drivers) {
        if (driver->status == CLG_DRIVER_EMPTY && driver->platforms->len == 0 && driver->library)
            add_item(document, &count, _("Drivers with no device"), CLG_TONE_PLAIN, driver->library);
        CLG_EACH (const ClgPlatform, platform, driver->platforms) {
            g_autofree char *name = name_platform(platform);
            if (platform->devices->len == 0)
                add_item(document, &count, _("Drivers with no device"), CLG_TONE_PLAIN, name);
        }
    }
}

static void add_failed_driver(ClgDocument *document, const ClgDriver *driver)
{
    const char *name = driver->library ? driver->library : driver->source;
    g_autofree char *heading =
        g_strdup_printf("%s: %s", name ? name : _("Driver"), _(clg_driver_statuses[driver->status].label));

    clg_document_add_heading(document, 3, heading)->tone = CLG_TONE_BAD;
    if (driver->message)
        clg_document_add_paragraph(document, CLG_TONE_PLAIN, NULL, driver->message)->level = 1;
    if (driver->load_error && !(driver->message && strstr(driver->message, driver->load_error)))
        clg_section_log(document, driver->load_error, CLG_LOG_LINES);
    clg_section_log(document, driver->output, CLG_LOG_LINES);
}

void clg_section_driver_trouble(ClgDocument *document, const ClgInventory *inventory)
{
    guint count = 0;

    CLG_EACH (const ClgDriver, driver, inventory->drivers)
        if (driver->status != CLG_DRIVER_OK && driver->status != CLG_DRIVER_EMPTY)
            add_failed_driver(document, driver);
    for (guint i = 0; i < inventory->notes->len; i++)
        add_item(document, &count, _("Notes"), CLG_TONE_PLAIN, inventory->notes->pdata[i]);
}

static void add_absence(ClgDocument *document, const ClgInventory *inventory)
{
    clg_document_add_paragraph(
        document, CLG_TONE_WARNING, NULL,
        inventory->no_loader ? _("There is no OpenCL device: the loader, libOpenCL.so.1, is not installed.")
                             : _("There is no OpenCL device."));
}

void clg_section_devices(ClgDocument *document, const ClgInventory *inventory, const ClgDiagnosis *diagnosis,
                         const GPtrArray *devices)
{
    guint count = 0;

    if (inventory->devices->len)
        add_device_table(document, inventory, devices);
    else
        add_absence(document, inventory);
    if (!devices)
        add_empty_platforms(document, inventory);
    for (guint i = 0; diagnosis && !devices && i < diagnosis->gpus->len; i++) {
        const ClgGpu *gpu = diagnosis->gpus->pdata[i];
        if (gpu->device == 0)
            add_item(document, &count, _("GPUs that no driver offers"), CLG_TONE_WARNING, gpu->name);
    }
}

void clg_section_tree(ClgDocument *document, const ClgInventory *inventory, const ClgDiagnosis *diagnosis,
                      const GPtrArray *devices)
{
    clg_section_devices(document, inventory, diagnosis, devices);
    clg_section_driver_trouble(document, inventory);
}

void clg_section_capabilities(ClgDocument *document, const char *heading, const ClgValues *properties)
{
    g_autoptr(GPtrArray) groups = clg_group_rows(properties);
    const char *header[] = {_("Capability"), _("Value"), _("OpenCL name")};

    clg_document_add_heading(document, 2, heading)->folded = TRUE;
    ClgTable *table = clg_document_add_table(document, "llo", header);
    CLG_EACH (const ClgRowGroup, group, groups) {
        clg_table_add_title(table, CLG_TONE_PLAIN, group->title);
        for (guint j = 0; j < group->rows->len; j++) {
            const ClgRow *row = group->rows->pdata[j];
            gboolean repeats = j > 0 && g_str_equal(row->name, ((ClgRow *)group->rows->pdata[j - 1])->name);
            clg_table_add(table, CLG_TONE_PLAIN, row->label);
            g_autofree char *value = clg_document_clean(row->text);
            clg_table_take(table, row->failed ? CLG_TONE_WARNING : CLG_TONE_PLAIN,
                           clg_text_shorten(value, VALUE_CHARACTERS));
            clg_table_add(table, CLG_TONE_PLAIN,
                          repeats || !g_str_has_prefix(row->name, "CL_") ? NULL : row->name);
        }
    }
}

void clg_section_all_capabilities(ClgDocument *document, const ClgInventory *inventory,
                                  const GPtrArray *devices)
{
    guint index = 0;

    CLG_EACH (const ClgPlatform, platform, inventory->platforms) {
        g_autofree char *title = g_strdup_printf(_("Platform: %s"), clg_platform_get_name(platform));

        if (has_wanted(devices, platform))
            clg_section_capabilities(document, title, platform->properties);
        CLG_EACH (const ClgDevice, device, platform->devices) {
            g_autofree char *name = g_strdup_printf(_("Device %u: %s"), ++index, clg_device_get_name(device));
            if (is_wanted(devices, device))
                clg_section_capabilities(document, name, device->properties);
        }
    }
}

void clg_section_info(ClgDocument *document, const ClgInventory *inventory, const GPtrArray *devices)
{
    clg_section_all_capabilities(document, inventory, devices);
    if (inventory->devices->len == 0)
        add_absence(document, inventory);
    clg_section_driver_trouble(document, inventory);
}
