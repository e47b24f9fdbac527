/* Runs one request in a fresh worker process and outlives whatever its driver does. */
#pragma once

#include "driver/outcome.h"
#include "model/inventory.h"

/* Called on the caller's thread for each record but those that the supervisor itself reads. */
typedef void (*ClgRecordFunc)(GVariant *record, gpointer data);

typedef struct {
    /* The one driver to load. With neither, the loader sees the user's own environment. */
    const char *library;
    const ClgDevice *device;        /* also opens this device, for the requests that need one */
    const char *const *environment; /* "NAME=value" to set, "NAME" to unset; or NULL */
    double timeout;                 /* seconds for each stage; 0 for the stages' own deadlines */
    gsize output_limit;             /* bytes of standard output to keep; 0 for 64 KiB */
    ClgRecordFunc on_record;
    gpointer data;
} ClgWorkerOptions;

/* Blocks until the worker has ended or been killed. Sinks a floating `request`. */
void clg_worker_run(GVariant *request, const ClgWorkerOptions *options, GCancellable *cancellable,
                    ClgOutcome *outcome);
