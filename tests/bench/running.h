/* Runs benchmarks on a real driver, for tests. */
#pragma once

#include "driver/suite.h"
#include "support.h"

/* As `rounds`: what a user gets by default. */
#define UNTIL_CONFIRMED G_MAXUINT

/* One round of `tests` on the first device of `driver`, unless `options` ask for more. `size` may be 0. */
ClgRun *run_tests(const char *driver, const char *tests, guint64 size, ClgSuiteOptions options);

/* The first result, which the run owns. */
ClgResult *first_result(const ClgRun *run);
/* Each result is ok or unsupported, and one at least is ok. */
void assert_passed(const ClgRun *run);
