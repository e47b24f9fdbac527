/* Runs library calls on a worker thread and hands what they give to the main thread. */
#pragma once

#include "model/base.h"

typedef struct ClgTask ClgTask;

/* Declare one as a static constant: its address names the job. Only `work` is required. */
typedef struct {
    /* On the worker thread: touches no widget. */
    gpointer (*work)(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error);
    /* On the main thread, with borrowed arguments. A cancelled task still delivers its result. */
    void (*done)(gpointer owner, gpointer input, gpointer result, const GError *error);
    void (*progress)(gpointer owner, gpointer update);
    GDestroyNotify free_input;
    GDestroyNotify free_result;
    GDestroyNotify free_update;
    gboolean latest_only; /* starting it again abandons this owner's earlier task */
} ClgJob;

/* Takes `input`. When `owner`, a GObject, is destroyed, its tasks are abandoned: cancelled, and never heard
 * from again. */
void clg_task_start(gpointer owner, const ClgJob *job, gpointer input);
/* Cancels this owner's tasks of one job; each still calls `done`. */
void clg_task_cancel(gpointer owner, const ClgJob *job);
/* From `work`: takes `update` to `progress`. One that is overtaken by the next is dropped. */
void clg_task_report(ClgTask *task, gpointer update);

/* Whether no task is running, and so every page is filled. */
gboolean clg_tasks_idle(void);
