#include "driver/jobs.h"

/* Kernels index with 32 bits. */
static const guint64 max_amount = 1U << 31, max_length = 1U << 24;

static guint find_earlier_rung(const ClgResult *job, const ClgTest *test, const GPtrArray *earlier)
{
    for (guint i = earlier ? earlier->len : 0; i-- > 0;) {
        const GPtrArray *results = ((const ClgRun *)earlier->pdata[i])->results;
        CLG_EACH (const ClgResult, result, results)
            if (g_str_equal(result->test, job->test) && result->revision == job->revision &&
                (job->size == 0 || job->size == result->size) && clg_result_has_score(result) &&
                result->rung > 0 && result->rung <= CLG_MAX_RUNGS && test->ladder[result->rung - 1])
                return result->rung;
    }
    return 0;
}

static void add_job(GPtrArray *jobs, const ClgTest *test, guint64 size, guint64 batch,
                    const ClgSuiteOptions *options)
{
    CLG_EACH (const ClgResult, other, jobs)
        if (g_str_equal(other->test, test->name) && other->size == size && other->batch == batch)
            return;

    ClgResult *job = clg_result_new(test->name);
    job->size = size;
    job->batch = batch;
    if (clg_test_needs_rung(test, size, batch))
        job->rung = find_earlier_rung(job, test, options->earlier);
    g_ptr_array_add(jobs, job);
}

static gboolean takes_size(const ClgTest *test)
{
    return test->size_kind == CLG_SIZE_KEYS || test->size_kind == CLG_SIZE_LENGTH;
}

static void add_test(GPtrArray *jobs, const ClgTest *test, const ClgSuiteOptions *options)
{
    guint64 batch = test->size_kind == CLG_SIZE_LENGTH ? options->batch : 0;

    if (takes_size(test) && options->sizes && options->sizes->len)
        for (guint i = 0; i < options->sizes->len; i++)
            add_job(jobs, test, g_array_index(options->sizes, guint64, i), batch, options);
    else if (test->size_kind == CLG_SIZE_LENGTH)
        for (const guint64 *length = test->lengths; *length; length++)
            add_job(jobs, test, *length, batch, options);
    else
        add_job(jobs, test, 0, 0, options);
}

static void add_repeat(GPtrArray *jobs, const ClgResult *result, const ClgSuiteOptions *options)
{
    const ClgTest *test = clg_test_find(result->test);

    if (!test)
        return;
    /* The run may come from a file, so only sizes that a user may choose are taken from it as they are. */
    gboolean chosen = takes_size(test) && result->rung == 0;
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    g_ptr_array_add(earlier, (gpointer)options->repeat);
    add_job(jobs, test, chosen || test->size_kind == CLG_SIZE_LENGTH ? result->size : 0,
            chosen ? result->batch : 0, &(ClgSuiteOptions){.earlier = earlier});
}

static GPtrArray *list_tests(const ClgSuiteOptions *options)
{
    return options->tests ? g_ptr_array_ref(options->tests) : clg_tests_in_set(CLG_SET_QUICK);
}

GPtrArray *clg_jobs_list(const ClgSuiteOptions *options)
{
    GPtrArray *jobs = g_ptr_array_new_with_free_func((GDestroyNotify)clg_result_free);
    g_autoptr(GPtrArray) tests = list_tests(options);

    if (options->repeat)
        for (guint i = 0; i < options->repeat->results->len; i++)
            add_repeat(jobs, options->repeat->results->pdata[i], options);
    else
        for (guint i = 0; i < tests->len; i++)
            add_test(jobs, tests->pdata[i], options);
    return jobs;
}

/* Input and output are a buffer each, and must fit together. */
static guint64 largest_amount(const ClgDevice *device, const ClgTest *test)
{
    guint64 allocation = clg_values_get_number(device->properties, "CL_DEVICE_MAX_MEM_ALLOC_SIZE");
    guint64 memory = clg_values_get_number(device->properties, "CL_DEVICE_GLOBAL_MEM_SIZE");
    guint64 bytes = MIN(allocation ? allocation : G_MAXSSIZE, memory ? memory / 2 : G_MAXSSIZE);

    return CLAMP(MIN(bytes, G_MAXSSIZE) / clg_test_buffer_bytes(test, 1), 2, max_amount);
}

static gboolean check_job(const ClgDevice *device, const ClgResult *job, GError **error)
{
    const ClgTest *test = clg_test_find(job->test);
    const char *name = clg_device_get_name(device);
    unsigned long long size = job->size, batch = job->batch;

    if (!takes_size(test))
        return TRUE;
    unsigned long long most = largest_amount(device, test);
    unsigned long long longest = MIN(max_length, 1ULL << (g_bit_storage(most) - 1));
    if (test->size_kind == CLG_SIZE_KEYS && size > most)
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("%s can sort from 1 to %llu keys, not %llu."), name,
                    most, size);
    else if (test->size_kind == CLG_SIZE_LENGTH && (size < 2 || size > longest || (size & (size - 1))))
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE,
                    _("On %s, an FFT’s length must be a power of two from 2 to %llu, not %llu."), name,
                    longest, size);
    else if (test->size_kind == CLG_SIZE_LENGTH && batch > most / size)
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE,
                    _("On %s, a batch of FFTs of length %llu must be from 1 to %llu, not %llu."), name, size,
                    most / size, batch);
    else
        return TRUE;
    return FALSE;
}

static gboolean check_options_are_used(const ClgSuiteOptions *options, GError **error)
{
    g_autoptr(GPtrArray) tests = list_tests(options);
    guint sizes = options->sizes ? options->sizes->len : 0;
    gboolean sized = FALSE, batched = FALSE, zero = FALSE;

    CLG_EACH (const ClgTest, test, tests) {
        sized |= takes_size(test);
        batched |= test->size_kind == CLG_SIZE_LENGTH;
    }
    for (guint i = 0; i < sizes; i++)
        zero |= g_array_index(options->sizes, guint64, i) == 0;

    const char *problem = zero                         ? _("A size must be at least 1.")
                          : sizes && !sized            ? _("Only the sort and the FFT take a size.")
                          : options->batch && !batched ? _("Only the FFT takes a batch.")
                                                       : NULL;
    if (problem)
        g_set_error_literal(error, CLG_ERROR, CLG_ERROR_USAGE, problem);
    return !problem;
}

gboolean clg_suite_check(const ClgDevice *device, const ClgSuiteOptions *options, GError **error)
{
    g_autoptr(GPtrArray) jobs = clg_jobs_list(options);

    if (!options->repeat && !check_options_are_used(options, error))
        return FALSE;
    for (guint i = 0; i < jobs->len; i++)
        if (!check_job(device, jobs->pdata[i], error))
            return FALSE;
    return TRUE;
}
