/* Decides which machine and which runs a report covers. */
#include "report/report.h"

#include "doctor/doctor.h"
#include "history/store.h"

enum {
    FEW_RUNS = 6,
    FEATURED_DEVICES = 12,
    LATEST_BUILDS = 20
};

static gboolean concerns(const ClgFinding *finding, const ClgDevice *device, guint index, const char *address)
{
    if (finding->device)
        return finding->device == index;
    if (finding->gpu)
        return g_strcmp0(finding->gpu, address) == 0;
    return !finding->library || g_strcmp0(finding->library, device->platform->driver->library) == 0;
}

/* In the narrowed inventory, the device's index is 1. */
static ClgDiagnosis *narrow_diagnosis(const ClgDiagnosis *whole, const ClgDevice *device, guint index)
{
    ClgDiagnosis *part = clg_diagnosis_new();
    const ClgVerdict *verdict = index >= 1 && index <= whole->device_verdicts->len
                                    ? &g_array_index(whole->device_verdicts, ClgVerdict, index - 1)
                                    : &whole->verdict;
    const char *address = NULL;

    part->verdict = (ClgVerdict){g_strdup(verdict->sentence), verdict->good};
    CLG_EACH (const ClgGpu, gpu, whole->gpus) {
        if (gpu->device != index)
            continue;
        *clg_diagnosis_add_gpu(part) =
            (ClgGpu){g_strdup(gpu->name), g_strdup(gpu->address), g_strdup(gpu->kernel_driver), 1};
        address = gpu->address;
    }
    CLG_EACH (const ClgFinding, finding, whole->findings) {
        if (!concerns(finding, device, index, address))
            continue;
        *clg_diagnosis_add_finding(part) =
            (ClgFinding){g_strdup(finding->id),       finding->severity,      g_strdup(finding->summary),
                         g_strdup(finding->evidence), g_strdup(finding->fix), g_strdup(finding->command),
                         g_strdup(finding->library),  g_strdup(finding->gpu), MIN(finding->device, 1)};
    }
    return part;
}

static ClgMachine *narrow_machine(const ClgMachine *machine, const ClgDevice *device)
{
    g_autoptr(ClgDiagnosis) diagnosis = machine->diagnosis ? clg_diagnosis_ref(machine->diagnosis) : NULL;

    if (!diagnosis && machine->origin == CLG_ORIGIN_DUMP)
        diagnosis = clg_doctor_examine_dump(machine->inventory);
    if (!device)
        return clg_machine_new(machine->origin, machine->name, machine->inventory, diagnosis);

    guint index = clg_inventory_index_of(machine->inventory, device);
    g_autoptr(ClgDiagnosis) part = diagnosis ? narrow_diagnosis(diagnosis, device, index) : NULL;
    g_autoptr(ClgInventory) inventory = clg_inventory_new_for_device(device);
    clg_values_unref(inventory->conditions);
    inventory->conditions = clg_values_ref(machine->inventory->conditions);
    return clg_machine_new(machine->origin, machine->name, inventory, part);
}

/* The newest run of each test, so that a short run does not hide the full one before it. */
static void add_latest(GPtrArray *runs, const ClgBuild *build)
{
    g_autoptr(GHashTable) tests = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = build->runs->len; i-- > 0;) {
        ClgRun *run = build->runs->pdata[i];
        gboolean adds = FALSE;
        CLG_EACH (const ClgResult, result, run->results)
            adds |= g_hash_table_add(tests, result->test);
        if (adds)
            g_ptr_array_add(runs, clg_store_load_fullest(run));
    }
}

static gboolean is_in_use(const ClgBuild *build, const ClgKnownDevice *device)
{
    return clg_runs_newest(build->runs) == clg_runs_newest(device->runs);
}

static ClgHistory *load_latest(const ClgInventory *inventory, const ClgDevice *only)
{
    g_autoptr(ClgHistory) stored = clg_store_load();
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    for (guint i = 0; i < inventory->devices->len; i++) {
        if (only && inventory->devices->pdata[i] != only)
            continue;
        const ClgKnownDevice *device = clg_history_find_live(stored, inventory->devices->pdata[i]);
        for (guint j = 0; device && j < device->builds->len; j++)
            if (j + LATEST_BUILDS >= device->builds->len || is_in_use(device->builds->pdata[j], device))
                add_latest(runs, device->builds->pdata[j]);
    }
    return clg_history_new(runs, stored->corrections);
}

static ClgHistory *group_held_runs(const ClgMachine *machine, const ClgDevice *device)
{
    g_autoptr(ClgHistory) held = clg_history_new(machine->runs, NULL);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();

    if (!device)
        return g_steal_pointer(&held);
    CLG_EACH (const ClgKnownDevice, known, held->devices) {
        for (guint j = 0; j < known->runs->len; j++) {
            if (!clg_run_is_of(known->runs->pdata[j], device))
                continue;
            g_ptr_array_extend(runs, known->runs, NULL, NULL);
            break;
        }
    }
    return clg_history_new(runs, NULL);
}

static ClgHistory *gather_runs(const ClgSubject *subject)
{
    if (subject->comparison) {
        g_autoptr(GPtrArray) sides = g_ptr_array_new();
        g_ptr_array_add(sides, subject->comparison->before);
        g_ptr_array_add(sides, subject->comparison->after);
        return clg_history_new(sides, NULL);
    }
    if (subject->runs)
        return clg_history_new(subject->runs, NULL);
    g_assert(subject->machine);
    if (subject->machine->origin == CLG_ORIGIN_LIVE && subject->machine->runs->len == 0)
        return load_latest(subject->machine->inventory, subject->device);
    return group_held_runs(subject->machine, subject->device);
}

static GPtrArray *choose_featured(const ClgHistory *history, gboolean every_run)
{
    GPtrArray *featured = clg_run_array_new();

    for (guint i = history->runs->len; every_run && i-- > 0;)
        g_ptr_array_add(featured, clg_store_load_fullest(history->runs->pdata[i]));
    for (guint i = 0; !every_run && i < MIN(history->devices->len, FEATURED_DEVICES); i++) {
        const ClgKnownDevice *device = history->devices->pdata[i];
        for (guint j = 0; j < device->builds->len; j++)
            if (is_in_use(device->builds->pdata[j], device))
                add_latest(featured, device->builds->pdata[j]);
    }
    return featured;
}

ClgReport *clg_report_new(const ClgSubject *subject)
{
    ClgReport *report = g_new0(ClgReport, 1);

    report->comparison = subject->comparison;
    report->chart = subject->chart;
    if (subject->machine && subject->machine->origin != CLG_ORIGIN_RUN && !subject->comparison)
        report->machine = narrow_machine(subject->machine, subject->device);
    report->history = gather_runs(subject);
    report->featured = choose_featured(report->history, report->history->runs->len <= FEW_RUNS);
    return report;
}

void clg_report_free(ClgReport *report)
{
    g_clear_pointer(&report->machine, clg_machine_unref);
    clg_history_unref(report->history);
    g_ptr_array_unref(report->featured);
    g_free(report);
}
