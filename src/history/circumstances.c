#include "history/circumstances.h"

#include <math.h>

/* Processors that share no cache slow most tests. But each then has its own path to memory. */
static const double cost_of_distance = 0.25, memory_gain_of_distance = 1.25;
/* Two busy programs for each of our threads. */
static const double cost_of_crowd = 2;
/* Even on a restless host, the fastest round loses only this share of what the usual one does. */
static const double cost_of_unrest = 0.25;
/* The load that makes a clock uneven costs more than the clock does. */
static const double harmless_unevenness = 0.03, cost_of_unevenness = 0.2;

static gboolean on_one_machine(const ClgRun *run, const ClgRun *other)
{
    return g_strcmp0(run->identity.machine, other->identity.machine) == 0;
}

/* Only the quick set takes enough rounds for one test's pace to count by itself. */
static gboolean has_telling_pace(const ClgResult *result)
{
    const ClgTest *test = result ? clg_test_find(result->test) : NULL;
    return test && test->set == CLG_SET_QUICK && result->pace > 0;
}

static gboolean has_uneven_clock(const ClgRun *run, const ClgRun *other)
{
    double most = 0, least = G_MAXDOUBLE;

    CLG_EACH (const ClgResult, result, run->results) {
        const ClgResult *counterpart = has_telling_pace(result) ? clg_run_find_work(other, result) : NULL;

        if (!has_telling_pace(counterpart))
            continue;
        double ratio = fmax(clg_pace_ratio(result->pace, counterpart->pace), 1);
        most = fmax(most, ratio);
        least = fmin(least, ratio);
    }
    return most / least > 1 + harmless_unevenness;
}

/* Other work slows both sides of a pair alike. */
static ClgHandicap handicap_of(const ClgRun *run, const ClgRun *other, gboolean paired)
{
    gboolean one_machine = on_one_machine(run, other);

    return (ClgHandicap){.distant = one_machine && clg_yardstick_is_worse(run->yardstick, other->yardstick),
                         .crowded = !paired && run->crowded,
                         .uneven = !paired && one_machine && has_uneven_clock(run, other),
                         .unrest = paired ? 0 : clg_run_unrest(run)};
}

ClgCircumstances clg_circumstances_of(const ClgRun *before, const ClgRun *after)
{
    gboolean paired = g_strcmp0(before->paired, after->id) == 0 || g_strcmp0(after->paired, before->id) == 0;
    return (ClgCircumstances){paired, on_one_machine(before, after) && !paired,
                              handicap_of(before, after, paired), handicap_of(after, before, paired)};
}

gboolean clg_is_poor_baseline(const ClgRun *run, const ClgRun *after)
{
    return run->throttled || clg_is_handicapped(handicap_of(run, after ? after : run, FALSE));
}

double clg_handicap_cost(const ClgResult *result, ClgHandicap own, ClgHandicap other)
{
    const ClgTest *test = clg_test_find(result->test);
    gboolean of_memory = test && test->size_kind == CLG_SIZE_BYTES;

    return (own.distant ? cost_of_distance : 0) + (other.distant && of_memory ? memory_gain_of_distance : 0) +
           (own.crowded ? cost_of_crowd : 0);
}

double clg_handicap_unseen_cost(ClgHandicap handicap)
{
    return cost_of_unrest * handicap.unrest + (handicap.uneven ? cost_of_unevenness : 0);
}

double clg_clock_handicap(const ClgResult *result, const ClgResult *other, ClgCircumstances circumstances)
{
    return circumstances.one_clock ? clg_pace_lag(result->pace, other->pace) : 0;
}
