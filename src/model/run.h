/* The results of one device under one driver at one time. Once finished, a run does not change, so threads
 * may share it; only `file` and `label` are set afterwards, by the store. */
#pragma once

#include "model/inventory.h"
#include "model/result.h"

/* What recognises a device and its driver across runs. A string that is not known is NULL. */
typedef struct {
    char *machine; /* keyed hash of the machine's id */
    char *uuid;    /* keyed hash of the device's UUID */
    char *pci;     /* "0000:01:00.0" */
    char *type;    /* "gpu", "cpu", "accelerator" or "other" */
    guint32 vendor_id;
    guint ordinal; /* among the devices of its name on its platform, from 0 */
    char *device;
    char *platform;
    char *driver_version;
    char *build_id;
} ClgIdentity;

typedef struct {
    char *id;       /* random: 32 hexadecimal digits */
    gint64 created; /* microseconds since 1970, UTC */
    char *label;    /* or NULL */
    char *file;     /* where it is stored, or NULL */
    char *paired;   /* the id of the run that it alternated with under `ab`, or NULL */
    gboolean cancelled;
    gboolean crowded;   /* see driver/crowd.h: too few of its rounds had the processors to themselves */
    gboolean throttled; /* most tests stayed behind their usual pace */
    double duration;    /* seconds that the whole run took */
    double yardstick;   /* see driver/yardstick.h: 0 unless the device is a processor */
    ClgIdentity identity;
    GPtrArray *results;
    /* Its one device, with capabilities, driver and conditions. NULL in a summary. */
    ClgInventory *inventory;
} ClgRun;

void clg_identity_copy(ClgIdentity *target, const ClgIdentity *source);
void clg_identity_clear(ClgIdentity *identity);
gboolean clg_identity_is_processor(const ClgIdentity *identity);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClgIdentity, clg_identity_clear)

/* An empty run with no id. */
ClgRun *clg_run_new(void);
ClgRun *clg_run_copy(const ClgRun *run);
ClgRun *clg_run_ref(ClgRun *run);
void clg_run_unref(ClgRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgRun, clg_run_unref)
/* An array that owns references to runs. */
GPtrArray *clg_run_array_new(void);
/* Appends references to `more`, and gives `runs`. */
GPtrArray *clg_runs_extend(GPtrArray *runs, const GPtrArray *more);
/* The last of an array that has its oldest first; NULL if it is empty. */
ClgRun *clg_runs_newest(const GPtrArray *runs);

/* NULL or "" removes it. */
void clg_run_set_label(ClgRun *run, const char *label);

/* NULL in a summary. */
ClgDevice *clg_run_get_device(const ClgRun *run);
/* For a run and a device of one file. Its runs come from another machine's history, so only a name ties them.
 */
gboolean clg_run_is_of(const ClgRun *run, const ClgDevice *device);
gboolean clg_run_has_problem(const ClgRun *run);
/* Its result of the same test, revision, size and batch as `wanted`, or NULL. */
const ClgResult *clg_run_find_work(const ClgRun *run, const ClgResult *wanted);
/* That of its middle result; see clg_result_unrest(). */
double clg_run_unrest(const ClgRun *run);
/* Why the run is a poor baseline (too few rounds, a busy machine) and what to do; NULL if it is a good one.
 */
char *clg_run_describe_doubt(const ClgRun *run);
/* The local date and time, for people. */
char *clg_run_format_date(const ClgRun *run);

/* The better of two yardsticks, of which either may be unknown. */
double clg_yardstick_best(double one, double other);
/* Whether `yardstick` shows processors much further apart than `reference` does. */
gboolean clg_yardstick_is_worse(double yardstick, double reference);
