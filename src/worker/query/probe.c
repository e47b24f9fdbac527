/* Walks the platforms and their devices. */
#include "worker/query/ask.h"
#include "worker/requests.h"

#include <CL/cl_ext.h>

enum {
    MOST_PLATFORMS = 256,
    MOST_DEVICES = 1024
};

static void subject_clear(gpointer data)
{
    clg_values_unref(((ClgSubject *)data)->known);
}

/* Appends a ClgSubject for each device to `devices`. */
static gboolean probe_platform(cl_platform_id id, guint position, gboolean brief, GArray *devices,
                               GError **error)
{
    g_autoptr(ClgValues) known = clg_values_new();
    ClgSubject platform = {.platform = id, .known = known};
    cl_device_id ids[MOST_DEVICES] = {0};
    cl_uint count = 0;

    clg_enter(CLG_STAGE_QUERY);
    clg_send(clg_record_new("platform", NULL));
    clg_ask_properties(&platform, brief);

    cl_int code = clGetDeviceIDs(id, CL_DEVICE_TYPE_ALL, MOST_DEVICES, ids, &count);
    if (code == CL_DEVICE_NOT_FOUND)
        return TRUE;
    if (!clg_cl_check(code, "clGetDeviceIDs", error))
        return FALSE;
    for (cl_uint i = 0; i < MIN(count, MOST_DEVICES) && ids[i]; i++) {
        ClgSubject device = {id, ids[i], position, i, clg_values_new()};
        clg_enter(CLG_STAGE_QUERY);
        clg_send(clg_record_new("device", NULL));
        clg_ask_properties(&device, brief);
        g_array_append_val(devices, device);
    }
    return TRUE;
}

gboolean clg_handle_probe(GVariant *request, GError **error)
{
    g_autoptr(GArray) devices = g_array_new(FALSE, FALSE, sizeof(ClgSubject));
    g_autoptr(GError) first_error = NULL;
    cl_platform_id ids[MOST_PLATFORMS];
    cl_uint count = 0;
    gboolean brief = FALSE;

    g_array_set_clear_func(devices, subject_clear);
    g_variant_lookup(request, "brief", "b", &brief);
    cl_int code = clGetPlatformIDs(MOST_PLATFORMS, ids, &count);
    if (code == CL_PLATFORM_NOT_FOUND_KHR)
        return TRUE;
    if (!clg_cl_check(code, "clGetPlatformIDs", error))
        return FALSE;

    /* One platform that cannot list its devices must not hide the others. */
    for (cl_uint i = 0; i < MIN(count, MOST_PLATFORMS); i++)
        probe_platform(ids[i], i, brief, devices, first_error ? NULL : &first_error);
    for (guint i = 0; i < devices->len && !brief; i++)
        clg_ask_image_formats(&g_array_index(devices, ClgSubject, i));
    if (!first_error || devices->len > 0)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&first_error));
    return FALSE;
}
