/* Programs and kernels. */
#include "fault-driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_program create_program(cl_context context, cl_uint count, const char **parts, const size_t *lengths,
                                 cl_int *code)
{
    char *source;
    size_t length;
    FILE *stream = open_memstream(&source, &length);

    for (cl_uint i = 0; i < count; i++)
        fwrite(parts[i], 1, lengths && lengths[i] ? lengths[i] : strlen(parts[i]), stream);
    fclose(stream);
    /* A width of 1 changes nothing, so this only drops the length modifier. */
    for (char *format = source; fault("misprint") && (format = strstr(format, "%lu"));)
        format[1] = '1';

    cl_program program = real.clCreateProgramWithSource(context, 1, (const char **)&source, NULL, code);
    free(source);
    return adopt(program);
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *), void *data)
{
    reach_stage("build");
    if (fault("refuse-build"))
        return CL_BUILD_PROGRAM_FAILURE;
    return real.clBuildProgram(program, 1, &real_device, options, notify, data);
}

static cl_int get_build_info(cl_program program, cl_device_id device, cl_program_build_info name, size_t size,
                             void *value, size_t *size_out)
{
    static const char log[] = "error: the fault driver refuses to build <this> & that\n";

    if (name == CL_PROGRAM_BUILD_LOG && fault("refuse-build"))
        return answer(log, sizeof log, size, value, size_out);
    return real.clGetProgramBuildInfo(program, real_device, name, size, value, size_out);
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *code)
{
    return adopt(real.clCreateKernel(program, name, code));
}

static cl_int get_work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                                  size_t size, void *value, size_t *size_out)
{
    return real.clGetKernelWorkGroupInfo(kernel, real_device, name, size, value, size_out);
}

static cl_int create_kernels(cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count_out)
{
    cl_uint count = 0;
    cl_int code = real.clCreateKernelsInProgram(program, room, kernels, &count);

    for (cl_uint i = 0; code == CL_SUCCESS && kernels && i < count; i++)
        adopt(kernels[i]);
    if (count_out)
        *count_out = count;
    return code;
}

void patch_builds(void)
{
    patched.clCreateProgramWithSource = create_program;
    patched.clBuildProgram = build_program;
    patched.clGetProgramBuildInfo = get_build_info;
    patched.clCreateKernel = create_kernel;
    patched.clCreateKernelsInProgram = create_kernels;
    patched.clGetKernelWorkGroupInfo = get_work_group_info;
}
