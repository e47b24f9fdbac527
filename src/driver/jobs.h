/* Turns what the user asked for into the results that a run will fill. */
#pragma once

#include "driver/suite.h"

/* A ClgResult without rounds for each job. Where the ladder decides the work, its size or batch is 0, and its
 * rung is that of an earlier run, or 0. */
GPtrArray *clg_jobs_list(const ClgSuiteOptions *options);
