#include "worker/session.h"

#include "model/inventory.h"

#include <time.h>

enum {
    MAX_PLATFORMS = 64,
    MAX_DEVICES = 1024,
    MAX_TEXT = 1 << 20,
    LARGE_BUFFER = 16 << 20
};

static gboolean find_device(ClgSession *session, GVariant *request, GError **error)
{
    cl_platform_id platforms[MAX_PLATFORMS] = {0};
    cl_device_id devices[MAX_DEVICES] = {0};
    guint64 platform = clg_record_get_number(request, "platform");
    guint64 device = clg_record_get_number(request, "device");

    clg_enter(CLG_STAGE_QUERY);
    if (!clg_cl_check(clGetPlatformIDs(MAX_PLATFORMS, platforms, NULL), "clGetPlatformIDs", error))
        return FALSE;
    session->platform = platform < MAX_PLATFORMS ? platforms[platform] : NULL;
    if (session->platform && device < MAX_DEVICES &&
        clGetDeviceIDs(session->platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, devices, NULL) == CL_SUCCESS)
        session->device = devices[device];
    if (!session->device)
        g_set_error_literal(error, CLG_STATUS_ERROR, CLG_STATUS_FAILED,
                            _("The driver no longer offers this device."));
    return session->device != NULL;
}

static void release_program(gpointer program)
{
    clReleaseProgram(program);
}

static void release_kernel(gpointer kernel)
{
    clReleaseKernel(kernel);
}

static void release_memory(gpointer memory)
{
    clReleaseMemObject(memory);
}

gboolean clg_session_open(ClgSession *session, GVariant *request, GError **error)
{
    cl_int code;

    session->programs = g_ptr_array_new_with_free_func(release_program);
    session->kernels = g_ptr_array_new_with_free_func(release_kernel);
    session->memories = g_ptr_array_new_with_free_func(release_memory);
    session->buffers = g_ptr_array_new_with_free_func(release_memory);
    session->spares = g_ptr_array_new_with_free_func(release_memory);
    session->sources = g_variant_lookup_value(request, "sources", G_VARIANT_TYPE("a{ss}"));
    if (!find_device(session, request, error))
        return FALSE;

    clg_enter(CLG_STAGE_CONTEXT);
    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties)session->platform, 0};
    session->context = clCreateContext(properties, 1, &session->device, NULL, NULL, &code);
    if (!clg_cl_check(code, "clCreateContext", error))
        return FALSE;
    session->queue = clCreateCommandQueue(session->context, session->device, 0, &code);
    return clg_cl_check(code, "clCreateCommandQueue", error);
}

void clg_session_release(ClgSession *session)
{
    g_ptr_array_set_size(session->kernels, 0);
    g_ptr_array_set_size(session->programs, 0);
    g_ptr_array_set_size(session->memories, 0);
    while (session->buffers->len)
        g_ptr_array_add(session->spares, g_ptr_array_steal_index(session->buffers, 0));
    g_clear_pointer(&session->build_log, g_free);
}

void clg_session_close(ClgSession *session)
{
    clg_session_release(session);
    g_clear_pointer(&session->kernels, g_ptr_array_unref);
    g_clear_pointer(&session->programs, g_ptr_array_unref);
    g_clear_pointer(&session->memories, g_ptr_array_unref);
    g_clear_pointer(&session->buffers, g_ptr_array_unref);
    g_clear_pointer(&session->spares, g_ptr_array_unref);
    g_clear_pointer(&session->sources, g_variant_unref);
    g_clear_pointer(&session->queue, clReleaseCommandQueue);
    g_clear_pointer(&session->context, clReleaseContext);
}

char *clg_session_get_string(const ClgSession *session, cl_device_info name)
{
    g_autofree char *text = g_malloc0(MAX_TEXT + 1);
    clGetDeviceInfo(session->device, name, MAX_TEXT, text, NULL);
    return g_strdup(text);
}

guint64 clg_session_get_number(const ClgSession *session, cl_device_info name, gsize width)
{
    union {
        guint32 narrow;
        guint64 wide;
    } number = {.wide = 0};
    clGetDeviceInfo(session->device, name, width, &number, NULL);
    return width == sizeof number.narrow ? number.narrow : number.wide;
}

gboolean clg_session_has_version(const ClgSession *session, const char *least)
{
    g_autofree char *version = clg_session_get_string(session, CL_DEVICE_VERSION);
    return clg_opencl_is_at_least(version, least);
}

gboolean clg_session_has_extension(const ClgSession *session, const char *extension)
{
    g_autofree char *list = clg_session_get_string(session, CL_DEVICE_EXTENSIONS);
    g_auto(GStrv) names = g_strsplit(list, " ", -1);
    return g_strv_contains((const char *const *)names, extension);
}

const char *clg_session_get_source(const ClgSession *session, const char *name)
{
    const char *text = NULL;
    g_variant_lookup(session->sources, name, "&s", &text);
    return text;
}

static char *read_build_log(const ClgSession *session, cl_program program)
{
    size_t size = 0;

    clGetProgramBuildInfo(program, session->device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    size = CLAMP(size, 4096, 16 * MAX_TEXT);
    g_autofree char *log = g_malloc0(size + 1);
    clGetProgramBuildInfo(program, session->device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    g_strchomp(log);
    return *log ? g_utf8_make_valid(log, MIN(strlen(log), MAX_TEXT / 16)) : NULL;
}

cl_program clg_session_build(ClgSession *session, const char *source, const char *options, GError **error)
{
    cl_int code;

    clg_enter(CLG_STAGE_BUILD);
    cl_program program = clCreateProgramWithSource(session->context, 1, &source, NULL, &code);
    if (!clg_cl_check(code, "clCreateProgramWithSource", error))
        return NULL;
    g_ptr_array_add(session->programs, program);

    code = clBuildProgram(program, 1, &session->device, options, NULL, NULL);
    g_free(session->build_log);
    session->build_log = read_build_log(session, program);
    if (code == CL_BUILD_PROGRAM_FAILURE) {
        g_set_error_literal(error, CLG_STATUS_ERROR, CLG_STATUS_FAILED,
                            _("The driver could not build the kernel."));
        return NULL;
    }
    return clg_cl_check(code, "clBuildProgram", error) ? program : NULL;
}

cl_kernel clg_session_kernel(ClgSession *session, cl_program program, const char *name, GError **error)
{
    cl_int code;
    cl_kernel kernel = clCreateKernel(program, name, &code);

    if (!clg_cl_check(code, "clCreateKernel", error))
        return NULL;
    g_ptr_array_add(session->kernels, kernel);
    return kernel;
}

cl_mem clg_session_own_memory(ClgSession *session, cl_mem memory)
{
    g_ptr_array_add(session->memories, memory);
    return memory;
}

static gboolean has_size(gconstpointer buffer, gconstpointer bytes)
{
    size_t size = 0;
    clGetMemObjectInfo((cl_mem)buffer, CL_MEM_SIZE, sizeof size, &size, NULL);
    return size == *(const gsize *)bytes;
}

/* A fresh buffer takes longer to page in than a test takes to time. Spares that do not fit make room. */
static cl_mem take_spare(ClgSession *session, gsize bytes)
{
    guint place;

    if (g_ptr_array_find_with_equal_func(session->spares, &bytes, has_size, &place))
        return g_ptr_array_steal_index(session->spares, place);
    if (bytes >= LARGE_BUFFER)
        g_ptr_array_set_size(session->spares, 0);
    return NULL;
}

cl_mem clg_session_buffer(ClgSession *session, gsize bytes, GError **error)
{
    cl_int code = CL_SUCCESS;
    cl_mem buffer = take_spare(session, bytes);

    if (!buffer)
        buffer = clCreateBuffer(session->context, CL_MEM_READ_WRITE, bytes, NULL, &code);
    if (!clg_cl_check(code, "clCreateBuffer", error))
        return NULL;
    g_ptr_array_add(session->buffers, buffer);
    return buffer;
}

gboolean clg_session_write(ClgSession *session, cl_mem buffer, gsize offset, gsize bytes, const void *data,
                           GError **error)
{
    return clg_cl_check(
        clEnqueueWriteBuffer(session->queue, buffer, CL_TRUE, offset, bytes, data, 0, NULL, NULL),
        "clEnqueueWriteBuffer", error);
}

gboolean clg_session_read(ClgSession *session, cl_mem buffer, gsize offset, gsize bytes, void *data,
                          GError **error)
{
    return clg_cl_check(
        clEnqueueReadBuffer(session->queue, buffer, CL_TRUE, offset, bytes, data, 0, NULL, NULL),
        "clEnqueueReadBuffer", error);
}

gboolean clg_session_finish(ClgSession *session, GError **error)
{
    return clg_cl_check(clFinish(session->queue), "clFinish", error);
}

double clg_now(void)
{
    /* GLib's clock counts microseconds, and a launch takes only a few. */
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
