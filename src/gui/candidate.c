#include "gui/candidate.h"

ClgCandidate *clg_candidate_new_for_device(ClgMachine *machine, const ClgDevice *device)
{
    ClgCandidate *candidate = g_atomic_rc_box_new0(ClgCandidate);

    candidate->name = g_strdup(clg_device_get_name(device));
    /* Translators: a driver's version, and "This computer" or a file's name. */
    candidate->detail =
        g_strdup_printf(_("Driver %s, %s"), clg_device_get_driver_version(device), machine->name);
    candidate->machine = clg_machine_ref(machine);
    candidate->device = device;
    return candidate;
}

ClgCandidate *clg_candidate_new_for_run(ClgRun *run)
{
    ClgCandidate *candidate = g_atomic_rc_box_new0(ClgCandidate);
    g_autofree char *date = clg_run_format_date(run);

    candidate->name = g_strdup(run->identity.device);
    /* Translators: a driver's version, and a date and time. */
    candidate->detail = g_strdup_printf(_("Driver %s, saved run of %s"), run->identity.driver_version, date);
    candidate->run = clg_run_ref(run);
    return candidate;
}

ClgCandidate *clg_candidate_ref(ClgCandidate *candidate)
{
    return g_atomic_rc_box_acquire(candidate);
}

static void candidate_clear(gpointer data)
{
    ClgCandidate *candidate = data;
    g_free(candidate->name);
    g_free(candidate->detail);
    g_clear_pointer(&candidate->machine, clg_machine_unref);
    g_clear_pointer(&candidate->run, clg_run_unref);
}

void clg_candidate_unref(ClgCandidate *candidate)
{
    g_atomic_rc_box_release_full(candidate, candidate_clear);
}
