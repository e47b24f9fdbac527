#include "gui/selection.h"

GPtrArray *clg_selection_list_devices(const ClgSelection *selection)
{
    GPtrArray *all = selection->machine->inventory->devices;
    GPtrArray *devices = g_ptr_array_new();

    for (guint i = 0; i < all->len && !selection->gpu && !selection->pending; i++) {
        ClgDevice *device = all->pdata[i];
        if ((!selection->device || selection->device == device) &&
            (!selection->platform || selection->platform == device->platform) &&
            (!selection->driver || selection->driver == device->platform->driver))
            g_ptr_array_add(devices, device);
    }
    return devices;
}

ClgDevice *clg_selection_pick_device(const ClgSelection *selection)
{
    g_autoptr(GPtrArray) devices = clg_selection_list_devices(selection);
    return clg_devices_prefer_gpu(devices);
}

gboolean clg_selection_is_machine(const ClgSelection *selection)
{
    return !selection->driver && !selection->gpu && !selection->pending;
}

gboolean clg_selection_equal(const ClgSelection *a, const ClgSelection *b)
{
    return a->machine == b->machine && a->driver == b->driver && a->platform == b->platform &&
           a->device == b->device && a->gpu == b->gpu && a->pending == b->pending;
}

static gpointer item_at(GPtrArray *array, guint position)
{
    return position < array->len ? array->pdata[position] : NULL;
}

static ClgSelection find_gpu_again(const ClgGpu *earlier, ClgMachine *machine)
{
    for (guint i = 0; machine->diagnosis && i < machine->diagnosis->gpus->len; i++) {
        ClgGpu *gpu = machine->diagnosis->gpus->pdata[i];
        if (!gpu->device && g_strcmp0(gpu->address, earlier->address) == 0)
            return (ClgSelection){machine, .gpu = gpu};
    }
    return (ClgSelection){machine};
}

ClgSelection clg_selection_find_again(const ClgSelection *earlier, ClgMachine *machine)
{
    const ClgInventory *inventory = machine->inventory;
    const char *library = earlier->driver ? earlier->driver->library : earlier->pending;
    ClgSelection found = {machine};
    guint place;

    if (earlier->gpu)
        return find_gpu_again(earlier->gpu, machine);
    if (!library)
        return found;
    if (g_ptr_array_find_with_equal_func(inventory->pending, library, g_str_equal, &place))
        return (ClgSelection){machine, .pending = inventory->pending->pdata[place]};
    for (guint i = 0; i < inventory->drivers->len && !found.driver; i++)
        if (g_strcmp0(((ClgDriver *)inventory->drivers->pdata[i])->library, library) == 0)
            found.driver = inventory->drivers->pdata[i];
    if (found.driver)
        found.platform =
            item_at(found.driver->platforms, earlier->platform ? earlier->platform->position : 0);
    if (found.platform && earlier->device)
        found.device = item_at(found.platform->devices, earlier->device->position);
    return found;
}

static gboolean is_about(const ClgFinding *finding, const ClgSelection *row)
{
    const ClgDevice *device =
        finding->device ? item_at(row->machine->inventory->devices, finding->device - 1) : NULL;

    if (row->pending)
        return FALSE;
    if (row->gpu)
        return finding->gpu && g_strcmp0(finding->gpu, row->gpu->address) == 0;
    if (!row->driver)
        return TRUE;
    if (device)
        return row->device ? device == row->device : device->platform == row->platform;
    return finding->library && g_strcmp0(finding->library, row->driver->library) == 0;
}

GPtrArray *clg_selection_list_findings(const ClgSelection *selection)
{
    const ClgDiagnosis *diagnosis = selection->machine->diagnosis;
    const ClgVerdict *verdict = clg_selection_get_verdict(selection);
    GPtrArray *findings = g_ptr_array_new();

    if (!diagnosis)
        return findings;
    for (guint i = 0; i < diagnosis->findings->len; i++)
        if (is_about(diagnosis->findings->pdata[i], selection))
            g_ptr_array_add(findings, diagnosis->findings->pdata[i]);
    if (findings->len > 0 || !(selection->gpu || (verdict && !verdict->good)))
        return findings;
    /* The cause of its trouble lies elsewhere: in another driver, or in the whole machine. */
    CLG_EACH (ClgFinding, finding, diagnosis->findings)
        if (finding->severity != CLG_SEVERITY_INFO && !finding->device)
            g_ptr_array_add(findings, finding);
    return findings;
}

const ClgVerdict *clg_selection_get_verdict(const ClgSelection *selection)
{
    const ClgDiagnosis *diagnosis = selection->machine->diagnosis;

    if (!diagnosis)
        return NULL;
    if (clg_selection_is_machine(selection))
        return diagnosis->verdict.sentence ? &diagnosis->verdict : NULL;
    return clg_machine_get_device_verdict(selection->machine, selection->device);
}

/* Where the doctor has spoken of a failed driver, that is how much its failure matters. */
static ClgSeverity worst_finding(const ClgSelection *selection)
{
    g_autoptr(GPtrArray) findings = clg_selection_list_findings(selection);
    gboolean failed = selection->driver && !selection->device && selection->driver->status > CLG_DRIVER_EMPTY;
    ClgSeverity worst = failed && findings->len == 0 ? CLG_SEVERITY_ERROR : CLG_SEVERITY_INFO;

    CLG_EACH (const ClgFinding, finding, findings)
        worst = MIN(worst, finding->severity);
    return worst;
}

ClgTone clg_selection_get_tone(const ClgSelection *selection)
{
    const ClgVerdict *verdict = clg_selection_get_verdict(selection);
    const ClgDriver *driver = selection->driver;
    ClgSeverity worst = worst_finding(selection);
    gboolean live = selection->machine->origin == CLG_ORIGIN_LIVE;

    if (verdict && verdict->good)
        return worst == CLG_SEVERITY_ERROR ? CLG_TONE_WARNING : live ? CLG_TONE_GOOD : CLG_TONE_PLAIN;
    if (worst == CLG_SEVERITY_ERROR)
        return CLG_TONE_BAD;
    if (worst == CLG_SEVERITY_WARNING || selection->gpu || (verdict && selection->device))
        return CLG_TONE_WARNING;
    if (live && !selection->machine->diagnosis && (!driver || selection->device))
        return CLG_TONE_QUIET;
    return CLG_TONE_PLAIN;
}
