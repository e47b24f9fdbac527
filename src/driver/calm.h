/* Holds a round on a CPU device back while the processors are further apart than they can be. */
#pragma once

#include "model/run.h"

typedef struct {
    double expected; /* the yardstick to wait for */
    double patience; /* seconds, for the whole run */
    double waited;
} ClgCalm;

/* `earlier` holds the device's earlier runs, oldest first, or is NULL. */
ClgCalm clg_calm_expect(const GPtrArray *earlier);

/* Measures `yardstick`. If it is worse than expected and patience is left, spends a moment on drawing the
 * processors together and gives TRUE: the caller then asks again. */
gboolean clg_calm_wait(ClgCalm *calm, double *yardstick);
