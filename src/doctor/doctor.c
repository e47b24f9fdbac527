#include "doctor/doctor.h"

#include "doctor/rules/rules.h"

ClgDiagnosis *clg_doctor_examine_with_hardware(const ClgInventory *inventory, const ClgProbeOptions *options,
                                               const char *hardware, GCancellable *cancellable)
{
    g_autoptr(ClgFacts) facts = clg_facts_new(TRUE);

    clg_facts_run_drivers(facts, inventory, options, cancellable);
    clg_facts_read_hardware(facts, hardware);
    clg_facts_read_software(facts, "/");
    clg_facts_find_gaps(facts);
    clg_facts_try_fixes(facts, options->timeout, cancellable);
    return g_cancellable_is_cancelled(cancellable) ? NULL : clg_rules_judge(facts);
}

ClgDiagnosis *clg_doctor_examine(const ClgInventory *inventory, const ClgProbeOptions *options,
                                 GCancellable *cancellable)
{
    return clg_doctor_examine_with_hardware(inventory, options, "/", cancellable);
}

ClgDiagnosis *clg_doctor_examine_root(const char *root, GError **error)
{
    g_autoptr(ClgFacts) facts = clg_facts_new(FALSE);
    g_autofree char *name = g_filename_display_name(root);
    g_autoptr(GError) cause = NULL;
    g_autoptr(GDir) dir = g_dir_open(root, 0, &cause);

    if (!dir) {
        g_set_error_literal(error, CLG_ERROR, CLG_ERROR_UNREADABLE, cause->message);
        return NULL;
    }
    g_autofree char *any = clg_root_find(root, "/sys /proc /dev /etc /usr");
    if (!any) {
        g_set_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE,
                    _("%s is not a machine’s root folder: it holds none of sys, proc, dev, etc and usr."),
                    name);
        return NULL;
    }
    clg_facts_read_hardware(facts, root);
    clg_facts_read_software(facts, root);
    clg_facts_find_gaps(facts);
    return clg_rules_judge(facts);
}

ClgDiagnosis *clg_doctor_list_gpus(const ClgInventory *inventory)
{
    g_autoptr(ClgFacts) facts = clg_facts_new(TRUE);
    ClgDiagnosis *diagnosis = clg_diagnosis_new();

    clg_facts_list_devices(facts, inventory);
    clg_facts_read_hardware(facts, "/");
    clg_facts_match_devices(facts);
    clg_diagnosis_take_gpus(diagnosis, facts);
    return diagnosis;
}
