#include "worker/bench/bench.h"

gboolean clg_bench_wrong(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(CLG_STATUS_ERROR, CLG_STATUS_WRONG, format, arguments));
    va_end(arguments);
    return FALSE;
}

gboolean clg_bench_unsupported(GError **error, const char *reason)
{
    g_set_error_literal(error, CLG_STATUS_ERROR, CLG_STATUS_UNSUPPORTED, reason);
    return FALSE;
}

void clg_bench_note(ClgBench *bench, const char *name, guint64 value)
{
    g_string_append_printf(bench->plan, "%s%s=%" G_GUINT64_FORMAT, bench->plan->len ? " " : "", name, value);
}

guint clg_bench_plan_work_group(ClgBench *bench, guint wanted)
{
    bench->planned_work_group = 1U << clg_floor_log2(CLAMP(wanted, 1, bench->limits.work_group));
    g_string_printf(bench->plan, "shape=%s", clg_shapes[bench->shape].word);
    clg_bench_note(bench, "work-group", bench->planned_work_group);
    return bench->planned_work_group;
}

cl_program clg_bench_build(ClgBench *bench, const char *definitions, const char *file, const char *instances,
                           GError **error)
{
    /* The line directive makes a build log's numbers those of the file. */
    g_autofree char *source =
        g_strdup_printf("#define GROUP %u\n%s\n%s\n#line 1\n%s\n%s", bench->planned_work_group, definitions,
                        clg_session_get_source(bench->session, "common.cl"),
                        clg_session_get_source(bench->session, file), instances ? instances : "");
    return clg_session_build(bench->session, source, bench->build_options, error);
}

cl_kernel clg_bench_kernel(ClgBench *bench, cl_program program, const char *name, GError **error)
{
    cl_kernel kernel = clg_session_kernel(bench->session, program, name, error);
    size_t limit = 0;

    if (!kernel)
        return NULL;
    clGetKernelWorkGroupInfo(kernel, bench->session->device, CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit,
                             NULL);
    if (limit == 0 || limit >= bench->planned_work_group)
        return kernel;
    bench->kernel_work_group = limit;
    g_set_error(error, CLG_STATUS_ERROR, CLG_STATUS_FAILED, _("The kernel’s work-group limit is %zu."),
                limit);
    return NULL;
}

gboolean clg_bench_build_kernel(ClgBench *bench, const char *definitions, const char *file, const char *name,
                                GError **error)
{
    cl_program program = clg_bench_build(bench, definitions, file, NULL, error);
    bench->kernel = program ? clg_bench_kernel(bench, program, name, error) : NULL;
    return bench->kernel != NULL;
}

gboolean clg_bench_launch_on(ClgBench *bench, cl_command_queue queue, cl_kernel kernel, gsize groups,
                             const ClgArgument *arguments, guint count, GError **error)
{
    size_t local = bench->planned_work_group, global = groups * local;

    for (guint i = 0; i < count; i++) {
        const ClgArgument *argument = &arguments[i];
        cl_int code = argument->memory
                          ? clSetKernelArg(kernel, i, sizeof argument->memory, &argument->memory)
                          : clSetKernelArg(kernel, i, sizeof argument->number, &argument->number);
        if (!clg_cl_check(code, "clSetKernelArg", error))
            return FALSE;
    }
    if (bench->stepwise)
        clg_enter(CLG_STAGE_LAUNCH);
    return clg_cl_check(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &global, &local, 0, NULL, NULL),
                        "clEnqueueNDRangeKernel", error) &&
           (!bench->stepwise || clg_cl_check(clFinish(queue), "clFinish", error));
}
