/* Times and checks a prepared benchmark. */
#pragma once

#include "worker/bench/bench.h"

/* The seconds of one execution, roughly and unchecked: enough to pick a rung. */
gboolean clg_measure_roughly(ClgBench *bench, const ClgBenchClass *class, double *seconds, GError **error);

/* Warms up, fills `samples` as befits a test of `set`, and checks one more execution. */
gboolean clg_measure(ClgBench *bench, const ClgBenchClass *class, ClgSet set, GArray *samples,
                     GError **error);
