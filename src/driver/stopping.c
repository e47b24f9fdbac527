/* A test takes another round for one of three reasons, each with its own limit. */
#include "driver/stopping.h"

#include "driver/calm.h"

#include <math.h>

enum {
    MAX_ROUNDS = 15,
    MAX_EARLY_ROUNDS = 20,  /* while it is too soon for a test to drop out */
    MAX_PATIENT_ROUNDS = 40 /* on a processor, to outlast a bad spell; a GPU would only collect flukes */
};

/* Another program can slow several rounds alike, so no test drops out this soon after the first round, which
 * a new driver spends on compiling. */
static const double least_seconds = 5.5;
/* A processor also drifts with its neighbours' work, so it is watched this much longer, less what it waited.
 */
static const double processor_extra_seconds = 2.2;
/* Some figures never settle. Past this, for each side, only the quick set takes extra rounds, and few. */
static const double patient_seconds = 18;
/* A restless spell can last minutes. It is waited out for this long, on a machine that is usually calm. */
static const double hopeful_seconds = 60;

double clg_stopping_maturity(const ClgStanding *standing)
{
    double extra = standing->on_processor ? fmax(0, processor_extra_seconds - standing->waited) : 0;
    double first_round = standing->round ? standing->first_round : standing->elapsed;

    return standing->elapsed / (first_round + least_seconds + extra);
}

static gboolean is_quick(const ClgJob *job)
{
    return clg_test_find(job->result->test)->set == CLG_SET_QUICK;
}

static gboolean is_too_soon(const ClgStanding *standing)
{
    return clg_stopping_maturity(standing) < 1 && standing->round < MAX_EARLY_ROUNDS;
}

/* A device's first run has only its own best round to go by. */
static gboolean awaits_clock(const ClgJob *job)
{
    double expected = job->usual_pace > 0 ? job->usual_pace : clg_calm_pace_reached(job->climates, 1);
    return clg_pace_lag(job->result->pace, expected) > 0;
}

static gboolean awaits_confirmation(const ClgStanding *standing, const ClgJob *job, gboolean crowded)
{
    gboolean patient = standing->elapsed < patient_seconds * standing->sides;
    gboolean has_time = patient || is_quick(job) || job->result->rounds->len < CLG_MIN_ROUNDS;
    guint most_rounds = patient && standing->on_processor ? MAX_PATIENT_ROUNDS : MAX_ROUNDS;

    return has_time && standing->round < most_rounds &&
           (crowded || awaits_clock(job) || !clg_result_is_confirmed(job->result));
}

/* The sides of a pair share their unrest, and a crowd is the user's to send away. */
static gboolean awaits_rest(const ClgStanding *standing, const ClgJob *job, gboolean crowded)
{
    return standing->sides == 1 && standing->on_processor && !crowded && is_quick(job) &&
           standing->elapsed < (job->usually_calm ? hopeful_seconds : patient_seconds) &&
           clg_result_unrest(job->result) > 0;
}

gboolean clg_stopping_wants_round(const ClgStanding *standing, const ClgJob *job, gboolean crowded)
{
    if (job->result->status != CLG_STATUS_OK)
        return FALSE;
    if (standing->counted_rounds)
        return standing->round < standing->counted_rounds;
    return is_too_soon(standing) || awaits_confirmation(standing, job, crowded) ||
           awaits_rest(standing, job, crowded);
}
