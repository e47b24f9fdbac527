/* How far apart this machine's processors are right now. The host of a virtual machine moves them, for many
 * seconds at a time, to cores that share no cache. That slows every round of a CPU device's run alike, by a
 * tenth or so, which the rounds themselves cannot show. */
#pragma once

#include "model/run.h"

/* The seconds that a cache line takes from the first processor to the last; 0 if that cannot be measured. */
double clg_yardstick_measure(void);

/* The best that the latest of `earlier` (ClgRun, or NULL) have seen; 0 if unknown. */
double clg_yardstick_expect(const GPtrArray *earlier);
