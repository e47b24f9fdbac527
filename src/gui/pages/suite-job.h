/* What the Benchmarks page has done on a worker thread. Each function is the `work` of a ClgJob. */
#pragma once

#include "gui/state.h"
#include "gui/task.h"
#include "history/record.h"

/* It holds a reference to all that it names, so the window may probe again meanwhile. */
typedef struct {
    ClgMachine *machine;
    GPtrArray *devices;
    ClgHistory *history;     /* or NULL */
    gboolean alternate;      /* the two devices take turns, as under `ab` */
    ClgSuiteOptions options; /* the order owns its tests, sizes, label and repeat */
} ClgSuiteOrder;

/* For the selected devices. */
ClgSuiteOrder *clg_suite_order_new(ClgState *state);
void clg_suite_order_free(ClgSuiteOrder *order);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgSuiteOrder, clg_suite_order_free)
/* Narrows the order to the work of `run`, on the device that made it. */
void clg_suite_order_repeat(ClgSuiteOrder *order, const ClgRun *run);

/* Gives a ClgRecording, and reports each ClgSuiteProgress. */
gpointer clg_suite_order_run(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error);
/* Gives an array of each device's latest run under its present driver, whole. */
gpointer clg_suite_order_load_latest(ClgTask *task, gpointer input, GCancellable *cancellable,
                                     GError **error);

ClgSuiteProgress *clg_suite_progress_copy(const ClgSuiteProgress *progress);
void clg_suite_progress_free(ClgSuiteProgress *progress);
