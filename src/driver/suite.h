/* Runs benchmarks in rounds, each round in a fresh worker. */
#pragma once

#include "model/run.h"

typedef struct {
    GPtrArray *runs;   /* the results so far, a private copy for each side; the callee may keep references */
    double fraction;   /* of the whole, from 0 to 1 */
    const char *doing; /* "Round 2: FFT, 1024 points × 2048" */
} ClgSuiteProgress;

/* Called on the caller's thread, between timings. */
typedef void (*ClgSuiteFunc)(const ClgSuiteProgress *progress, gpointer data);

typedef struct {
    GPtrArray *tests; /* ClgTest; NULL for the quick set */
    GArray *sizes;    /* guint64, for each test that takes a size; NULL or empty for the ladder */
    guint64 batch;    /* 0 for the ladder */
    guint rounds;     /* 0 to go on until the figures are confirmed */
    ClgShape shape;
    guint max_work_group; /* 0 for the device's own limit */
    double timeout;       /* 0 for the stages' own deadlines */
    const char *label;
    GPtrArray *earlier;   /* this device's earlier runs, oldest first, whose rungs are reused; or NULL */
    const ClgRun *repeat; /* if set, the same work as this run, in place of tests, sizes and batch */
    ClgSuiteFunc on_progress;
    gpointer data;
} ClgSuiteOptions;

/* Refuses a size or batch that the device cannot take (CLG_ERROR_USAGE), naming the range. */
gboolean clg_suite_check(const ClgDevice *device, const ClgSuiteOptions *options, GError **error);

/* About how many seconds the suite will take on one device. */
double clg_suite_estimate(const ClgSuiteOptions *options);

/* One finished ClgRun for each of `devices` (ClgDevice, live). Two devices alternate round by round on the
 * same work and are marked as a pair. Fails only as clg_suite_check() does: when cancelled, the runs hold
 * what had finished, which may be nothing. */
GPtrArray *clg_suite_run(GPtrArray *devices, const ClgSuiteOptions *options, GCancellable *cancellable,
                         GError **error);
