/* list, info and doctor. */
#include "cli/command.h"
#include "cli/devices.h"
#include "cli/terminal.h"
#include "cli/watcher.h"
#include "doctor/doctor.h"
#include "import/open.h"

static ClgMachine *open_machine(const ClgOptions *options, const char *path, GError **error)
{
    if (path && options->driver) {
        clg_refuse(error, _("Give either a file or --driver, not both."));
        return NULL;
    }
    if (path)
        return clg_open_path(path, error);

    g_autoptr(ClgInventory) inventory = clg_cli_probe(options, options->driver, error);
    return inventory ? clg_machine_new(CLG_ORIGIN_LIVE, _("This computer"), inventory, NULL) : NULL;
}

static void show_tree(ClgCall *call, ClgMachine *machine, const GPtrArray *devices)
{
    if (machine->origin == CLG_ORIGIN_LIVE && !call->options.driver)
        machine->diagnosis = clg_doctor_list_gpus(machine->inventory);
    clg_section_tree(call->document, machine->inventory, machine->diagnosis, devices);
}

static gboolean show_machine(ClgCall *call, gboolean in_full, GError **error)
{
    const ClgOptions *options = &call->options;
    g_autoptr(ClgMachine) machine = open_machine(options, options->words[0], error);
    g_autoptr(GPtrArray) devices = NULL;

    if (!machine)
        return FALSE;

    gboolean found = TRUE;
    if (options->device || (machine->origin == CLG_ORIGIN_LIVE && machine->inventory->devices->len == 0)) {
        devices = clg_inventory_select(machine->inventory, options->device, error);
        found = devices != NULL;
    }
    /* Where nothing was found, the tree shows what there is instead. */
    if (call->json)
        clg_json_add_inventory(call->json, machine->inventory, devices);
    else if (in_full && found)
        clg_section_info(call->document, machine->inventory, devices);
    else
        show_tree(call, machine, devices);
    return found;
}

gboolean clg_command_list(ClgCall *call, GError **error)
{
    return show_machine(call, FALSE, error);
}

gboolean clg_command_info(ClgCall *call, GError **error)
{
    return show_machine(call, TRUE, error);
}

ClgMachine *clg_call_examine(const ClgCall *call, const char *path, GError **error)
{
    g_autoptr(ClgMachine) machine = open_machine(&call->options, path, error);
    ClgProbeOptions probe = {.driver = call->options.driver, .timeout = call->options.timeout};

    if (machine)
        clg_doctor_judge_if_dump(machine);
    if (machine && machine->origin == CLG_ORIGIN_LIVE) {
        clg_terminal_show_progress(_("Trying a small kernel on each device…"));
        machine->diagnosis = clg_doctor_examine(machine->inventory, &probe, clg_watcher_get_cancellable());
        if (g_cancellable_set_error_if_cancelled(clg_watcher_get_cancellable(), error))
            return NULL;
    }
    return g_steal_pointer(&machine);
}

static ClgDiagnosis *diagnose(const ClgCall *call, GError **error)
{
    const ClgOptions *options = &call->options;

    if (options->root && (options->driver || options->n_words)) {
        clg_refuse(error, _("--root goes with neither --driver nor a file."));
        return NULL;
    }
    if (options->root)
        return clg_doctor_examine_root(options->root, error);

    g_autoptr(ClgMachine) machine = clg_call_examine(call, options->words[0], error);
    if (machine && !machine->diagnosis)
        clg_refuse(error, _("This file holds no findings. Give a snapshot or the output of clinfo."));
    return machine ? g_steal_pointer(&machine->diagnosis) : NULL;
}

gboolean clg_command_doctor(ClgCall *call, GError **error)
{
    g_autoptr(ClgDiagnosis) diagnosis = diagnose(call, error);

    if (!diagnosis)
        return FALSE;
    if (call->json)
        clg_json_add_diagnosis(call->json, diagnosis);
    else
        clg_section_diagnosis(call->document, diagnosis);
    call->problem = clg_diagnosis_has_error(diagnosis);
    return TRUE;
}
