#include "gui/pages/history-scope.h"

#include "history/compare.h"
#include "history/search.h"

static void forget_pair(ClgHistoryScope *scope)
{
    g_clear_pointer(&scope->chosen_before, clg_run_unref);
    g_clear_pointer(&scope->chosen_after, clg_run_unref);
}

void clg_history_scope_clear(ClgHistoryScope *scope)
{
    forget_pair(scope);
    g_clear_pointer(&scope->history, clg_history_unref);
    g_clear_pointer(&scope->row, g_free);
    g_clear_pointer(&scope->chosen_device, g_free);
    scope->device = NULL;
}

static gboolean is_live(const ClgSelection *selection)
{
    return selection->machine->origin == CLG_ORIGIN_LIVE;
}

/* The same after a new probe, which replaces every pointer of this computer's rows. */
static char *name_row(const ClgSelection *selection)
{
    return g_strdup_printf("%p %s %d %d", is_live(selection) ? NULL : (void *)selection->machine,
                           selection->driver && selection->driver->library ? selection->driver->library : "",
                           selection->platform ? (int)selection->platform->position : -1,
                           selection->device ? (int)selection->device->position : -1);
}

/* All opened files make one history, so that opening a run from before and one from after compares them. */
static ClgHistory *gather_opened(ClgState *state)
{
    GPtrArray *machines = clg_state_get_machines(state);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();

    for (guint i = 1; i < machines->len; i++)
        g_ptr_array_extend(runs, ((ClgMachine *)machines->pdata[i])->runs, NULL, NULL);
    return clg_history_new(runs, NULL);
}

static const ClgKnownDevice *newer(const ClgKnownDevice *a, const ClgKnownDevice *b)
{
    return !a || (b && clg_runs_newest(b->runs)->created > clg_runs_newest(a->runs)->created) ? b : a;
}

static const ClgKnownDevice *find_device(const ClgHistoryScope *scope, const ClgSelection *selection)
{
    const ClgHistory *history = scope->history;
    g_autoptr(GPtrArray) devices = clg_selection_list_devices(selection);
    const ClgKnownDevice *found = NULL;

    for (guint i = 0; scope->chosen_device && i < history->devices->len; i++)
        if (g_str_equal(((ClgKnownDevice *)history->devices->pdata[i])->key, scope->chosen_device))
            return history->devices->pdata[i];
    for (guint i = 0; is_live(selection) && i < devices->len; i++)
        found = newer(found, clg_history_find_live(history, devices->pdata[i]));
    for (guint i = 0; !is_live(selection) && i < selection->machine->runs->len; i++) {
        const ClgRun *run = selection->machine->runs->pdata[i];
        if (!selection->device || clg_run_is_of(run, selection->device))
            found = newer(found, clg_history_find_device(history, &run->identity));
    }
    /* This computer's row also stands for devices that are gone, and for imported runs. */
    if (!found && is_live(selection) && clg_selection_is_machine(selection) && history->devices->len > 0)
        return history->devices->pdata[0];
    return found;
}

/* A chosen run follows the history to its new label; FALSE if it has been deleted. */
static gboolean follow(ClgRun **run, const ClgHistory *earlier, const ClgHistory *history)
{
    ClgRun *found = clg_history_find_run(history, (*run)->id, NULL);

    if (!found)
        return !earlier || !clg_history_find_run(earlier, (*run)->id, NULL);
    clg_run_ref(found);
    clg_run_unref(*run);
    *run = found;
    return TRUE;
}

static void set_history(ClgHistoryScope *scope, ClgHistory *history)
{
    g_autoptr(ClgHistory) earlier = scope->history;
    const ClgRun *newest = clg_runs_newest(history->runs);

    scope->history = history;
    if (!scope->chosen_before)
        return;
    gboolean ran_since = newest && newest->created > scope->chosen_at && newest->created <= g_get_real_time();
    if (ran_since || !follow(&scope->chosen_before, earlier, history) ||
        !follow(&scope->chosen_after, earlier, history))
        forget_pair(scope);
}

gboolean clg_history_scope_update(ClgHistoryScope *scope, ClgState *state)
{
    const ClgSelection *selection = clg_state_get_selection(state);
    ClgHistory *stored = clg_state_get_history(state);
    g_autofree char *row = name_row(selection);
    gboolean changed = g_strcmp0(row, scope->row) != 0;

    if (changed) {
        clg_history_scope_clear(scope);
        scope->row = g_steal_pointer(&row);
    }
    if (is_live(selection) ? stored != scope->history : changed) {
        set_history(scope, is_live(selection) ? clg_history_ref(stored) : gather_opened(state));
        changed = TRUE;
    }

    const ClgKnownDevice *earlier = scope->device;
    scope->device = scope->history ? find_device(scope, selection) : NULL;
    return changed || scope->device != earlier;
}

void clg_history_scope_choose_device(ClgHistoryScope *scope, const ClgKnownDevice *device)
{
    forget_pair(scope);
    g_free(scope->chosen_device);
    scope->chosen_device = g_strdup(device->key);
    scope->device = device;
}

void clg_history_scope_choose_pair(ClgHistoryScope *scope, ClgRun *before, ClgRun *after)
{
    clg_run_ref(before);
    clg_run_ref(after);
    forget_pair(scope);
    scope->chosen_before = before;
    scope->chosen_after = after;
    scope->chosen_at = g_get_real_time();
}

gboolean clg_history_scope_get_pair(const ClgHistoryScope *scope, ClgRun **before, ClgRun **after)
{
    *before = scope->chosen_before;
    *after = scope->chosen_after;
    if (*before || !scope->device)
        return *before != NULL;
    *after = clg_runs_newest(scope->device->runs);
    *before = clg_compare_find_before(scope->device, *after);
    /* Two opened runs are there to be compared, whatever made them. */
    if (!*before && scope->history->runs->len == 2 && (*after)->inventory) {
        *before = scope->history->runs->pdata[0];
        *after = scope->history->runs->pdata[1];
    }
    return *before != NULL;
}
