#include "cli/devices.h"

#include "cli/terminal.h"
#include "cli/watcher.h"
#include "driver/probe.h"

static void drop_note(GSource **note)
{
    if (*note)
        g_source_destroy(*note);
    g_clear_pointer(note, g_source_unref);
}

/* Healthy drivers answer within a moment of each other, and then nothing is said. */
static void on_progress(ClgInventory *so_far, gpointer data)
{
    GSource **note = data;
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < so_far->devices->len; i++) {
        g_string_append_printf(text, _("Found: %s"), clg_device_get_name(so_far->devices->pdata[i]));
        g_string_append_c(text, '\n');
    }
    for (guint i = 0; i < so_far->pending->len; i++) {
        g_string_append(text, i ? "\n" : "");
        g_string_append_printf(text, _("Still waiting for the driver %s…"),
                               (char *)so_far->pending->pdata[i]);
    }
    drop_note(note);
    *note = clg_watcher_note_later(text->str);
}

ClgInventory *clg_cli_probe(const ClgOptions *options, const char *driver, GError **error)
{
    GSource *note = NULL;
    ClgProbeOptions probe = {
        .driver = driver, .timeout = options->timeout, .on_progress = on_progress, .data = &note};
    ClgInventory *inventory = clg_probe(&probe, clg_watcher_get_cancellable(), error);

    drop_note(&note);
    return inventory;
}

static gboolean is_broken(const ClgDriver *driver)
{
    return driver->status != CLG_DRIVER_OK && driver->status != CLG_DRIVER_EMPTY;
}

void clg_cli_note_broken_drivers(const ClgInventory *inventory)
{
    CLG_EACH (const ClgDriver, driver, inventory->drivers)
        if (is_broken(driver) && driver->message)
            clg_terminal_note("%s", driver->message);
}

static gboolean works(const ClgDevice *device)
{
    if (clg_values_get(device->properties, "CL_DEVICE_AVAILABLE") &&
        !clg_values_get_boolean(device->properties, "CL_DEVICE_AVAILABLE"))
        return FALSE;
    return !is_broken(device->platform->driver);
}

GPtrArray *clg_cli_select_working(const ClgOptions *options, const ClgInventory *inventory, GError **error)
{
    g_autoptr(GPtrArray) devices = clg_inventory_select(inventory, options->device, error);

    clg_cli_note_broken_drivers(inventory);
    if (!devices || options->device)
        return g_steal_pointer(&devices);
    for (guint i = devices->len; i-- > 0;)
        if (!works(devices->pdata[i]))
            g_ptr_array_remove_index(devices, i);
    if (devices->len > 0)
        return g_steal_pointer(&devices);
    g_set_error_literal(error, CLG_ERROR, CLG_ERROR_NO_DEVICE, _("No working OpenCL device was found."));
    return NULL;
}
