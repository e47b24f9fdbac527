/* One round: each job of the request is fitted to the device, timed and checked.
 *
 * A job has "test", "size", "batch", "rung", "shape" and "work-group". With no "batch" where the test has
 * one, or no "size", a trial picks the rung. The answer is a "begin" record and a "result" record for each.
 */
#include "worker/bench/measure.h"
#include "worker/requests.h"

#include <sys/times.h>

/* A higher rung is taken while an execution is expected to stay under this many seconds. A test of memory is
 * allowed more, since it has to get past the caches. */
static double rung_seconds(const ClgTest *test)
{
    return test->size_kind == CLG_SIZE_BYTES ? 0.04 : 0.015;
}

static const ClgBenchClass *const classes[] = {
#define CLG_TEST(symbol, ...) &clg_bench_##symbol,
#include "model/tests.def"
#undef CLG_TEST
};

typedef struct {
    const ClgTest *test;
    const ClgBenchClass *class;
    ClgBench bench;
    guint rung;
    GArray *samples;
    char *refusal; /* the first that made the plan step down */
} Job;

static ClgLimits read_limits(const ClgSession *session, guint64 work_group_override)
{
    size_t item_sizes[16] = {0};
    guint64 work_group = clg_session_get_number(session, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof(size_t));
    guint64 type = clg_session_get_number(session, CL_DEVICE_TYPE, sizeof(cl_device_type));
    guint64 vector = clg_session_get_number(session, CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, 4);
    gboolean is_processor = (type & (CL_DEVICE_TYPE_CPU | CL_DEVICE_TYPE_GPU)) == CL_DEVICE_TYPE_CPU;

    clGetDeviceInfo(session->device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof item_sizes, item_sizes, NULL);
    if (item_sizes[0])
        work_group = MIN(work_group, item_sizes[0]);
    if (work_group_override)
        work_group = MIN(work_group, work_group_override);
    return (ClgLimits){
        .compute_units = CLAMP(clg_session_get_number(session, CL_DEVICE_MAX_COMPUTE_UNITS, 4), 1, 4096),
        .work_group = CLAMP(work_group, 1, 1 << 16),
        .vector = CLAMP(vector, 1, 16),
        .is_processor = is_processor,
        .emulates_gpu = is_processor && vector <= 1,
        .local_bytes = MAX(clg_session_get_number(session, CL_DEVICE_LOCAL_MEM_SIZE, 8), 1024),
        .max_allocation = clg_session_get_number(session, CL_DEVICE_MAX_MEM_ALLOC_SIZE, 8),
        .global_bytes = clg_session_get_number(session, CL_DEVICE_GLOBAL_MEM_SIZE, 8),
    };
}

/* The CPU shape needs a device that runs a work-item on a vector unit of its own. One that reports scalar
 * "vectors" runs work-items in lanes, as a GPU does, whatever it is made of. */
static ClgShape choose_shape(const ClgLimits *limits)
{
    return limits->is_processor && !limits->emulates_gpu ? CLG_SHAPE_CPU : CLG_SHAPE_GPU;
}

static void release(Job *job)
{
    ClgBench *bench = &job->bench;

    clFinish(bench->session->queue);
    if (bench->state && job->class->clear)
        job->class->clear(bench->state);
    g_clear_pointer(&bench->state, g_free);
    g_clear_pointer(&bench->expected, g_free);
    g_clear_pointer(&bench->output, g_free);
    g_clear_pointer(&bench->wrong_cases, g_strfreev);
    clg_session_release(bench->session);
}

static gboolean attempt(Job *job, double *rough_seconds, GError **error)
{
    ClgBench *bench = &job->bench;

    release(job);
    bench->state = g_malloc0(job->class->state_size);
    bench->planned_work_group = 1;
    bench->kernel_work_group = 0;
    g_string_truncate(bench->plan, 0);
    g_array_set_size(job->samples, 0);
    if (!job->class->prepare(bench, error))
        return FALSE;
    return rough_seconds ? clg_measure_roughly(bench, job->class, rough_seconds, error)
                         : clg_measure(bench, job->class, job->test->set, job->samples, error);
}

/* Each refusal costs a build, so the steps are long: there are six at most. */
static gboolean attempt_stepping_down(Job *job, double *rough_seconds, GError **error)
{
    ClgBench *bench = &job->bench;

    for (guint step = 0;; step++) {
        g_autoptr(GError) failure = NULL;
        if (attempt(job, rough_seconds, &failure))
            return TRUE;
        if (failure->code != CLG_STATUS_FAILED || bench->planned_work_group == 1) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
        if (!job->refusal)
            job->refusal = g_strdup(failure->message);
        bench->limits.work_group = bench->kernel_work_group
                                       ? bench->kernel_work_group
                                       : MAX(bench->planned_work_group / (step < 2 ? 2 : 4), 1);
    }
}

static void take_rung(Job *job, guint rung)
{
    guint64 amount = job->test->ladder[rung - 1];

    job->rung = rung;
    if (job->test->size_kind == CLG_SIZE_LENGTH)
        job->bench.batch = MAX(amount / job->bench.size, 1);
    else
        job->bench.size = amount;
}

static gboolean rung_fits(const Job *job, guint rung)
{
    const ClgLimits *limits = &job->bench.limits;
    guint64 amount = job->test->ladder[rung - 1];
    /* An eighth of the memory for a buffer leaves room for the desktop, and for a second buffer. */
    return amount &&
           clg_test_buffer_bytes(job->test, amount) <= MIN(limits->max_allocation, limits->global_bytes / 8);
}

static gboolean climb_ladder(Job *job, GError **error)
{
    const guint64 *ladder = job->test->ladder;
    guint rung = 1, work_group = job->bench.limits.work_group;
    gboolean climbs = ladder[1] && (job->bench.limits.is_processor || !job->test->low_on_gpus);
    double seconds;

    for (take_rung(job, rung); climbs; take_rung(job, ++rung)) {
        gboolean stepped_down = job->refusal != NULL;
        if (!attempt_stepping_down(job, &seconds, rung == 1 ? error : NULL)) {
            /* The memory that a device advertises can be refused. */
            if (!stepped_down)
                g_clear_pointer(&job->refusal, g_free);
            job->bench.limits.work_group = work_group;
            take_rung(job, MAX(rung - 1, 1));
            return rung > 1;
        }
        work_group = job->bench.limits.work_group;
        if (!rung_fits(job, rung + 1) ||
            seconds * ((double)ladder[rung] / (double)ladder[rung - 1]) > rung_seconds(job->test))
            break;
    }
    return TRUE;
}

/* Of this process so far, with the compilers that its driver has run. */
static double processor_seconds(void)
{
    struct tms used;

    times(&used);
    return (double)(used.tms_utime + used.tms_stime + used.tms_cutime + used.tms_cstime) /
           (double)sysconf(_SC_CLK_TCK);
}

static void send_result(const Job *job, const GError *failure)
{
    const ClgBench *bench = &job->bench;
    g_autofree char *stepped_down = job->refusal
                                        ? g_strdup_printf(_("The plan stepped down to work-groups of %u. %s"),
                                                          bench->planned_work_group, job->refusal)
                                        : NULL;

    /* clang-format off */
    clg_send(clg_record_new("result",
        "status", g_variant_new_uint64(failure ? failure->code : CLG_STATUS_OK),
        "message", clg_record_text(failure ? failure->message : stepped_down),
        "size", g_variant_new_uint64(bench->size),
        "batch", g_variant_new_uint64(bench->batch),
        "rung", g_variant_new_uint64(job->rung),
        "work", g_variant_new_double(bench->work),
        "pace", g_variant_new_double(bench->pace),
        "processor-seconds", g_variant_new_double(processor_seconds()),
        "plan", clg_record_text(bench->plan->len ? bench->plan->str : NULL),
        "work-group", g_variant_new_uint64(bench->limits.work_group),
        "log", clg_record_text(failure ? bench->session->build_log : NULL),
        "output", clg_record_text(bench->output),
        "wrong-cases", bench->wrong_cases ? g_variant_new_strv((const char **)bench->wrong_cases, -1) : NULL,
        "samples", g_variant_new_fixed_array(G_VARIANT_TYPE_DOUBLE, job->samples->data, job->samples->len,
                                             sizeof(double)),
        NULL));
    /* clang-format on */
}

static void run_job(ClgSession *session, GVariant *request)
{
    const ClgTest *test = clg_test_find(clg_record_get_string(request, "test"));
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GString) plan = g_string_new(NULL);
    g_autoptr(GError) failure = NULL;
    Job job = {
        .test = test,
        .class = classes[test - clg_tests],
        .rung = clg_record_get_number(request, "rung"),
        .samples = samples,
        .bench = {.session = session,
                  .limits = read_limits(session, clg_record_get_number(request, "work-group")),
                  .shape = clg_record_get_number(request, "shape"),
                  .size = clg_record_get_number(request, "size"),
                  .batch = clg_record_get_number(request, "batch"),
                  .seed = g_random_int(),
                  .plan = plan},
    };
    gboolean open = clg_test_needs_rung(test, job.bench.size, job.bench.batch);

    if (job.bench.shape == CLG_SHAPE_AUTO)
        job.bench.shape = choose_shape(&job.bench.limits);
    if (open && job.rung)
        take_rung(&job, job.rung);
    if (!open || job.rung || climb_ladder(&job, &failure))
        attempt_stepping_down(&job, NULL, &failure);
    send_result(&job, failure);
    release(&job);
    g_free(job.refusal);
}

gboolean clg_handle_bench(ClgSession *session, GVariant *request, GError **error)
{
    g_autoptr(GVariant) jobs = g_variant_lookup_value(request, "jobs", G_VARIANT_TYPE("aa{sv}"));

    for (gsize i = 0; i < g_variant_n_children(jobs); i++) {
        g_autoptr(GVariant) job = g_variant_get_child_value(jobs, i);
        clg_send(clg_record_new("begin", NULL));
        clg_enter(CLG_STAGE_QUERY);
        run_job(session, job);
    }
    return TRUE;
}
