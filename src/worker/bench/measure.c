#include "worker/bench/measure.h"

#include "worker/bench/pace.h"
#include "worker/bench/sampling.h"

enum {
    ROUGH_SAMPLES = 3,
    KEPT_SAMPLES = 31
};

/* In seconds. */
static const double min_warm_up = 0.015, max_warm_up = 0.1;
/* An execution this long is steady by itself, and renews the launch stage's deadline. */
static const double long_execution = 0.25;
static const double settled = 0.97;

static gboolean time_execution(ClgBench *bench, const ClgBenchClass *class, double *seconds, GError **error)
{
    double start = clg_now();

    if (!class->execute(bench, error) || !clg_session_finish(bench->session, error))
        return FALSE;
    *seconds = clg_now() - start;
    if (*seconds > long_execution)
        clg_enter(CLG_STAGE_LAUNCH);
    return TRUE;
}

/* Some drivers finish compiling a kernel at its first launch, and a plan may have a dozen kernels. */
static gboolean execute_first(ClgBench *bench, const ClgBenchClass *class, double *seconds, GError **error)
{
    clg_enter(CLG_STAGE_LAUNCH);
    bench->stepwise = TRUE;
    gboolean executed = time_execution(bench, class, seconds, error);
    bench->stepwise = FALSE;
    return executed;
}

gboolean clg_measure_roughly(ClgBench *bench, const ClgBenchClass *class, double *seconds, GError **error)
{
    double another;

    if (!execute_first(bench, class, seconds, error))
        return FALSE;
    for (int i = 0; i < ROUGH_SAMPLES && (i == 0 || *seconds < long_execution); i++) {
        if (!time_execution(bench, class, &another, error))
            return FALSE;
        *seconds = MIN(*seconds, another);
    }
    return TRUE;
}

static gboolean warm_up(ClgBench *bench, const ClgBenchClass *class, GError **error)
{
    double previous, latest, start = clg_now();

    if (!execute_first(bench, class, &latest, error))
        return FALSE;
    for (previous = G_MAXDOUBLE;
         !class->slow && clg_now() - start < (latest < settled * previous ? max_warm_up : min_warm_up);) {
        previous = latest;
        if (!time_execution(bench, class, &latest, error))
            return FALSE;
    }
    return TRUE;
}

static void thin_evenly(GArray *samples)
{
    if (samples->len <= KEPT_SAMPLES)
        return;
    for (guint i = 0; i < KEPT_SAMPLES; i++)
        g_array_index(samples, double, i) =
            g_array_index(samples, double, (gsize)i * samples->len / KEPT_SAMPLES);
    g_array_set_size(samples, KEPT_SAMPLES);
}

typedef struct {
    ClgBench *bench;
    const ClgBenchClass *class;
} Subject;

static gboolean execute_subject(gpointer data, double *seconds, GError **error)
{
    const Subject *subject = data;
    return time_execution(subject->bench, subject->class, seconds, error);
}

static void note_pace(gpointer data)
{
    ClgBench *bench = ((Subject *)data)->bench;
    bench->pace = bench->limits.is_processor ? clg_pace_measure() : 0;
}

gboolean clg_measure(ClgBench *bench, const ClgBenchClass *class, ClgSet set, GArray *samples, GError **error)
{
    const ClgSampler sampler = {execute_subject, note_pace, &(Subject){bench, class}};
    double seconds;

    if (!warm_up(bench, class, error))
        return FALSE;
    /* The full set has no time for the search, and the fastest stretch of bare launches is a fluke. */
    if (!class->slow &&
        !(set == CLG_SET_QUICK ? clg_sample_fastest_stretch : clg_sample_plainly)(&sampler, samples, error))
        return FALSE;
    thin_evenly(samples);

    clg_enter(CLG_STAGE_CHECK);
    if (!class->poison(bench, error))
        return FALSE;
    clg_enter(CLG_STAGE_LAUNCH);
    if (!time_execution(bench, class, &seconds, error))
        return FALSE;
    if (class->slow)
        g_array_append_val(samples, seconds);
    clg_enter(CLG_STAGE_CHECK);
    return class->check(bench, error);
}
