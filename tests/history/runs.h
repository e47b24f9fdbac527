/* Made-up runs and a store to keep them in, for the tests of this folder. */
#pragma once

#include "history/store.h"
#include "support.h"

/* Replaces a string that a run owns. */
void set_text(char **field, const char *text);
ClgResult *result_of(const ClgRun *run, guint index);
/* Replaces the rounds of `result` by rounds of one sample each. */
void set_rounds(ClgResult *result, const double *seconds, guint count);

/* Appends a new clg_test_run() to `runs`, and lends it. */
ClgRun *add_run(GPtrArray *runs, const char *device, const char *driver_version, double seconds);

void empty_store(void);
void save_all(GPtrArray *runs);
char *text_of_run(const ClgRun *run);
void assert_holds(const char *text, const char *part);
