/* Running the suite and keeping what it gave: `bench`, `ab` and the window's Run. */
#pragma once

#include "driver/suite.h"
#include "history/compare.h"

typedef struct {
    GPtrArray *runs;           /* whole, saved or not; one that was cancelled before any result is left out */
    GError *save_error;        /* why a run could not be saved (its `file` is NULL), or NULL */
    ClgComparison *comparison; /* after `ab`, or a run with `options->repeat`; else NULL */
} ClgRecording;

void clg_recording_free(ClgRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgRecording, clg_recording_free)

/* Runs the suite on each of `devices` (ClgDevice, live) in turn, on the rungs of its earlier runs, and saves
 * each run as it ends; `options->earlier` is ignored, and `known` is as for clg_store_reload(). Progress
 * covers all the devices, and its `runs` begin with those that have ended. Fails only as clg_suite_check()
 * does, before anything runs. */
ClgRecording *clg_recording_run(GPtrArray *devices, const ClgSuiteOptions *options, const ClgHistory *known,
                                gboolean save, GCancellable *cancellable, GError **error);

/* The same for two devices in alternating rounds; `a` is BEFORE. */
ClgRecording *clg_recording_run_ab(const ClgDevice *a, const ClgDevice *b, const ClgSuiteOptions *options,
                                   const ClgHistory *known, gboolean save, GCancellable *cancellable,
                                   GError **error);

/* Saves the runs that are not yet saved in another folder, from which they can be imported. */
gboolean clg_recording_save_in(ClgRecording *recording, const char *folder, GError **error);

/* The borrowed devices of other drivers that serve the same hardware as `device`; often none. */
GPtrArray *clg_ab_find_partners(const ClgInventory *inventory, const ClgDevice *device);

/* The hardware that both `a` and `b` (each the probe of one driver) serve, as two borrowed devices. `text`
 * is that of --device, or NULL. Fails with CLG_ERROR_NO_DEVICE. */
GPtrArray *clg_ab_choose(const ClgInventory *a, const ClgInventory *b, const char *text, GError **error);
