#include "gui/pages/history-edit.h"

#include "gui/task.h"
#include "history/search.h"
#include "history/store.h"

typedef struct {
    ClgEdit edit; /* owned throughout */
    ClgState *state;
    GPtrArray *changed;
    guint added;
    GString *failures;
} Order;

static void free_order(gpointer data)
{
    Order *order = data;

    g_ptr_array_unref(order->edit.runs);
    g_free((char *)order->edit.label);
    g_strfreev((GStrv)order->edit.paths);
    clg_history_unref(order->edit.history);
    g_object_unref(order->state);
    g_ptr_array_unref(order->changed);
    g_string_free(order->failures, TRUE);
    g_free(order);
}

static gboolean keep(Order *order, const ClgRun *run, GError **error)
{
    if (clg_history_find_run(order->edit.history, run->id, NULL))
        return TRUE;

    g_autoptr(ClgRun) copy = clg_run_copy(run);
    gboolean saved = clg_store_save(copy, NULL, error);
    order->added += saved;
    return saved;
}

static gboolean apply(Order *order, const ClgRun *run, GError **error)
{
    g_autofree char *set_aside = NULL;

    switch (order->edit.kind) {
    case CLG_EDIT_LABEL:
        return clg_store_set_label(run, order->edit.label, error);
    case CLG_EDIT_DELETE:
        set_aside = clg_store_delete(run, error);
        return set_aside != NULL;
    case CLG_EDIT_RESTORE:
        return clg_store_undo_delete(run, error);
    case CLG_EDIT_ASSIGN:
        return clg_store_set_device(run, order->edit.device, error);
    default:
        return keep(order, run, error);
    }
}

/* One failure does not stop the rest, and only the first few are worth reading. */
static void note_failure(Order *order, const GError *error)
{
    if (order->failures->len < 400)
        g_string_append_printf(order->failures, "%s\n", error->message);
}

static gpointer work(ClgTask *task, gpointer input, GCancellable *cancellable, GError **unused)
{
    Order *order = input;

    for (guint i = 0; i < order->edit.runs->len; i++) {
        g_autoptr(GError) error = NULL;

        if (apply(order, order->edit.runs->pdata[i], &error))
            g_ptr_array_add(order->changed, clg_run_ref(order->edit.runs->pdata[i]));
        else
            note_failure(order, error);
    }
    for (const char *const *path = order->edit.paths; path && *path; path++) {
        g_autoptr(GError) error = NULL;
        guint added = 0;
        g_autoptr(GPtrArray) runs = clg_store_import(*path, order->edit.history, &added, &error);

        order->added += added;
        if (!runs)
            note_failure(order, error);
    }
    return NULL;
}

static void on_done(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    Order *order = input;
    gboolean failed = order->failures->len > 0;
    GString *text = order->failures;

    if (order->added > 0)
        g_string_append_printf(
            text,
            ngettext("%u run was added to the history.", "%u runs were added to the history.", order->added),
            order->added);
    else if (!failed && (order->edit.kind == CLG_EDIT_KEEP || order->edit.kind == CLG_EDIT_IMPORT))
        g_string_append(text, _("The history already holds these runs."));
    if (text->len > 0)
        clg_state_notify(order->state, failed ? GTK_MESSAGE_ERROR : GTK_MESSAGE_INFO, text->str);
    clg_state_reload_history(order->state);
    if (order->edit.done)
        order->edit.done(owner, order->changed);
}

void clg_edit_start(gpointer owner, ClgState *state, const ClgEdit *edit)
{
    static const ClgJob job = {.work = work, .done = on_done, .free_input = free_order};
    Order *order = g_new(Order, 1);

    *order = (Order){*edit, g_object_ref(state), clg_run_array_new(), .failures = g_string_new(NULL)};
    order->edit.runs = clg_run_array_new();
    if (edit->runs)
        clg_runs_extend(order->edit.runs, edit->runs);
    order->edit.label = g_strdup(edit->label);
    order->edit.paths = (const char *const *)g_strdupv((GStrv)edit->paths);
    order->edit.history = clg_history_ref(edit->history);
    clg_task_start(owner, &job, order);
}
