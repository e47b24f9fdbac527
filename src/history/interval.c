/* Other work only slows a round, so a result's true time is at most its fastest round. How far below that it
 * may lie is judged by how closely the next rounds agree. docs/comparing.md states the method. */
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
    FEWEST_ROUNDS = 3
};

/* What a reboot or a warmer room changes, which no round within a run can see. */
static const double floor_across_runs = 0.02;
static const double cost_of_distance = 0.25;
static const double cost_of_missing_round = 0.01;
/* With one or two rounds, all of them may well have been disturbed. */
static const double margin_of_too_few = 0.5;

/* The share by which the fastest round may still be too slow. */
static double margin(const ClgResult *result, gboolean hampered, gboolean paired)
{
    guint rounds = MIN(result->rounds->len, CLG_MIN_ROUNDS);
    double own = clg_result_spread(result) + cost_of_missing_round * (CLG_MIN_ROUNDS - rounds);

    if (rounds < FEWEST_ROUNDS)
        own = MAX(own, margin_of_too_few);
    return own + (paired ? 0 : floor_across_runs) + (hampered ? cost_of_distance : 0);
}

/* What the slower side must be slower by beyond its margin. The more results a comparison has, the more
 * chances one has to mislead, and the less its rounds agree, the likelier it is this one. */
static double allowance(const ClgResult *slower, guint count)
{
    return clg_result_spread(slower) * log2(MAX(count, 1)) / 2;
}

static ClgChange judge(const ClgInterval *interval, const ClgResult *before, const ClgResult *after,
                       guint count)
{
    if (interval->low >= 1 - CLG_UNCHANGED_BAND && interval->high <= 1 + CLG_UNCHANGED_BAND)
        return CLG_CHANGE_UNCHANGED;
    if (interval->low > 1 + allowance(before, count) && interval->speedup > 1 + CLG_UNCHANGED_BAND)
        return CLG_CHANGE_FASTER;
    if (interval->high < 1 / (1 + allowance(after, count)) && interval->speedup < 1 - CLG_UNCHANGED_BAND)
        return CLG_CHANGE_SLOWER;
    return CLG_CHANGE_INCONCLUSIVE;
}

ClgCircumstances clg_circumstances_of(const ClgRun *before, const ClgRun *after)
{
    gboolean one_machine = g_strcmp0(before->identity.machine, after->identity.machine) == 0;
    return (ClgCircumstances){
        .paired = g_strcmp0(before->paired, after->id) == 0,
        .before_hampered = one_machine && clg_yardstick_is_worse(before->yardstick, after->yardstick),
        .after_hampered = one_machine && clg_yardstick_is_worse(after->yardstick, before->yardstick),
    };
}

ClgInterval clg_interval(const ClgResult *before, const ClgResult *after, ClgCircumstances circumstances,
                         guint count)
{
    double speedup = clg_result_seconds(before) / clg_result_seconds(after);
    ClgInterval interval = {
        .verdict = CLG_CHANGE_INCONCLUSIVE,
        .speedup = speedup,
        .low = speedup / (1 + margin(before, circumstances.before_hampered, circumstances.paired)),
        .high = speedup * (1 + margin(after, circumstances.after_hampered, circumstances.paired)),
    };

    if (MIN(before->rounds->len, after->rounds->len) >= FEWEST_ROUNDS)
        interval.verdict = judge(&interval, before, after, count);
    return interval;
}
