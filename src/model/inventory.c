#include "model/inventory.h"

const ClgName clg_driver_statuses[CLG_N_DRIVER_STATUSES] = {
    [CLG_DRIVER_OK] = {"ok", N_("ok")},
    [CLG_DRIVER_EMPTY] = {"empty", N_("no device")},
    [CLG_DRIVER_FAILED] = {"failed", N_("failed")},
    [CLG_DRIVER_CRASHED] = {"crashed", N_("crashed")},
    [CLG_DRIVER_HUNG] = {"hung", N_("hung")},
};

const ClgName clg_conditions[CLG_N_CONDITIONS] = {
    {"os", N_("Operating system")},   {"bitness", N_("Bitness")},      {"kernel", N_("Linux kernel")},
    {"cpu", N_("Processor")},         {"loader", N_("OpenCL loader")}, {"power", N_("Power source")},
    {"governor", N_("CPU governor")}, {"load", N_("Load average")},    {"clgauge", N_("clgauge version")},
};

static void device_free(gpointer data)
{
    ClgDevice *device = data;
    clg_values_unref(device->properties);
    g_free(device);
}

static void platform_free(gpointer data)
{
    ClgPlatform *platform = data;
    clg_values_unref(platform->properties);
    g_ptr_array_unref(platform->devices);
    g_free(platform);
}

ClgDriver *clg_driver_new(const char *source, const char *library)
{
    ClgDriver *driver = g_atomic_rc_box_new0(ClgDriver);
    driver->source = g_strdup(source);
    driver->library = g_strdup(library);
    driver->platforms = g_ptr_array_new_with_free_func(platform_free);
    return driver;
}

ClgDriver *clg_driver_ref(ClgDriver *driver)
{
    return g_atomic_rc_box_acquire(driver);
}

static void driver_clear(gpointer data)
{
    ClgDriver *driver = data;
    g_free(driver->source);
    g_free(driver->library);
    g_free(driver->path);
    g_free(driver->build_id);
    g_free(driver->loader);
    g_free(driver->message);
    g_free(driver->load_error);
    g_free(driver->output);
    g_ptr_array_unref(driver->platforms);
}

void clg_driver_unref(ClgDriver *driver)
{
    g_atomic_rc_box_release_full(driver, driver_clear);
}

ClgPlatform *clg_driver_add_platform(ClgDriver *driver)
{
    ClgPlatform *platform = g_new0(ClgPlatform, 1);
    platform->driver = driver;
    platform->position = driver->platforms->len;
    platform->properties = clg_values_new();
    platform->devices = g_ptr_array_new_with_free_func(device_free);
    g_ptr_array_add(driver->platforms, platform);
    return platform;
}

ClgDevice *clg_platform_add_device(ClgPlatform *platform)
{
    ClgDevice *device = g_new0(ClgDevice, 1);
    device->platform = platform;
    device->position = platform->devices->len;
    device->properties = clg_values_new();
    g_ptr_array_add(platform->devices, device);
    return device;
}

static const char *string_or(const ClgValues *values, const char *name, const char *fallback)
{
    const char *text = clg_values_get_string(values, name);
    return text && *text ? text : fallback;
}

const char *clg_platform_get_name(const ClgPlatform *platform)
{
    return string_or(platform->properties, "CL_PLATFORM_NAME", _("Unnamed platform"));
}

const char *clg_device_get_name(const ClgDevice *device)
{
    return string_or(device->properties, "CL_DEVICE_NAME", _("Unnamed device"));
}

const char *clg_device_get_driver_version(const ClgDevice *device)
{
    return string_or(device->properties, "CL_DRIVER_VERSION", "?");
}

gboolean clg_device_is_gpu(const ClgDevice *device)
{
    return clg_values_contains(device->properties, "CL_DEVICE_TYPE", "CL_DEVICE_TYPE_GPU") &&
           !clg_values_contains(device->properties, "CL_DEVICE_TYPE", "CL_DEVICE_TYPE_CPU");
}

char *clg_opencl_number(const char *text)
{
    const char *number = text && g_str_has_prefix(text, "OpenCL ") ? text + strlen("OpenCL ") : "";
    return g_ascii_isdigit(*number) ? g_strndup(number, strspn(number, "0123456789.")) : NULL;
}

gboolean clg_opencl_is_at_least(const char *text, const char *least)
{
    g_autofree char *number = clg_opencl_number(text);
    return number && strverscmp(number, least) >= 0;
}

ClgInventory *clg_inventory_new(void)
{
    ClgInventory *inventory = g_atomic_rc_box_new0(ClgInventory);
    inventory->drivers = g_ptr_array_new_with_free_func((GDestroyNotify)clg_driver_unref);
    inventory->platforms = g_ptr_array_new();
    inventory->devices = g_ptr_array_new();
    inventory->conditions = clg_values_new();
    inventory->notes = g_ptr_array_new_with_free_func(g_free);
    inventory->pending = g_ptr_array_new_with_free_func(g_free);
    return inventory;
}

static void share_values(ClgValues **target, ClgValues *source)
{
    clg_values_unref(*target);
    *target = clg_values_ref(source);
}

ClgInventory *clg_inventory_new_for_device(const ClgDevice *device)
{
    const ClgDriver *original = device->platform->driver;
    g_autoptr(ClgDriver) driver = clg_driver_new(original->source, original->library);
    ClgPlatform *platform = clg_driver_add_platform(driver);
    ClgInventory *inventory = clg_inventory_new();

    driver->path = g_strdup(original->path);
    driver->build_id = g_strdup(original->build_id);
    share_values(&platform->properties, device->platform->properties);
    share_values(&clg_platform_add_device(platform)->properties, device->properties);
    clg_inventory_add_driver(inventory, driver);
    return inventory;
}

ClgInventory *clg_inventory_ref(ClgInventory *inventory)
{
    return g_atomic_rc_box_acquire(inventory);
}

static void inventory_clear(gpointer data)
{
    ClgInventory *inventory = data;
    g_ptr_array_unref(inventory->drivers);
    g_ptr_array_unref(inventory->platforms);
    g_ptr_array_unref(inventory->devices);
    clg_values_unref(inventory->conditions);
    g_ptr_array_unref(inventory->notes);
    g_ptr_array_unref(inventory->pending);
}

void clg_inventory_unref(ClgInventory *inventory)
{
    g_atomic_rc_box_release_full(inventory, inventory_clear);
}

void clg_inventory_add_driver(ClgInventory *inventory, ClgDriver *driver)
{
    g_ptr_array_add(inventory->drivers, clg_driver_ref(driver));
    CLG_EACH (ClgPlatform, platform, driver->platforms) {
        g_ptr_array_add(inventory->platforms, platform);
        g_ptr_array_extend(inventory->devices, platform->devices, NULL, NULL);
    }
}

guint clg_inventory_index_of(const ClgInventory *inventory, const ClgDevice *device)
{
    guint place;
    return g_ptr_array_find(inventory->devices, device, &place) ? place + 1 : 0;
}

GPtrArray *clg_inventory_select(const ClgInventory *inventory, const char *text, GError **error)
{
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    g_autofree char *valid = g_utf8_make_valid(text ? text : "", -1);
    g_autofree char *wanted = g_utf8_casefold(valid, -1);
    guint64 index;

    if (inventory->devices->len == 0) {
        g_set_error_literal(error, CLG_ERROR, CLG_ERROR_NO_DEVICE, _("No OpenCL device was found."));
        return NULL;
    }
    if (g_ascii_string_to_unsigned(valid, 10, 1, inventory->devices->len, &index, NULL)) {
        g_ptr_array_add(devices, inventory->devices->pdata[index - 1]);
        return g_steal_pointer(&devices);
    }
    for (guint i = 0; i < inventory->devices->len; i++) {
        g_autofree char *name = g_utf8_casefold(clg_device_get_name(inventory->devices->pdata[i]), -1);
        if (strstr(name, wanted))
            g_ptr_array_add(devices, inventory->devices->pdata[i]);
    }
    if (devices->len == 0) {
        g_set_error(error, CLG_ERROR, CLG_ERROR_NO_DEVICE, _("No device matches “%s”."), valid);
        return NULL;
    }
    return g_steal_pointer(&devices);
}

ClgDevice *clg_devices_prefer_gpu(const GPtrArray *devices)
{
    for (guint i = 0; i < devices->len; i++)
        if (clg_device_is_gpu(devices->pdata[i]))
            return devices->pdata[i];
    return devices->len ? devices->pdata[0] : NULL;
}
