/* The batched FFT. */
#include "worker/bench/data.h"
#include "worker/bench/fft-data.h"
#include "worker/bench/fft-plan.h"

typedef struct {
    ClgFftPlan plan;
    ClgFftData data;
    cl_command_queue queues[CLG_FFT_MAX_QUEUES]; /* the first is the session's */
    cl_mem input;
    cl_mem table;
} Fft;

static guint64 count_words(const ClgBench *bench)
{
    return 2 * bench->size * bench->batch;
}

static void fill_points(ClgBench *bench, gpointer chunk, guint64 first, gsize count)
{
    clg_fft_data_fill(&((Fft *)bench->state)->data, chunk, first / 2, count / 2);
}

static gboolean inspect_points(ClgBench *bench, gconstpointer chunk, guint64 first, gsize count,
                               GError **error)
{
    return clg_fft_data_check(&((Fft *)bench->state)->data, chunk, first / 2, count / 2, error);
}

static gboolean make_queues(Fft *fft, const ClgSession *session, GError **error)
{
    cl_int code = CL_SUCCESS;

    fft->queues[0] = session->queue;
    for (guint i = 1; i < fft->plan.queues && code == CL_SUCCESS; i++)
        fft->queues[i] = clCreateCommandQueue(session->context, session->device, 0, &code);
    return clg_cl_check(code, "clCreateCommandQueue", error);
}

static gboolean prepare(ClgBench *bench, GError **error)
{
    Fft *fft = bench->state;

    clg_fft_plan(&fft->plan, bench);
    bench->work = 5e-9 * (double)(bench->size * bench->batch) * fft->plan.length_bits;
    cl_program program = clg_fft_build(&fft->plan, bench, error);
    bench->kernel = program ? clg_bench_kernel(bench, program, "fft", error) : NULL;
    if (!bench->kernel || !make_queues(fft, bench->session, error))
        return FALSE;

    clg_enter(CLG_STAGE_CHECK);
    clg_fft_data_init(&fft->data, fft->plan.length_bits, bench->seed);
    fft->table = clg_fft_upload_table(&fft->plan, bench, error);
    fft->input = fft->table ? clg_bench_make_input(bench, count_words(bench), fill_points, error) : NULL;
    return fft->input && clg_bench_make_result(bench, count_words(bench), error);
}

/* Each queue has its own share of the batch; while one queue is between launches, another keeps the device
 * busy. */
static gboolean launch_step(ClgBench *bench, guint queue, guint64 step, GError **error)
{
    const Fft *fft = bench->state;
    const ClgFftPlan *plan = &fft->plan;
    guint64 begin = bench->batch * queue / plan->queues,
            count = bench->batch * (queue + 1) / plan->queues - begin;
    guint64 chunk = MIN(plan->chunk, count), first = begin + step * chunk;
    guint stages = plan->whole ? 1 : plan->passes;
    ClgArgument arguments[] = {
        {fft->input},
        {bench->result},
        {fft->table},
        {.number = bench->batch},
        {.number = clg_fft_count_groups(plan, first)},
        {.number = clg_fft_count_groups(plan, chunk)},
        {.number = clg_fft_count_groups(plan, begin)},
        {.number = clg_fft_count_groups(plan, count)},
    };

    if (step * chunk >= count + (stages - 1) * chunk)
        return TRUE;
    gsize groups =
        stages * clg_fft_count_groups(plan, stages > 1 ? chunk : MIN(chunk, begin + count - first));
    return clg_bench_launch_on(bench, fft->queues[queue], bench->kernel, groups, arguments,
                               G_N_ELEMENTS(arguments), error);
}

static gboolean execute(ClgBench *bench, GError **error)
{
    const Fft *fft = bench->state;
    const ClgFftPlan *plan = &fft->plan;

    for (guint64 step = 0; step <= bench->batch / plan->queues / plan->chunk + plan->passes; step++)
        for (guint queue = 0; queue < plan->queues; queue++)
            if (!launch_step(bench, queue, step, error))
                return FALSE;
    for (guint i = 0; plan->queues > 1 && i < plan->queues; i++)
        clFlush(fft->queues[i]);
    for (guint i = 1; i < plan->queues; i++)
        if (!clg_cl_check(clFinish(fft->queues[i]), "clFinish", error))
            return FALSE;
    return TRUE;
}

static gboolean check(ClgBench *bench, GError **error)
{
    return clg_bench_inspect(bench, inspect_points, error);
}

static void clear(gpointer state)
{
    Fft *fft = state;

    clg_fft_data_clear(&fft->data);
    for (guint i = 1; i < fft->plan.queues; i++)
        g_clear_pointer(&fft->queues[i], clReleaseCommandQueue);
}

const ClgBenchClass clg_bench_fft = {sizeof(Fft), prepare, execute, clg_bench_poison, check, clear};
