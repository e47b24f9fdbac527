/* Builds the user's file, and then either describes its kernels or, if the request names one, launches it. */
#include "worker/requests.h"
#include "worker/user-kernel/launch.h"

enum {
    NAME_LIMIT = 4096
};

static const char *address_space(cl_kernel_arg_address_qualifier qualifier)
{
    switch (qualifier) {
    case CL_KERNEL_ARG_ADDRESS_GLOBAL:
        return "global";
    case CL_KERNEL_ARG_ADDRESS_CONSTANT:
        return "constant";
    case CL_KERNEL_ARG_ADDRESS_LOCAL:
        return "local";
    default:
        return "";
    }
}

/* Address space, type and name; all empty where the driver does not tell, as before OpenCL 1.2. */
static GVariant *describe_parameter(cl_kernel kernel, cl_uint index, gboolean ask)
{
    char type[NAME_LIMIT] = "";
    char name[NAME_LIMIT] = "";
    cl_kernel_arg_address_qualifier qualifier = 0;

    if (ask) {
        clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof qualifier, &qualifier,
                           NULL);
        clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof type - 1, type, NULL);
        clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, sizeof name - 1, name, NULL);
    }
    return g_variant_new("(s@s@s)", address_space(qualifier), clg_record_text(type), clg_record_text(name));
}

static void describe_kernel(ClgSession *session, cl_kernel kernel, gboolean ask_parameters)
{
    char name[NAME_LIMIT] = "";
    cl_uint count = 0;
    size_t required[3] = {0};
    GVariantBuilder parameters;

    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name - 1, name, NULL);
    clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    clGetKernelWorkGroupInfo(kernel, session->device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof required,
                             required, NULL);
    g_variant_builder_init(&parameters, G_VARIANT_TYPE("a(sss)"));
    for (cl_uint i = 0; i < count; i++)
        g_variant_builder_add_value(&parameters, describe_parameter(kernel, i, ask_parameters));
    clg_send(clg_record_new(
        "kernel", "name", clg_record_text(name), "parameters", g_variant_builder_end(&parameters), "local",
        g_variant_new("(ttt)", (guint64)required[0], (guint64)required[1], (guint64)required[2]), NULL));
}

static gboolean describe_kernels(ClgSession *session, cl_program program, gboolean ask_parameters,
                                 GError **error)
{
    cl_uint count = 0;

    if (!clg_cl_check(clCreateKernelsInProgram(program, 0, NULL, &count), "clCreateKernelsInProgram", error))
        return FALSE;
    if (count == 0)
        return TRUE;

    g_autofree cl_kernel *kernels = g_new0(cl_kernel, count);
    if (!clg_cl_check(clCreateKernelsInProgram(program, count, kernels, NULL), "clCreateKernelsInProgram",
                      error))
        return FALSE;
    for (cl_uint i = 0; i < count; i++) {
        describe_kernel(session, kernels[i], ask_parameters);
        clReleaseKernel(kernels[i]);
    }
    return TRUE;
}

/* NVIDIA's compiler fails on a kernel without arguments when it is asked to describe them. */
static cl_program build(ClgSession *session, const char *source, GString *options, GError **error)
{
    cl_program program = clg_session_build(session, source, options->str, error);

    if (program || !g_string_replace(options, " -cl-kernel-arg-info", "", 0))
        return program;
    g_clear_error(error);
    return clg_session_build(session, source, options->str, error);
}

gboolean clg_handle_kernel(ClgSession *session, GVariant *request, GError **error)
{
    g_autoptr(GString) options = g_string_new(clg_record_get_string(request, "options"));
    const char *name = clg_record_get_string(request, "name");
    cl_program program = build(session, clg_record_get_string(request, "source"), options, error);

    if (!name) {
        clg_send(clg_record_new("build-log", "text", clg_record_text(session->build_log), NULL));
        return program &&
               describe_kernels(session, program, strstr(options->str, "-cl-kernel-arg-info") != NULL, error);
    }

    cl_kernel kernel = program ? clg_session_kernel(session, program, name, error) : NULL;
    return kernel && clg_launch_user_kernel(session, kernel, request, error);
}
