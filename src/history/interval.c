/* Other work only slows a round, so a result's time is its fastest round. That one may still be too slow, or
 * lucky, which the next fastest show. docs/comparing.md states the method. */
#include "history/interval.h"

#include <math.h>

const ClgName clg_changes[CLG_N_CHANGES] = {
    [CLG_CHANGE_FASTER] = {"faster", N_("faster")},
    [CLG_CHANGE_SLOWER] = {"slower", N_("slower")},
    [CLG_CHANGE_UNCHANGED] = {"unchanged", N_("unchanged")},
    [CLG_CHANGE_INCONCLUSIVE] = {"inconclusive", N_("inconclusive")},
    [CLG_CHANGE_BROKEN] = {"broken", N_("broken")},
    [CLG_CHANGE_FIXED] = {"fixed", N_("fixed")},
    [CLG_CHANGE_NOT_COMPARABLE] = {"not-comparable", N_("not comparable")},
};

enum {
    MOST_LEADING_ROUNDS = 5
};

/* What a reboot or a warmer room changes, which no round within a run can see. */
static const double floor_across_runs = 0.028;
/* Now and then a shared host drifts this far, and its rounds agree all the same. */
static const double farthest_drift = 0.053;
static const double margin_for_each_doubling = 0.005;
static const double chance_of_bad_luck = 0.05;
/* Processors that share no cache slow most tests. But each then has its own path to memory. */
static const double cost_of_distance = 0.25, memory_gain_of_distance = 1.25;
/* Two busy programs for each of our threads. */
static const double cost_of_crowd = 2;
/* Even on a restless host, the fastest round loses only this share of what the usual one does. */
static const double cost_of_unrest = 0.25;
/* A clock that sags under some tests only shows a host under load, which costs more than the clock does. */
static const double harmless_unevenness = 0.015, cost_of_unevenness = 4, most_cost_of_unevenness = 0.2;
static const double cost_of_missing_round = 0.01;
/* With one or two rounds, all of them may well have been disturbed. */
static const double cost_of_too_few = 0.5;

/* The least that `ratio` can be once the machine's drift is taken out. A ratio beyond the floor may itself be
 * such a drift. */
static double less_drift(double ratio, gboolean paired)
{
    double apart = fmax(ratio, 1 / ratio);
    return paired ? ratio : ratio / CLAMP(apart, 1 + floor_across_runs, 1 + farthest_drift);
}

static double cost_of_few_rounds(const ClgResult *result)
{
    guint rounds = MIN(result->rounds->len, CLG_MIN_ROUNDS);
    return rounds < CLG_AGREEING_ROUNDS ? cost_of_too_few : cost_of_missing_round * (CLG_MIN_ROUNDS - rounds);
}

/* The share by which a result may be slower than the other for no fault of its driver. */
static double cost_of_handicap(const ClgResult *result, ClgHandicap own, ClgHandicap other)
{
    const ClgTest *test = clg_test_find(result->test);
    gboolean of_memory = test && test->size_kind == CLG_SIZE_BYTES;

    return (own.distant ? cost_of_distance : 0) + (other.distant && of_memory ? memory_gain_of_distance : 0) +
           (own.crowded ? cost_of_crowd : 0);
}

/* How many times as slow the processor's clock was for `one` as for `other`; 1 where that does not count. */
static double clock_ratio(const ClgResult *one, const ClgResult *other, ClgCircumstances circumstances)
{
    return circumstances.one_clock ? clg_pace_ratio(one->pace, other->pace) : 1;
}

/* The time of `one` over that of `other`, unmoved by a lucky or a disturbed round. Their fastest rounds are
 * set against each other rank by rank, since the two have had the same chances of luck. */
static double leading_ratio(const ClgResult *one, const ClgResult *other)
{
    guint count =
        CLAMP(MIN(one->rounds->len, other->rounds->len) / 2, CLG_AGREEING_ROUNDS, MOST_LEADING_ROUNDS);
    double ratios[MOST_LEADING_ROUNDS];

    for (guint rank = 0; rank < count; rank++)
        ratios[rank] = clg_result_ranked_round(one, rank) / clg_result_ranked_round(other, rank);
    return clg_median(ratios, count);
}

/* The least that the time of `one` over that of `other` can be. A pair has no floor, so it rests on the
 * whole spread. A slower clock slows a test in proportion, unless it waits for memory; so the ratio as it was
 * measured always stays within reach. */
static double least_ratio(const ClgResult *one, const ClgResult *other, double handicap,
                          ClgCircumstances circumstances)
{
    double clock = clock_ratio(one, other, circumstances);
    double doubt = clg_result_spread(one) / (circumstances.paired ? 1 : 2);
    double by_fastest = clg_result_seconds(one) / clg_result_seconds(other) / fmax(clock, 1) / (1 + doubt);
    double by_leading = less_drift(leading_ratio(one, other) / clock, circumstances.paired);

    return fmin(by_fastest, by_leading) / (1 + cost_of_few_rounds(one) + handicap);
}

/* The time that another run of `result` would reach in so many `rounds`, short of bad luck. */
static double seconds_within_reach(const ClgResult *result, guint rounds)
{
    double share = 1 - pow(chance_of_bad_luck, 1.0 / rounds);
    return clg_result_ranked_round(result, (guint)(share * result->rounds->len));
}

/* Lowers `least`, the least ratio of the two times, where one side seems the slower. That side is doubted if
 * its run was restless. The faster side's figure may be luck that the other never had: if few of its rounds
 * came near it, and more so if they do not confirm it. */
static double doubt_difference(double least, const ClgResult *slower, const ClgResult *faster, double unrest,
                               gboolean paired)
{
    double seconds = clg_result_seconds(slower), drift = paired ? 0 : floor_across_runs;

    least = fmin(least, seconds / seconds_within_reach(faster, slower->rounds->len) / (1 + drift));
    if (!clg_result_is_confirmed(faster))
        least = fmin(least, less_drift(seconds / clg_result_usual_seconds(faster), paired));
    return least / (1 + unrest);
}

/* What the slower side must be slower by beyond the interval. The more results a comparison has, the more
 * chances one has to mislead, and the less its rounds agree, the likelier it is this one. */
static double allowance(const ClgResult *slower, guint count, gboolean paired)
{
    return log2(MAX(count, 1)) * fmax(clg_result_spread(slower) / 2, paired ? 0 : margin_for_each_doubling);
}

static ClgChange judge(const ClgInterval *interval, const ClgResult *before, const ClgResult *after,
                       guint count, gboolean paired)
{
    if (interval->low >= 1 - CLG_UNCHANGED_BAND && interval->high <= 1 + CLG_UNCHANGED_BAND)
        return CLG_CHANGE_UNCHANGED;
    if (interval->low > 1 + allowance(before, count, paired) && interval->speedup > 1 + CLG_UNCHANGED_BAND)
        return CLG_CHANGE_FASTER;
    if (interval->high < 1 / (1 + allowance(after, count, paired)) &&
        interval->speedup < 1 - CLG_UNCHANGED_BAND)
        return CLG_CHANGE_SLOWER;
    return CLG_CHANGE_INCONCLUSIVE;
}

static gboolean on_one_machine(const ClgRun *run, const ClgRun *other)
{
    return g_strcmp0(run->identity.machine, other->identity.machine) == 0;
}

/* Its pace against that of the same work in `other`, or 0. Only the quick set takes enough rounds for one
 * test's pace to count by itself. */
static double pace_against(const ClgResult *result, const ClgRun *other)
{
    const ClgTest *test = clg_test_find(result->test);

    if (!test || test->set != CLG_SET_QUICK || result->pace <= 0)
        return 0;
    CLG_EACH (const ClgResult, counterpart, other->results)
        if (counterpart->size == result->size && counterpart->pace > 0 &&
            g_str_equal(counterpart->test, result->test))
            return clg_pace_ratio(result->pace, counterpart->pace);
    return 0;
}

/* Against `other`, the clock of `run` lagged this much more under one test than under all of them. */
static double clock_unevenness(const ClgRun *run, const ClgRun *other)
{
    double most = 1, least = G_MAXDOUBLE;

    CLG_EACH (const ClgResult, result, run->results) {
        double ratio = pace_against(result, other);

        most = fmax(most, ratio);
        if (ratio > 0)
            least = fmin(least, fmax(ratio, 1));
    }
    return fmax(most / least - 1, 0);
}

static double cost_of_unseen_work(const ClgRun *run, const ClgRun *other)
{
    double unevenness = on_one_machine(run, other) ? clock_unevenness(run, other) : 0;
    double by_clock = cost_of_unevenness * (unevenness - harmless_unevenness);

    return cost_of_unrest * clg_run_unrest(run) + CLAMP(by_clock, 0, most_cost_of_unevenness);
}

/* A crowd slows both sides of a pair alike. */
static ClgHandicap handicap_of(const ClgRun *run, const ClgRun *other, gboolean paired)
{
    return (ClgHandicap){on_one_machine(run, other) &&
                             clg_yardstick_is_worse(run->yardstick, other->yardstick),
                         run->crowded && !paired, paired ? 0 : cost_of_unseen_work(run, other)};
}

gboolean clg_is_poor_baseline(const ClgRun *run, const ClgRun *after)
{
    return run->throttled || clg_is_handicapped(handicap_of(run, after ? after : run, FALSE));
}

ClgCircumstances clg_circumstances_of(const ClgRun *before, const ClgRun *after)
{
    gboolean paired = g_strcmp0(before->paired, after->id) == 0 || g_strcmp0(after->paired, before->id) == 0;
    return (ClgCircumstances){paired, on_one_machine(before, after) && !paired,
                              handicap_of(before, after, paired), handicap_of(after, before, paired)};
}

double clg_clock_handicap(const ClgResult *result, const ClgResult *other, ClgCircumstances circumstances)
{
    return circumstances.one_clock ? clg_pace_lag(result->pace, other->pace) : 0;
}

ClgInterval clg_interval(const ClgResult *before, const ClgResult *after, ClgCircumstances circumstances,
                         guint count)
{
    double on_before = cost_of_handicap(before, circumstances.before, circumstances.after);
    double on_after = cost_of_handicap(after, circumstances.after, circumstances.before);
    ClgInterval interval = {
        .verdict = CLG_CHANGE_INCONCLUSIVE,
        .speedup = clg_result_seconds(before) / clg_result_seconds(after),
        .low = least_ratio(before, after, on_before, circumstances),
        .high = 1 / least_ratio(after, before, on_after, circumstances),
    };

    if (interval.speedup > 1 + CLG_UNCHANGED_BAND)
        interval.low =
            doubt_difference(interval.low, before, after, circumstances.before.unrest, circumstances.paired);
    if (interval.speedup < 1 - CLG_UNCHANGED_BAND)
        interval.high = 1 / doubt_difference(1 / interval.high, after, before, circumstances.after.unrest,
                                             circumstances.paired);
    if (MIN(before->rounds->len, after->rounds->len) >= CLG_AGREEING_ROUNDS)
        interval.verdict = judge(&interval, before, after, count, circumstances.paired);
    return interval;
}

char *clg_interval_format(const ClgInterval *interval)
{
    if (interval->speedup <= 0)
        return g_strdup("");
    if (interval->low <= 0)
        return g_strdup_printf("%.2f×", interval->speedup);
    return g_strdup_printf("%.2f× (%.2f–%.2f)", interval->speedup, interval->low, interval->high);
}
