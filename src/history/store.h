/* The folder of runs. Any number of threads and processes may use it at once. */
#pragma once

#include "history/history.h"

/* $XDG_DATA_HOME/clgauge */
char *clg_store_get_folder(void);

/* The summaries of all runs, with their labels and corrections. It never fails: a missing folder is an empty
 * history, and what cannot be read is listed as damaged and left untouched. */
ClgHistory *clg_store_load(void);
/* The same, sharing the runs that `known` (from the store, or NULL) already holds. */
ClgHistory *clg_store_reload(const ClgHistory *known);

/* A new reference to `run` with its samples, logs and inventory, read from its file if it is a summary. */
ClgRun *clg_store_load_whole(ClgRun *run, GError **error);
/* The same, or `run` itself if its file has gone bad since it was listed: a summary still has the figures. */
ClgRun *clg_store_load_fullest(ClgRun *run);

/* Saves a whole run under a name of its own and sets its `file`. `folder` is NULL for the store. */
gboolean clg_store_save(ClgRun *run, const char *folder, GError **error);

/* Adds the run, or the runs of the snapshot, at `path`. Gives them as stored; `added` (optional) counts those
 * that were not there before. `known` is a history loaded earlier, so that many files cost one load. */
GPtrArray *clg_store_import(const char *path, const ClgHistory *known, guint *added, GError **error);

/* NULL or "" removes the label. `run` itself does not change. */
gboolean clg_store_set_label(const ClgRun *run, const char *label, GError **error);

/* Corrects or confirms a guess: the device that made `run` is the one that made `same_as`, or with NULL, a
 * device of its own. It holds for every run, past or future, that describes its device as `run` does. */
gboolean clg_store_set_device(const ClgRun *run, const ClgKnownDevice *same_as, GError **error);

/* Sets the run's file aside and gives its new path, which clg_store_import() can bring back at any time. */
char *clg_store_delete(const ClgRun *run, GError **error);
gboolean clg_store_undo_delete(const ClgRun *run, GError **error);
