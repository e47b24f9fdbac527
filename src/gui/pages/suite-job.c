#include "gui/pages/suite-job.h"

#include "history/store.h"
#include "history/upgrade.h"

ClgSuiteOrder *clg_suite_order_new(ClgState *state)
{
    const ClgSelection *selection = clg_state_get_selection(state);
    ClgHistory *history = clg_state_get_history(state);
    ClgSuiteOrder *order = g_new0(ClgSuiteOrder, 1);

    order->machine = clg_machine_ref(selection->machine);
    order->devices = clg_selection_list_devices(selection);
    order->history = history ? clg_history_ref(history) : NULL;
    return order;
}

void clg_suite_order_free(ClgSuiteOrder *order)
{
    g_clear_pointer(&order->options.tests, g_ptr_array_unref);
    g_clear_pointer(&order->options.sizes, g_array_unref);
    g_free((char *)order->options.label);
    if (order->options.repeat)
        clg_run_unref((ClgRun *)order->options.repeat);
    g_clear_pointer(&order->history, clg_history_unref);
    g_ptr_array_unref(order->devices);
    clg_machine_unref(order->machine);
    g_free(order);
}

void clg_suite_order_repeat(ClgSuiteOrder *order, const ClgRun *run)
{
    const ClgKnownDevice *maker =
        order->history ? clg_history_find_device(order->history, &run->identity) : NULL;
    ClgDevice *chosen = NULL;

    for (guint i = 0; maker && i < order->devices->len; i++) {
        ClgDevice *device = order->devices->pdata[i];
        gboolean same_platform =
            g_strcmp0(clg_platform_get_name(device->platform), run->identity.platform) == 0;

        if (clg_history_find_live(order->history, device) == maker && (!chosen || same_platform))
            chosen = device;
    }
    if (chosen)
        order->devices->pdata[0] = chosen;
    g_ptr_array_set_size(order->devices, 1);
    order->options.repeat = clg_run_ref((ClgRun *)run);
}

ClgSuiteProgress *clg_suite_progress_copy(const ClgSuiteProgress *progress)
{
    ClgSuiteProgress *copy = g_new(ClgSuiteProgress, 1);

    *copy = (ClgSuiteProgress){clg_run_array_new(), progress->fraction, g_strdup(progress->doing)};
    clg_runs_extend(copy->runs, progress->runs);
    return copy;
}

void clg_suite_progress_free(ClgSuiteProgress *progress)
{
    g_ptr_array_unref(progress->runs);
    g_free((char *)progress->doing);
    g_free(progress);
}

static void report(const ClgSuiteProgress *progress, gpointer task)
{
    clg_task_report(task, clg_suite_progress_copy(progress));
}

gpointer clg_suite_order_run(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    const ClgSuiteOrder *order = input;
    ClgSuiteOptions options = order->options;
    GPtrArray *devices = order->devices;

    options.on_progress = report;
    options.data = task;
    if (order->alternate)
        return clg_recording_run_ab(devices->pdata[0], devices->pdata[1], &options, order->history, TRUE,
                                    cancellable, error);
    return clg_recording_run(devices, &options, order->history, TRUE, cancellable, error);
}

gpointer clg_suite_order_load_latest(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    const ClgSuiteOrder *order = input;
    GPtrArray *runs = clg_run_array_new();

    for (guint i = 0; order->history && i < order->devices->len; i++) {
        g_autoptr(ClgUpgrade) upgrade =
            clg_upgrade_check(order->history, order->machine->inventory, order->devices->pdata[i]);
        if (upgrade->latest)
            g_ptr_array_add(runs, clg_store_load_fullest(upgrade->latest));
    }
    return runs;
}
