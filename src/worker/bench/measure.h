/* Times and checks a prepared benchmark. */
#pragma once

#include "worker/bench/bench.h"

/* The seconds of one execution, roughly and unchecked: enough to pick a rung. */
gboolean clg_measure_roughly(ClgBench *bench, const ClgBenchClass *class, double *seconds, GError **error);

/* Warms up, appends the seconds of executions to `samples`, and checks one more execution. */
gboolean clg_measure(ClgBench *bench, const ClgBenchClass *class, GArray *samples, GError **error);
