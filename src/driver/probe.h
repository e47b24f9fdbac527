/* Asks drivers what they offer, each in a worker of its own and all side by side. */
#pragma once

#include "model/inventory.h"
#include "model/result.h"

/* Called on the caller's thread each time a driver has answered while others are pending. It may keep a
 * reference to `so_far`. */
typedef void (*ClgProbeFunc)(ClgInventory *so_far, gpointer data);

typedef struct {
    const char *driver;             /* a library or .icd file to use alone; NULL for those registered */
    const char *const *environment; /* changes to the workers' environment, as in ClgWorkerOptions */
    double timeout;                 /* 0 for the stages' own deadlines */
    gboolean brief;                 /* only names, versions and identity */
    ClgProbeFunc on_progress;
    gpointer data;
} ClgProbeOptions;

/* Fails only if `options->driver` cannot be read, or when cancelled: a broken driver is part of the answer.
 */
ClgInventory *clg_probe(const ClgProbeOptions *options, GCancellable *cancellable, GError **error);

/* What any other program gets: one worker, the system's loader, no isolation. The inventory has one stand-in
 * driver that holds every platform; its condition "loader-path" is the loader's real path. */
ClgInventory *clg_probe_unisolated(const ClgProbeOptions *options, GCancellable *cancellable);

/* Builds, runs and checks a small kernel. The result has no rounds; its message and log say what went wrong,
 * and `stage` (optional) where. */
ClgResult *clg_trial(const ClgDevice *device, const char *const *environment, double timeout, ClgStage *stage,
                     GCancellable *cancellable);
