#include "driver/suite.h"

#include "driver/calm.h"
#include "driver/crowd.h"
#include "driver/jobs.h"
#include "driver/stopping.h"
#include "driver/system.h"
#include "driver/yardstick.h"

#include <math.h>

enum {
    USUAL_ROUNDS = 6
};

/* What a round costs, whatever the device: the ladder sees to that. */
static const double worker_seconds = 0.6, job_seconds = 0.15;

typedef struct {
    const ClgDevice *device;
    ClgRun *run; /* without results until the end */
    GArray *jobs;
    guint quiet_rounds; /* with no crowd */
} Side;

typedef struct {
    const ClgSuiteOptions *options;
    Side *sides;
    guint count;
    guint round; /* from 0 */
    guint begun;
    double fraction;
    gint64 start;
    double first_round; /* seconds, once it has ended */
    ClgCalm calm;       /* what it waits does not count as elapsed */
} Suite;

double clg_suite_estimate(const ClgSuiteOptions *options)
{
    g_autoptr(GPtrArray) jobs = clg_jobs_list(options);
    return (options->rounds ? options->rounds : USUAL_ROUNDS) * (worker_seconds + job_seconds * jobs->len);
}

static ClgJob *job_at(const Side *side, guint index)
{
    return &g_array_index(side->jobs, ClgJob, index);
}

static void job_clear(gpointer data)
{
    clg_result_free(((ClgJob *)data)->result);
    g_array_unref(((ClgJob *)data)->climates);
}

static void side_init(Side *side, const ClgDevice *device, const ClgSuiteOptions *options)
{
    g_autoptr(GPtrArray) results = clg_jobs_list(options);
    g_autoptr(GString) id = g_string_new(NULL);
    g_autofree char *uuid = g_uuid_string_random();
    ClgRun *run = clg_run_new();

    *side = (Side){device, run, g_array_new(FALSE, FALSE, sizeof(ClgJob))};
    g_array_set_clear_func(side->jobs, job_clear);
    CLG_EACH (const ClgResult, result, results) {
        ClgJob job = {clg_result_copy(result), options->max_work_group,
                      .usual_pace = clg_calm_usual_pace(options->earlier, result->test),
                      .usually_calm = clg_calm_is_usual(options->earlier, result->test),
                      .climates = g_array_new(FALSE, FALSE, sizeof(ClgClimate))};
        g_array_append_val(side->jobs, job);
    }

    g_string_replace(g_string_append(id, uuid), "-", "", 0);
    run->id = g_strdup(id->str);
    run->created = g_get_real_time();
    clg_run_set_label(run, options->label);
    run->inventory = clg_inventory_new_for_device(device);
    clg_system_identify(device, &run->identity);
    clg_system_read_conditions(run->inventory->conditions);
    clg_values_set_string(run->inventory->conditions, "loader", device->platform->driver->loader);
}

static double elapsed(const Suite *suite)
{
    return (double)(g_get_monotonic_time() - suite->start) / G_USEC_PER_SEC - suite->calm.waited;
}

static gboolean is_on_processor(const Side *side)
{
    return clg_identity_is_processor(&side->run->identity);
}

static ClgStanding standing_of(const Suite *suite)
{
    return (ClgStanding){.counted_rounds = suite->options->rounds,
                         .round = suite->round,
                         .sides = suite->count,
                         .on_processor = is_on_processor(suite->sides),
                         .elapsed = elapsed(suite),
                         .waited = suite->calm.waited,
                         .first_round = suite->first_round};
}

static GPtrArray *snapshot(const Suite *suite)
{
    GPtrArray *runs = clg_run_array_new();

    for (const Side *side = suite->sides; side < suite->sides + suite->count; side++) {
        ClgRun *run = clg_run_copy(side->run);
        run->duration = elapsed(suite) + suite->calm.waited;
        for (guint i = 0; i < side->jobs->len; i++)
            if (job_at(side, i)->answered)
                g_ptr_array_add(run->results, clg_result_copy(job_at(side, i)->result));
        g_ptr_array_add(runs, run);
    }
    return runs;
}

static guint count_due(const Suite *suite, gboolean in_later_rounds)
{
    guint due = 0;

    for (const Side *side = suite->sides; side < suite->sides + suite->count; side++)
        for (guint i = 0; i < side->jobs->len; i++)
            due += in_later_rounds ? job_at(side, i)->result->status == CLG_STATUS_OK : job_at(side, i)->due;
    return due;
}

static void report(const Suite *suite, const char *doing)
{
    if (!suite->options->on_progress)
        return;
    g_autoptr(GPtrArray) runs = snapshot(suite);
    suite->options->on_progress(&(ClgSuiteProgress){runs, suite->fraction, doing}, suite->options->data);
}

static void on_begin(const ClgJob *job, gpointer data)
{
    Suite *suite = data;
    guint planned = suite->options->rounds ? suite->options->rounds : USUAL_ROUNDS;
    guint left = count_due(suite, FALSE) +
                 count_due(suite, TRUE) * (MAX(planned, suite->round + 1) - suite->round - 1);

    double fraction = (double)suite->begun / (suite->begun + left);
    const ClgStanding standing = standing_of(suite);

    if (!suite->options->rounds)
        fraction = fmin(fraction, clg_stopping_maturity(&standing));
    suite->fraction = MAX(suite->fraction, fraction);
    suite->begun++;

    g_autofree char *name = clg_result_format_name(job->result);
    g_autofree char *doing = g_strdup_printf(_("Round %u: %s"), suite->round + 1, name);
    report(suite, doing);
}

/* A test stays in until it is confirmed on every side where it works, so that the sides see the same drift.
 */
static gboolean mark_due(const Suite *suite)
{
    const ClgStanding standing = standing_of(suite);
    gboolean any = FALSE;

    for (guint i = 0; i < suite->sides->jobs->len; i++) {
        gboolean wanted = FALSE;

        for (const Side *side = suite->sides; side < suite->sides + suite->count; side++)
            wanted |= clg_stopping_wants_round(&standing, job_at(side, i), side->run->crowded);
        for (const Side *side = suite->sides; side < suite->sides + suite->count; side++)
            any |= job_at(side, i)->due = wanted && job_at(side, i)->result->status == CLG_STATUS_OK;
    }
    return any;
}

static void share_rungs(const Side *from, const Side *to)
{
    for (guint i = 0; i < from->jobs->len; i++)
        if (clg_result_has_score(job_at(from, i)->result))
            job_at(to, i)->result->rung = job_at(from, i)->result->rung;
}

/* A run's yardstick is that of its least fortunate test. Rounds that the user has counted out are all kept.
 */
static void note_climate(const Suite *suite, const Side *side, double yardstick)
{
    ClgRun *run = side->run;
    guint paced = 0, lagging = 0;

    run->yardstick = suite->options->rounds ? clg_yardstick_best(run->yardstick, yardstick) : 0;
    for (guint i = 0; i < side->jobs->len; i++) {
        ClgJob *job = job_at(side, i);

        clg_calm_note_round(job->result, job->climates, (ClgClimate){yardstick, job->pace});
        if (!suite->options->rounds)
            run->yardstick = fmax(run->yardstick, clg_calm_sift_rounds(job->result, job->climates));
        job->result->pace = clg_calm_pace_reached(job->climates, CLG_AGREEING_ROUNDS);
        paced += job->result->pace > 0 && job->usual_pace > 0;
        lagging += clg_pace_lag(job->result->pace, job->usual_pace) > 0;
    }
    run->throttled = 2 * lagging > paced;
}

static gboolean is_short_of_rounds(const Side *side)
{
    for (guint i = 0; i < side->jobs->len; i++)
        if (job_at(side, i)->due && job_at(side, i)->result->rounds->len < CLG_MIN_ROUNDS)
            return TRUE;
    return FALSE;
}

static void run_round(Suite *suite, Side *side, GCancellable *cancellable)
{
    gboolean on_processor = is_on_processor(side);
    double before = 0;

    suite->calm.needed = !suite->options->rounds && is_short_of_rounds(side) ? side->run->yardstick : 0;
    while (on_processor && !g_cancellable_is_cancelled(cancellable) && clg_calm_wait(&suite->calm, &before))
        report(suite, _("Waiting for the processors to share a cache"));
    ClgCrowdMark start = clg_crowd_mark();
    double own = clg_round_run(side->device, side->jobs, suite->options, on_begin, suite, cancellable);
    ClgCrowdMark end = clg_crowd_mark();

    if (!on_processor || g_cancellable_is_cancelled(cancellable))
        return;
    note_climate(suite, side, fmax(before, clg_yardstick_measure()));
    side->quiet_rounds += !clg_crowd_was_there(&start, &end, own);
    side->run->crowded = side->quiet_rounds < MIN(suite->round + 1, CLG_AGREEING_ROUNDS);
}

static void run_rounds(Suite *suite, GCancellable *cancellable)
{
    for (; !g_cancellable_is_cancelled(cancellable) && mark_due(suite); suite->round++) {
        for (guint i = 0; i < suite->count; i++) {
            /* A B, then B A: neither side always follows the other. */
            Side *side = &suite->sides[suite->round % 2 ? suite->count - 1 - i : i];
            if (suite->round == 0 && i > 0)
                share_rungs(suite->sides, side);
            run_round(suite, side, cancellable);
        }
        if (suite->round == 0)
            suite->first_round = elapsed(suite);
    }
}

GPtrArray *clg_suite_run(GPtrArray *devices, const ClgSuiteOptions *options, GCancellable *cancellable,
                         GError **error)
{
    g_autofree Side *sides = g_new0(Side, devices->len);
    Suite suite = {.options = options,
                   .sides = sides,
                   .count = devices->len,
                   .start = g_get_monotonic_time(),
                   .calm = clg_calm_expect(options->earlier, !options->rounds)};

    g_return_val_if_fail(devices->len == 1 || devices->len == 2, NULL);
    for (guint i = 0; i < devices->len; i++)
        if (!clg_suite_check(devices->pdata[i], options, error))
            return NULL;
    for (guint i = 0; i < devices->len; i++)
        side_init(&sides[i], devices->pdata[i], options);
    run_rounds(&suite, cancellable);

    for (guint i = 0; i < devices->len; i++) {
        sides[i].run->cancelled = g_cancellable_is_cancelled(cancellable);
        sides[i].run->paired = devices->len == 2 ? g_strdup(sides[1 - i].run->id) : NULL;
    }
    GPtrArray *runs = snapshot(&suite);
    for (guint i = 0; i < devices->len; i++) {
        clg_run_unref(sides[i].run);
        g_array_unref(sides[i].jobs);
    }
    return runs;
}
