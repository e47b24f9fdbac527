#include "gui/task.h"

struct ClgTask {
    const ClgJob *job;
    gpointer owner; /* NULL once abandoned */
    gpointer input;
    gpointer result;
    gpointer update; /* atomic: the newest that the main thread has not seen */
    GError *error;
    GCancellable *cancellable;
};

static GList *running; /* main thread only */

static void release(GDestroyNotify destroy, gpointer data)
{
    if (destroy && data)
        destroy(data);
}

static void on_owner_gone(gpointer data, GObject *owner)
{
    ClgTask *task = data;
    task->owner = NULL;
    g_cancellable_cancel(task->cancellable);
}

static void abandon(ClgTask *task)
{
    if (task->owner)
        g_object_weak_unref(task->owner, on_owner_gone, task);
    on_owner_gone(task, NULL);
}

static gboolean deliver_update(gpointer data)
{
    ClgTask *task = data;
    gpointer update = g_atomic_pointer_exchange(&task->update, NULL);

    if (update && task->owner)
        task->job->progress(task->owner, update);
    release(task->job->free_update, update);
    return G_SOURCE_REMOVE;
}

void clg_task_report(ClgTask *task, gpointer update)
{
    gpointer overtaken = g_atomic_pointer_exchange(&task->update, update);

    if (overtaken)
        release(task->job->free_update, overtaken);
    else
        g_idle_add(deliver_update, task);
}

static void work(GTask *thread, gpointer source, gpointer data, GCancellable *unused)
{
    ClgTask *task = data;
    task->result = task->job->work(task, task->input, task->cancellable, &task->error);
    g_task_return_boolean(thread, TRUE);
}

static void finish(GObject *source, GAsyncResult *result, gpointer data)
{
    ClgTask *task = data;
    const ClgJob *job = task->job;

    if (g_idle_remove_by_data(task))
        deliver_update(task);
    if (task->owner && job->done)
        job->done(task->owner, task->input, task->result, task->error);
    abandon(task);
    running = g_list_remove(running, task);
    release(job->free_result, task->result);
    release(job->free_input, task->input);
    g_clear_error(&task->error);
    g_object_unref(task->cancellable);
    g_free(task);
}

void clg_task_start(gpointer owner, const ClgJob *job, gpointer input)
{
    ClgTask *task = g_new(ClgTask, 1);
    g_autoptr(GTask) thread = g_task_new(NULL, NULL, finish, task);

    for (GList *item = running; item && job->latest_only; item = item->next) {
        ClgTask *earlier = item->data;
        if (earlier->owner == owner && earlier->job == job)
            abandon(earlier);
    }
    *task = (ClgTask){.job = job, .owner = owner, .input = input, .cancellable = g_cancellable_new()};
    g_object_weak_ref(owner, on_owner_gone, task);
    running = g_list_prepend(running, task);
    /* Below drawing and input, so that several answers in a row do not add up to one stall. */
    g_task_set_priority(thread, G_PRIORITY_DEFAULT_IDLE);
    g_task_set_task_data(thread, task, NULL);
    g_task_run_in_thread(thread, work);
}

void clg_task_cancel(gpointer owner, const ClgJob *job)
{
    for (GList *item = running; item; item = item->next) {
        ClgTask *task = item->data;
        if (task->owner == owner && task->job == job)
            g_cancellable_cancel(task->cancellable);
    }
}

gboolean clg_tasks_idle(void)
{
    return running == NULL;
}
