/* Our platform and devices, and what they say of themselves. */
#include "fault-driver.h"

#include <stdlib.h>
#include <string.h>

#define BAD_NAME "<b>Bad & \xff\xfe\"name\"</i> \033[31m[x]|`%s`\n  "

enum {
    MAX_DEVICES = 64
};

cl_device_id real_device;
static cl_platform_id real_platform;

/* To the loader, an object is a pointer to a dispatch table. */
static cl_icd_dispatch *own_platform;
static cl_icd_dispatch *own_devices[MAX_DEVICES];

static cl_int answer_text(const char *text, size_t size, void *value, size_t *size_out)
{
    return answer(text, strlen(text) + 1, size, value, size_out);
}

static cl_int get_platform_info(cl_platform_id platform, cl_platform_info name, size_t size, void *value,
                                size_t *size_out)
{
    if (name == CL_PLATFORM_NAME && fault("bad-names"))
        return answer_text(BAD_NAME, size, value, size_out);
    return real.clGetPlatformInfo(real_platform, name, size, value, size_out);
}

static cl_device_type device_type(void)
{
    return fault("gpu") ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
}

static cl_int get_devices(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id *devices,
                          cl_uint *count)
{
    cl_uint offered = fault("devices") ? strtoul(fault("devices"), NULL, 10) : 1;

    if (offered == 0 || offered > MAX_DEVICES || !(type & (device_type() | CL_DEVICE_TYPE_DEFAULT)))
        return CL_DEVICE_NOT_FOUND;
    for (cl_uint i = 0; devices && i < offered && i < room; i++)
        devices[i] = adopt(&own_devices[i]);
    if (count)
        *count = offered;
    return real.clGetDeviceIDs(real_platform, CL_DEVICE_TYPE_ALL, 1, &real_device, NULL);
}

static cl_int describe_device(cl_device_info name, size_t size, void *value, size_t *size_out)
{
    bool is_memory = name == CL_DEVICE_GLOBAL_MEM_SIZE || name == CL_DEVICE_MAX_MEM_ALLOC_SIZE;

    if (name == CL_DEVICE_PLATFORM)
        return answer(&(void *){&own_platform}, sizeof(void *), size, value, size_out);
    if (name == CL_DEVICE_TYPE)
        return answer(&(cl_device_type){device_type()}, sizeof(cl_device_type), size, value, size_out);
    if ((name == CL_DEVICE_NAME || name == CL_DEVICE_VENDOR) && fault("bad-names"))
        return answer_text(BAD_NAME, size, value, size_out);
    if (name == CL_DEVICE_NAME && fault("name"))
        return answer_text(fault("name"), size, value, size_out);
    if (name == CL_DRIVER_VERSION && fault("version"))
        return answer_text(fault("version"), size, value, size_out);
    if (name == CL_DEVICE_VENDOR_ID && fault("vendor"))
        return answer(&(cl_uint){strtoul(fault("vendor"), NULL, 0)}, sizeof(cl_uint), size, value, size_out);
    if (is_memory && fault("false-memory"))
        return answer(&(cl_ulong){CL_ULONG_MAX}, sizeof(cl_ulong), size, value, size_out);
    return real.clGetDeviceInfo(real_device, name, size, value, size_out);
}

static cl_int get_device_info(cl_device_id device, cl_device_info name, size_t size, void *value,
                              size_t *size_out)
{
    /* A query that no loader makes, and that comes after the names. */
    if (name == CL_DEVICE_MAX_PARAMETER_SIZE)
        reach_stage("query");

    cl_int code = describe_device(name, size, value, size_out);
    if (size_out && fault("false-sizes"))
        *size_out = 0;
    return code;
}

static cl_int keep_device(cl_device_id device)
{
    return CL_SUCCESS;
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *), void *data,
                                 cl_int *code)
{
    reach_stage("context");
    return adopt(real.clCreateContext(NULL, 1, &real_device, notify, data, code));
}

cl_platform_id patch_queries(cl_platform_id platform)
{
    real_platform = platform;
    patched.clGetPlatformInfo = get_platform_info;
    patched.clGetDeviceIDs = get_devices;
    patched.clGetDeviceInfo = get_device_info;
    patched.clRetainDevice = patched.clReleaseDevice = keep_device;
    patched.clCreateContext = create_context;
    return adopt(&own_platform);
}
