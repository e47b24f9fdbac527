/* Runs, grouped by the device that made them and then by driver build. A history does not change once
 * built, so threads may share it. After a save, label, deletion or correction, load it again (store.h). */
#pragma once

#include "history/grouping.h"

/* Two builds with one version string are two drivers. */
typedef struct {
    char *label;     /* unique on its device: "7.1", "7.1 (build 3fa9c1d)" or "rusticl 24.0" */
    GPtrArray *runs; /* oldest first, never empty */
} ClgBuild;

/* One device, under whatever names its drivers gave it. */
typedef struct {
    char *key;         /* stays the same from one load to the next, to keep a selection by */
    char *name;        /* its newest name, and whatever tells it from a namesake in this history */
    GPtrArray *runs;   /* oldest first, never empty */
    GPtrArray *builds; /* ClgBuild, versions in natural order */
    /* Where some of the runs are here only by a guess: a sentence that says so, and one of those runs, for
     * clg_store_set_device(). Otherwise NULL. */
    char *guess;
    const ClgRun *guessed;
} ClgKnownDevice;

typedef struct {
    char *file;
    char *message; /* names the file and the cause */
} ClgDamagedFile;

typedef struct {
    GPtrArray *runs;         /* oldest first, each id once; summaries, if they came from the store */
    GPtrArray *devices;      /* ClgKnownDevice, the one with the newest run first */
    GPtrArray *damaged;      /* ClgDamagedFile */
    GHashTable *corrections; /* the user's: a signature (identity.h) to that of its device, or to itself */
    GHashTable *by_id;       /* id -> ClgRun, borrowed */
    ClgGrouping *grouping;
} ClgHistory;

/* Groups any runs, whole or not, and takes references to them. `corrections` may be NULL. */
ClgHistory *clg_history_new(GPtrArray *runs, GHashTable *corrections);
/* Some of its runs, with their devices recognised as they are in the whole. */
ClgHistory *clg_history_narrow(const ClgHistory *history, GPtrArray *runs);
ClgHistory *clg_history_ref(ClgHistory *history);
void clg_history_unref(ClgHistory *history);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgHistory, clg_history_unref)

/* The device with this identity (a run's, or from clg_system_identify()), or NULL if it has no run. */
const ClgKnownDevice *clg_history_find_device(const ClgHistory *history, const ClgIdentity *identity);
/* The same for a device of this machine. */
const ClgKnownDevice *clg_history_find_live(const ClgHistory *history, const ClgDevice *device);

/* Whether two identities are of one device, heeding the user's corrections. `history` may be NULL. */
ClgMatch clg_history_match(const ClgHistory *history, const ClgIdentity *a, const ClgIdentity *b);
