#include "model/machine.h"

ClgMachine *clg_machine_new(ClgOrigin origin, const char *name, ClgInventory *inventory,
                            ClgDiagnosis *diagnosis)
{
    ClgMachine *machine = g_atomic_rc_box_new0(ClgMachine);
    machine->origin = origin;
    machine->name = g_utf8_make_valid(name, -1);
    machine->inventory = clg_inventory_ref(inventory);
    machine->diagnosis = diagnosis ? clg_diagnosis_ref(diagnosis) : NULL;
    machine->runs = clg_run_array_new();
    return machine;
}

ClgMachine *clg_machine_ref(ClgMachine *machine)
{
    return g_atomic_rc_box_acquire(machine);
}

static void machine_clear(gpointer data)
{
    ClgMachine *machine = data;
    g_free(machine->name);
    clg_inventory_unref(machine->inventory);
    g_clear_pointer(&machine->diagnosis, clg_diagnosis_unref);
    g_ptr_array_unref(machine->runs);
}

void clg_machine_unref(ClgMachine *machine)
{
    g_atomic_rc_box_release_full(machine, machine_clear);
}

const ClgVerdict *clg_machine_get_device_verdict(const ClgMachine *machine, const ClgDevice *device)
{
    guint index = clg_inventory_index_of(machine->inventory, device);

    if (!machine->diagnosis || index == 0 || index > machine->diagnosis->device_verdicts->len)
        return NULL;
    return &g_array_index(machine->diagnosis->device_verdicts, ClgVerdict, index - 1);
}
