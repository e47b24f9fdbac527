/* The smallest proof that a device works: one kernel built, run and checked. */
#include "worker/requests.h"

enum {
    COUNT = 256
};

static gboolean try_kernel(ClgSession *session, GError **error)
{
    cl_uint numbers[COUNT], answers[COUNT] = {0};
    size_t global = COUNT;

    for (guint i = 0; i < COUNT; i++)
        numbers[i] = g_random_int();
    cl_program program = clg_session_build(session, clg_session_get_source(session, "trial.cl"), NULL, error);
    cl_kernel kernel = program ? clg_session_kernel(session, program, "trial", error) : NULL;
    cl_mem buffer = kernel ? clg_session_buffer(session, sizeof numbers, error) : NULL;
    if (!buffer)
        return FALSE;

    clg_enter(CLG_STAGE_LAUNCH);
    if (!clg_session_write(session, buffer, 0, sizeof numbers, numbers, error) ||
        !clg_cl_check(clSetKernelArg(kernel, 0, sizeof buffer, &buffer), "clSetKernelArg", error) ||
        !clg_cl_check(clEnqueueNDRangeKernel(session->queue, kernel, 1, NULL, &global, NULL, 0, NULL, NULL),
                      "clEnqueueNDRangeKernel", error) ||
        !clg_session_finish(session, error) ||
        !clg_session_read(session, buffer, 0, sizeof answers, answers, error))
        return FALSE;

    for (guint i = 0; i < COUNT; i++) {
        cl_uint expected = numbers[i] * 3 + i;
        if (answers[i] != expected) {
            g_set_error(error, CLG_STATUS_ERROR, CLG_STATUS_WRONG,
                        _("Element %u of the trial kernel’s output is %u; it should be %u."), i, answers[i],
                        expected);
            return FALSE;
        }
    }
    return TRUE;
}

gboolean clg_handle_trial(ClgSession *session, GVariant *request, GError **error)
{
    if (try_kernel(session, error))
        return TRUE;
    clg_send(clg_record_new("result", "status", g_variant_new_uint64((*error)->code), "log",
                            clg_record_text(session->build_log), NULL));
    return FALSE;
}
