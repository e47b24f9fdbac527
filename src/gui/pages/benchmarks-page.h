/* The Benchmarks page. It follows the state's selection, and answers its "run-requested" and
 * "cancel-requested"; after a repeated run or an alternating one it asks for the comparison. */
#pragma once

#include "gui/state.h"

#define CLG_TYPE_BENCHMARKS_PAGE clg_benchmarks_page_get_type()
G_DECLARE_FINAL_TYPE(ClgBenchmarksPage, clg_benchmarks_page, CLG, BENCHMARKS_PAGE, GtkBox)

GtkWidget *clg_benchmarks_page_new(ClgState *state);

/* Shows the panel for the user's own kernel, ready to run this .cl file. */
void clg_benchmarks_page_open_kernel(ClgBenchmarksPage *self, const char *path);

/* A new array of the whole runs whose results are on show, saved or not; it may be empty. */
GPtrArray *clg_benchmarks_page_list_runs(ClgBenchmarksPage *self);
