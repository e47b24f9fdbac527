/* Keeps a CPU device's rounds to the moments when its processors are as close together as they can be, and
 * run at their usual clock. */
#pragma once

#include "model/run.h"

typedef struct {
    double expected; /* the yardstick to wait for */
    double patience; /* seconds, for the whole run */
    double waited;
    double needed; /* the yardstick of the rounds so far, while they are too few; else 0 */
} ClgCalm;

/* `earlier` holds the device's earlier runs, oldest first, or is NULL. Where they tell nothing, only a
 * `hopeful` run waits. */
ClgCalm clg_calm_expect(const GPtrArray *earlier, gboolean hopeful);

gboolean clg_calm_is_worth_a_wait(const ClgCalm *calm, double yardstick);
/* Measures `yardstick`. If it is worth a wait, spends a moment on drawing the processors together and gives
 * TRUE: the caller then asks again. */
gboolean clg_calm_wait(ClgCalm *calm, double *yardstick);

/* What the processors were like during one round; 0 is not known. */
typedef struct {
    double yardstick;
    double pace;
} ClgClimate;

/* Adds the `climate` of the round just ended to `climates`, unless the test of `result` sat that round out.
 */
void clg_calm_note_round(const ClgResult *result, GArray *climates, ClgClimate climate);
/* Drops the rounds of `result` whose processors lay further apart than in its best, and their `climates`:
 * they measured another machine. Gives that best. */
double clg_calm_sift_rounds(ClgResult *result, GArray *climates);

/* The pace that `rounds` of these rounds reached, or all of fewer; 0 if it is not known. */
double clg_calm_pace_reached(const GArray *climates, guint rounds);
/* The middle pace of `test` in the latest of `earlier`; 0 if they have none. Tests draw different power. */
double clg_calm_usual_pace(const GPtrArray *earlier, const char *test);
/* Whether most results of `test` in the latest of `earlier` had no unrest, so that waiting for that can pay.
 */
gboolean clg_calm_is_usual(const GPtrArray *earlier, const char *test);
