/* Keeps a CPU device's rounds to the moments when its processors are as close together as they can be. */
#pragma once

#include "model/run.h"

typedef struct {
    double expected; /* the yardstick to wait for */
    double patience; /* seconds, for the whole run */
    double waited;
} ClgCalm;

/* `earlier` holds the device's earlier runs, oldest first, or is NULL. Where they tell nothing, only a
 * `hopeful` run waits. */
ClgCalm clg_calm_expect(const GPtrArray *earlier, gboolean hopeful);

/* Measures `yardstick`. If it is worse than expected and patience is left, spends a moment on drawing the
 * processors together and gives TRUE: the caller then asks again. */
gboolean clg_calm_wait(ClgCalm *calm, double *yardstick);

/* Notes `yardstick` for the round that `result` has just gained, if it has, in `yardsticks` (double, one for
 * each round). Then drops the rounds whose processors lay further apart than in its best: they measured
 * another machine. Gives that best. */
double clg_calm_sift_rounds(ClgResult *result, GArray *yardsticks, double yardstick);
