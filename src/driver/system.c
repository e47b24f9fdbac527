#include "driver/system.h"

#include "model/privacy.h"
#include "model/property/property.h"

#include <sys/utsname.h>

static char *read_line(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;

    return g_file_get_contents(path, &text, NULL, NULL) ? g_strstrip(text) : NULL;
}

/* Only the start of the file: reading all of it wakes every core. */
static char *read_cpu_name(void)
{
    g_autoptr(GIOChannel) file = g_io_channel_new_file("/proc/cpuinfo", "r", NULL);

    while (file) {
        g_autofree char *line = NULL;
        if (g_io_channel_read_line(file, &line, NULL, NULL, NULL) != G_IO_STATUS_NORMAL)
            break;
        if ((g_str_has_prefix(line, "model name") || g_str_has_prefix(line, "Model")) && strchr(line, ':'))
            return g_strdup(g_strstrip(strchr(line, ':') + 1));
    }
    return NULL;
}

static const char *read_power_source(void)
{
    const char *folder = "/sys/class/power_supply";
    g_autoptr(GDir) supplies = g_dir_open(folder, 0, NULL);

    for (const char *name; supplies && (name = g_dir_read_name(supplies));) {
        g_autofree char *supply = g_build_filename(folder, name, NULL);
        g_autofree char *status = read_line(supply, "status");
        g_autofree char *scope = read_line(supply, "scope");
        /* A mouse's battery has the scope "Device". */
        if (g_strcmp0(status, "Discharging") == 0 && g_strcmp0(scope, "Device") != 0)
            return "battery";
    }
    return "mains";
}

void clg_system_read_conditions(ClgValues *conditions)
{
    g_autofree char *os = g_get_os_info(G_OS_INFO_KEY_PRETTY_NAME);
    g_autofree char *cpu = read_cpu_name();
    g_autofree char *governor = read_line("/sys/devices/system/cpu/cpu0/cpufreq", "scaling_governor");
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    struct utsname system;
    double load;

    clg_values_set_string(conditions, "os", os);
    clg_values_set_string(conditions, "cpu", cpu);
    clg_values_set_string(conditions, "governor", governor);
    clg_values_set_string(conditions, "power", read_power_source());
    clg_values_set_string(conditions, "clgauge", CLG_VERSION);
    if (uname(&system) == 0) {
        g_autofree char *bitness = g_strdup_printf("%d-bit (%s)", GLIB_SIZEOF_VOID_P * 8, system.machine);
        clg_values_set_string(conditions, "kernel", system.release);
        clg_values_set_string(conditions, "bitness", bitness);
    }
    if (getloadavg(&load, 1) == 1)
        clg_values_set_string(conditions, "load", g_ascii_formatd(number, sizeof number, "%.2f", load));
}

static char *hash_machine(void)
{
    g_autofree char *id = read_line("/etc", "machine-id");

    /* Containers have none. */
    return clg_keyed_hash(id && *id ? id : g_get_host_name());
}

static const char *type_of(const ClgDevice *device)
{
    if (clg_device_is_gpu(device))
        return "gpu";
    if (clg_values_contains(device->properties, "CL_DEVICE_TYPE", "CL_DEVICE_TYPE_CPU"))
        return "cpu";
    return clg_values_contains(device->properties, "CL_DEVICE_TYPE", "CL_DEVICE_TYPE_ACCELERATOR")
               ? "accelerator"
               : "other";
}

static char *stored_string(const ClgValues *values, const char *name)
{
    const char *text = clg_values_get_string(values, name);
    return g_strdup(text && *text ? text : "?");
}

void clg_system_identify(const ClgDevice *device, ClgIdentity *identity)
{
    const char *uuid = clg_values_get_string(device->properties, "CL_DEVICE_UUID_KHR");

    *identity = (ClgIdentity){
        .machine = hash_machine(),
        .uuid = g_strdup(uuid && g_str_has_prefix(uuid, "hash:") ? uuid + strlen("hash:") : NULL),
        .pci = clg_device_pci_address(device),
        .type = g_strdup(type_of(device)),
        .vendor_id = clg_values_get_number(device->properties, "CL_DEVICE_VENDOR_ID"),
        .device = stored_string(device->properties, "CL_DEVICE_NAME"),
        .platform = stored_string(device->platform->properties, "CL_PLATFORM_NAME"),
        .driver_version = stored_string(device->properties, "CL_DRIVER_VERSION"),
        .build_id = g_strdup(device->platform->driver->build_id),
    };
    for (guint i = 0; i < device->position; i++)
        identity->ordinal += g_str_equal(clg_device_get_name(device->platform->devices->pdata[i]),
                                         clg_device_get_name(device));
}
