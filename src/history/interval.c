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
static const double floor_across_runs = 0.025;
/* The sides of a pair are still seconds apart, and their rounds can agree by chance. */
static const double floor_within_pair = 0.015;
/* Now and then a shared host drifts this far, and its rounds agree all the same. */
static const double farthest_drift = 0.055;
/* A run sees a few seconds of what an exposed test shares. Over minutes it wanders this many times as far. */
static const double drift_for_exposure = 4, most_exposure = 0.4;
static const double margin_for_each_doubling = 0.005;
/* A figure that its own rounds do not confirm is the likelier to be luck. */
static const double chance_of_bad_luck = 0.05, chance_if_unconfirmed = 0.001;
static const double cost_of_missing_round = 0.01;
/* With one or two rounds, all of them may well have been disturbed. */
static const double cost_of_too_few = 0.5;

/* How much slower than its fastest round the slowest of five is, however many it has. */
static double scatter_of(const ClgResult *result)
{
    guint rank = result->rounds->len * CLG_MIN_ROUNDS / (CLG_MIN_ROUNDS + 1);
    return clg_result_ranked_round(result, rank) / clg_result_seconds(result) - 1;
}

static double exposure_of(const ClgResult *one, const ClgResult *other)
{
    const ClgTest *test = clg_test_find(one->test);
    return test && test->exposed ? fmin(fmax(scatter_of(one), scatter_of(other)), most_exposure) : 0;
}

gboolean clg_drifts_far(const ClgResult *before, const ClgResult *after)
{
    return exposure_of(before, after) > floor_across_runs;
}

/* The least that `ratio` can be once the machine's drift is taken out. A ratio beyond the floor may itself be
 * such a drift. */
static double less_drift(double ratio, double exposure)
{
    double least = fmax(floor_across_runs, exposure),
           most = fmax(farthest_drift, drift_for_exposure * exposure);
    return ratio / CLAMP(fmax(ratio, 1 / ratio), 1 + least, 1 + most);
}

/* The sides of a pair drift together, but each meets its own scatter, which more rounds even out. */
static double less_scatter(double ratio, double exposure, guint rounds)
{
    return ratio / (1 + fmax(floor_within_pair, exposure * sqrt((double)CLG_MIN_ROUNDS / rounds)));
}

static double cost_of_few_rounds(const ClgResult *result)
{
    guint rounds = MIN(result->rounds->len, CLG_MIN_ROUNDS);
    return rounds < CLG_AGREEING_ROUNDS ? cost_of_too_few : cost_of_missing_round * (CLG_MIN_ROUNDS - rounds);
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

/* The least that the time of `one` over that of `other` can be. A pair has a lower floor, so it rests on the
 * whole spread. A slower clock slows a test in proportion, unless it waits for memory; so the ratio as it was
 * measured always stays within reach. */
static double least_ratio(const ClgResult *one, const ClgResult *other, double handicap,
                          ClgCircumstances circumstances)
{
    double clock = clock_ratio(one, other, circumstances);
    double doubt = clg_result_spread(one) / (circumstances.paired ? 1 : 2);
    double by_fastest = clg_result_seconds(one) / clg_result_seconds(other) / fmax(clock, 1) / (1 + doubt);
    double leading = leading_ratio(one, other) / clock, exposure = exposure_of(one, other);
    double by_leading = circumstances.paired ? less_scatter(leading, exposure, one->rounds->len)
                                             : less_drift(leading, exposure);

    return fmin(by_fastest, by_leading) / (1 + cost_of_few_rounds(one) + handicap);
}

/* The time that `slower` would have met, short of bad luck, had it been another run like `faster`. Rounds
 * beyond its slowest are disturbances that it was spared, and say nothing of its chances. */
static double seconds_within_reach(const ClgResult *slower, const ClgResult *faster)
{
    double slowest = clg_result_ranked_round(slower, slower->rounds->len - 1);
    double chance = clg_result_is_confirmed(faster) ? chance_of_bad_luck : chance_if_unconfirmed;
    double share = 1 - pow(chance, 1.0 / slower->rounds->len);
    guint alike = 0;

    for (guint i = 0; i < faster->rounds->len; i++)
        alike += g_array_index(faster->rounds, double, i) <= slowest;
    return clg_result_ranked_round(faster, (guint)(share * alike));
}

/* Lowers `least`, the least ratio of the two times, where one side seems the slower. Unseen work may have
 * held that side back, and the faster side's figure may be luck that it never had. */
static double doubt_difference(double least, const ClgResult *slower, const ClgResult *faster,
                               ClgHandicap handicap, gboolean paired)
{
    double without_luck = clg_result_seconds(slower) / seconds_within_reach(slower, faster);
    double drift = paired ? 0 : floor_across_runs;

    return fmin(least, without_luck / (1 + drift)) / (1 + clg_handicap_unseen_cost(handicap));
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

ClgInterval clg_interval(const ClgResult *before, const ClgResult *after, ClgCircumstances circumstances,
                         guint count)
{
    double on_before = clg_handicap_cost(before, circumstances.before, circumstances.after);
    double on_after = clg_handicap_cost(after, circumstances.after, circumstances.before);
    ClgInterval interval = {
        .verdict = CLG_CHANGE_INCONCLUSIVE,
        .speedup = clg_result_seconds(before) / clg_result_seconds(after),
        .low = least_ratio(before, after, on_before, circumstances),
        .high = 1 / least_ratio(after, before, on_after, circumstances),
    };

    if (interval.speedup > 1 + CLG_UNCHANGED_BAND)
        interval.low =
            doubt_difference(interval.low, before, after, circumstances.before, circumstances.paired);
    if (interval.speedup < 1 - CLG_UNCHANGED_BAND)
        interval.high =
            1 / doubt_difference(1 / interval.high, after, before, circumstances.after, circumstances.paired);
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
