/* A file that another clgauge opens: one run as it is, and anything more as a snapshot. */
#include "history/store.h"
#include "model/file/file.h"
#include "report/report.h"
#include "report/writers.h"

GBytes *clg_write_clgauge(const ClgReport *report, GError **error)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();
    const ClgMachine *machine = report->machine;

    for (guint i = 0; i < report->history->runs->len; i++) {
        ClgRun *whole = clg_store_load_whole(report->history->runs->pdata[i], error);
        if (!whole)
            return NULL;
        g_ptr_array_add(runs, whole);
    }
    if (!machine && runs->len == 1)
        return clg_run_to_bytes(runs->pdata[0]);

    g_autoptr(ClgInventory) inventory = machine     ? clg_inventory_ref(machine->inventory)
                                        : runs->len ? clg_inventory_ref(clg_runs_newest(runs)->inventory)
                                                    : clg_inventory_new();
    g_autoptr(ClgMachine) snapshot =
        clg_machine_new(CLG_ORIGIN_SNAPSHOT, "", inventory, machine ? machine->diagnosis : NULL);
    g_ptr_array_extend_and_steal(snapshot->runs, g_steal_pointer(&runs));

    g_autoptr(GBytes) bytes = clg_snapshot_to_bytes(snapshot);
    if (g_bytes_get_size(bytes) <= CLG_FILE_LIMIT)
        return g_steal_pointer(&bytes);
    g_set_error_literal(
        error, CLG_ERROR, CLG_ERROR_USAGE,
        _("These runs are too many for one file that clgauge could open again. Export fewer, or "
          "copy the run files themselves."));
    return NULL;
}
