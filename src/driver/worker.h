/* Runs one request in a fresh worker process and outlives whatever its driver does. */
#pragma once

#include "model/inventory.h"
#include "model/result.h"

typedef enum {
    CLG_END_DONE,
    CLG_END_FAILED,    /* it could not start, or reported an error */
    CLG_END_NO_LOADER, /* it could not start for want of libOpenCL.so.1 */
    CLG_END_CRASHED,
    CLG_END_HUNG,
    CLG_END_CANCELLED,
} ClgEnd;

typedef struct {
    ClgEnd end;
    ClgStage stage; /* the last that it entered */
    int signal;     /* that killed it, or 0 */
    char *message;  /* unless done: a sentence with the driver, the stage and the signal or cause */
    char *output;   /* its standard output, as valid UTF-8 */
    char *chatter;  /* its standard error, as valid UTF-8 and redacted */
    gboolean output_cut;
} ClgOutcome;

void clg_outcome_clear(ClgOutcome *outcome);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClgOutcome, clg_outcome_clear)
/* Everything that the driver printed, redacted; NULL for nothing. */
char *clg_outcome_get_printed(const ClgOutcome *outcome);
/* Appends the same to `log`, which may hold NULL. */
void clg_outcome_add_to_log(const ClgOutcome *outcome, char **log);
/* What an outcome means for the test that was running. */
ClgStatus clg_outcome_to_status(const ClgOutcome *outcome);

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
