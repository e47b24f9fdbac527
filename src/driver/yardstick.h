/* How far apart this machine's processors are right now. The host of a virtual machine moves them, for many
 * seconds at a time, to cores that share no cache. That slows every round of a CPU device's run alike, by a
 * tenth or so, which the rounds themselves cannot show. */
#pragma once

#include "model/run.h"

/* The seconds that a cache line takes from the first processor to the last; 0 if that cannot be measured. */
double clg_yardstick_measure(void);

/* Makes those two processors wake each other in turn for `seconds`. A host's scheduler answers that by moving
 * them under one cache, where idle processors stay apart. */
void clg_yardstick_draw_together(double seconds);
