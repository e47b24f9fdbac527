#include "driver/round.h"

#include "driver/worker.h"
#include "model/privacy.h"

#include <sched.h>

static const char *const caches_off[] = {
    "POCL_KERNEL_CACHE=0",
    "NEO_CACHE_PERSISTENT=0",
    "MESA_SHADER_CACHE_DISABLE=true",
    "AMD_COMGR_CACHE=0",
    NULL,
};

static const char *const pinned[] = {"POCL_AFFINITY=1", NULL};

typedef struct {
    GPtrArray *jobs; /* ClgJob, in the order of the request */
    guint begun;
    guint finished;
    double processor_seconds;
    ClgJobFunc on_begin;
    gpointer data;
} Batch;

static void replace_text(char **target, GVariant *record, const char *key)
{
    const char *text = clg_record_get_string(record, key);

    if (text) {
        g_free(*target);
        *target = clg_redact(text);
    }
}

/* A driver can write over whatever its worker sends. */
static gboolean take_samples(ClgResult *result, GVariant *record)
{
    g_autoptr(GVariant) array = g_variant_lookup_value(record, "samples", G_VARIANT_TYPE("ad"));
    gsize count = 0;
    const double *samples = array ? g_variant_get_fixed_array(array, &count, sizeof(double)) : NULL;

    for (gsize i = 0; i < count; i++)
        if (!clg_is_measurable(samples[i]))
            return FALSE;
    if (count)
        clg_result_add_round(result, samples, count);
    return count > 0;
}

static void take_result(ClgJob *job, GVariant *record)
{
    ClgResult *result = job->result;
    double work = clg_record_get_double(record, "work");

    result->status = MIN(clg_record_get_number(record, "status"), CLG_N_STATUSES - 1);
    result->size = clg_record_get_number(record, "size");
    result->batch = clg_record_get_number(record, "batch");
    result->rung = clg_record_get_number(record, "rung");
    result->work = clg_is_measurable(work) ? work : 0;
    replace_text(&result->plan, record, "plan");
    replace_text(&result->message, record, "message");
    replace_text(&result->log, record, "log");
    replace_text(&result->output, record, "output");
    g_clear_pointer(&result->wrong_cases, g_strfreev);
    g_variant_lookup(record, "wrong-cases", "^as", &result->wrong_cases);
    if (result->status == CLG_STATUS_OK && (result->work != work || !take_samples(result, record)))
        result->status = CLG_STATUS_FAILED;
    job->pace = clg_record_get_double(record, "pace");
    job->work_group = clg_record_get_number(record, "work-group");
    job->due = FALSE;
    job->answered = TRUE;
}

static void on_record(GVariant *record, gpointer data)
{
    Batch *batch = data;

    if (clg_record_is(record, "begin") && batch->begun < batch->jobs->len) {
        batch->on_begin(batch->jobs->pdata[batch->begun++], batch->data);
    } else if (clg_record_is(record, "result") && batch->finished < batch->begun) {
        take_result(batch->jobs->pdata[batch->finished++], record);
        batch->processor_seconds = clg_record_get_double(record, "processor-seconds");
    }
}

static void fail_job(ClgJob *job, const ClgOutcome *outcome)
{
    ClgResult *result = job->result;

    result->status = outcome->end == CLG_END_DONE ? CLG_STATUS_FAILED : clg_outcome_to_status(outcome);
    g_free(result->message);
    result->message = g_strdup(outcome->message);
    clg_outcome_add_to_log(outcome, &result->log);
    job->due = FALSE;
    job->answered = TRUE;
}

static GVariant *make_request(const GPtrArray *jobs, ClgShape shape)
{
    GVariantBuilder list;

    g_variant_builder_init(&list, G_VARIANT_TYPE("aa{sv}"));
    CLG_EACH (const ClgJob, job, jobs) {
        /* clang-format off */
        g_variant_builder_add_value(&list, clg_record_new("job",
            "test", clg_record_text(job->result->test),
            "size", g_variant_new_uint64(job->result->size),
            "batch", g_variant_new_uint64(job->result->batch),
            "rung", g_variant_new_uint64(job->result->rung),
            "shape", g_variant_new_uint64(shape),
            "work-group", g_variant_new_uint64(job->work_group),
            NULL));
        /* clang-format on */
    }
    return clg_record_new("bench", "jobs", g_variant_builder_end(&list), NULL);
}

/* A new kernel is in no cache; they are turned off so as not to fill them. NVIDIA's has a limit, and without
 * it the driver spends over a second on its own kernels at each start. */
static gboolean needs_caches_off(const ClgDevice *device, const ClgJob *job)
{
    return clg_test_find(job->result->test)->caches_off &&
           !g_str_has_prefix(clg_platform_get_name(device->platform), "NVIDIA");
}

static GPtrArray *list_due(const ClgDevice *device, GArray *jobs, gboolean without_caches)
{
    GPtrArray *due = g_ptr_array_new();

    for (guint i = 0; i < jobs->len; i++) {
        ClgJob *job = &g_array_index(jobs, ClgJob, i);
        if (job->due && needs_caches_off(device, job) == without_caches)
            g_ptr_array_add(due, job);
    }
    return due;
}

/* Left to the scheduler, PoCL's threads often share a core, and one execution takes twice as long as the
 * next. PoCL pins thread N to processor N, which is only right for a process that may use them all. */
static gboolean should_pin_threads(void)
{
    cpu_set_t allowed;
    return !g_getenv("POCL_AFFINITY") && sched_getaffinity(0, sizeof allowed, &allowed) == 0 &&
           CPU_COUNT(&allowed) == sysconf(_SC_NPROCESSORS_ONLN);
}

double clg_round_run(const ClgDevice *device, GArray *jobs, const ClgSuiteOptions *options,
                     ClgJobFunc on_begin, gpointer data, GCancellable *cancellable)
{
    double processor_seconds = 0;

    for (int without_caches = FALSE; without_caches <= TRUE && !g_cancellable_is_cancelled(cancellable);) {
        g_autoptr(GPtrArray) due = list_due(device, jobs, without_caches);
        g_auto(ClgOutcome) outcome = {0};
        Batch batch = {.jobs = due, .on_begin = on_begin, .data = data};
        ClgWorkerOptions worker = {.device = device,
                                   .environment = without_caches         ? caches_off
                                                  : should_pin_threads() ? pinned
                                                                         : NULL,
                                   .timeout = options->timeout,
                                   .on_record = on_record,
                                   .data = &batch};

        if (due->len == 0) {
            without_caches++;
            continue;
        }
        clg_worker_run(make_request(due, options->shape), &worker, cancellable, &outcome);
        /* A worker that began nothing would fail the same way for each job. */
        guint blamed = batch.begun == 0 ? due->len : batch.begun;
        for (guint i = batch.finished; outcome.end != CLG_END_CANCELLED && i < blamed; i++)
            fail_job(due->pdata[i], &outcome);
        processor_seconds += batch.processor_seconds;
    }
    return processor_seconds;
}
