/* Rules on drivers that die and devices that fail their trial. */
#include "doctor/rules/rules.h"

static const struct {
    const char *pattern;
    const char *cause;
    const char *fix;
    const char *package; /* a key in the advice, or NULL */
} build_failures[] = {
    {"unknown target CPU", N_("Its compiler does not know this processor."),
     N_("Upgrade the driver to one that was built with a newer LLVM.")},
    {"(libclc|/clc/|spirv64-mesa3d|mesa3d\\.bc).*(not found|no "
     "such|cannot|unable|fail)|(cannot|unable|fail|error|no such).*(libclc|/clc/|mesa3d)",
     N_("Its library of built-in functions, libclc, is missing."),
     N_("Install the libclc package that matches Mesa’s version of LLVM.")},
    {"opencl-c(-base)?\\.h.*(not found|no such)", N_("Clang’s OpenCL headers are missing."),
     N_("Install Clang’s headers in the version that the driver was built with.")},
    {"Executable \"(ld|as|lld|ld\\.\\w+)\" doesn't exist|(linker|assembler) command failed|Final linking of "
     "kernel|cannot find (crt|-lgcc|-lc\\b|-lm\\b)",
     N_("It finds no working linker or assembler."),
     N_("Install a linker and the C library’s development files."), "linker"},
};

gboolean clg_claim_explain_build_log(ClgClaim *claim, const char *log)
{
    for (gsize i = 0; i < G_N_ELEMENTS(build_failures); i++) {
        if (!clg_text_matches(log, build_failures[i].pattern))
            continue;
        clg_claim_say(claim, "%s", _(build_failures[i].cause));
        clg_claim_fix(claim, "%s", _(build_failures[i].fix));
        if (build_failures[i].package && claim->subject.facts)
            clg_claim_install(claim, build_failures[i].package);
        return TRUE;
    }
    return FALSE;
}

static void see_trial(ClgClaim *claim, const ClgListed *listed)
{
    claim->severity = clg_listed_works(listed) ? CLG_SEVERITY_WARNING : CLG_SEVERITY_ERROR;
    clg_claim_see_log(claim, listed->trial->message);
    clg_claim_see_log(claim, listed->trial->log);
}

static void fix_by_reporting(ClgClaim *claim)
{
    clg_claim_fix(claim,
                  _("Try a newer or an earlier version of the driver, and send its makers this report."));
}

gboolean clg_rule_cannot_compile(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgListed *listed = subject->listed;
    gboolean was_refused = listed->stage == CLG_STAGE_BUILD && listed->trial->status == CLG_STATUS_FAILED;

    clg_claim_say(claim, _("%s is listed, but cannot build a kernel."), clg_device_get_name(listed->device));
    see_trial(claim, listed);
    if (listed->works_with_system_path) {
        clg_claim_say(claim, _("The linker that it needs is not on PATH."));
        clg_claim_fix(
            claim, _("Add the system’s programs to PATH. This was tried: with it, the trial kernel works."));
        clg_claim_run(claim, "export PATH=\"$PATH:/usr/bin:/bin\"");
        return TRUE;
    }
    /* PoCL links at the first launch, and aborts if it cannot. */
    if (clg_claim_explain_build_log(claim, listed->trial->log))
        return TRUE;
    if (subject->entry && subject->entry->family == CLG_FAMILY_NVIDIA &&
        !subject->facts->has_nvidia_compiler) {
        clg_claim_see(claim, _("There is no libnvidia-nvvm on the library path."));
        clg_claim_fix(claim,
                      _("Recent NVIDIA drivers compile with libnvidia-nvvm. Install it in the driver’s "
                        "version; for a container, upgrade the NVIDIA Container Toolkit on the host."));
    } else {
        fix_by_reporting(claim);
    }
    return was_refused;
}

gboolean clg_rule_wrong_result(const ClgMatter *subject, ClgClaim *claim)
{
    if (subject->listed->trial->status != CLG_STATUS_WRONG)
        return FALSE;
    clg_claim_say(claim, _("%s computes wrongly."), clg_device_get_name(subject->listed->device));
    see_trial(claim, subject->listed);
    clg_claim_fix(claim, _("Do not trust its results, and undo any overclocking."));
    fix_by_reporting(claim);
    return TRUE;
}

static gboolean trial_ended(const ClgMatter *subject, ClgClaim *claim, ClgStatus status, const char *summary)
{
    const ClgListed *listed = subject->listed;

    /* A driver that died in its probe as well has its finding already. */
    if (listed->trial->status != status ||
        (clg_listed_works(listed) && clg_driver_died(listed->device->platform->driver)))
        return FALSE;
    clg_claim_say(claim,
                  clg_listed_works(listed)
                      ? _("The driver of %s dies as a program exits, after its work is done.")
                      : summary,
                  clg_device_get_name(listed->device));
    see_trial(claim, listed);
    fix_by_reporting(claim);
    return TRUE;
}

gboolean clg_rule_trial_crash(const ClgMatter *subject, ClgClaim *claim)
{
    return trial_ended(subject, claim, CLG_STATUS_CRASHED, _("The driver of %s crashes on a trial kernel."));
}

gboolean clg_rule_trial_hang(const ClgMatter *subject, ClgClaim *claim)
{
    return trial_ended(subject, claim, CLG_STATUS_HUNG, _("The driver of %s hangs on a trial kernel."));
}

gboolean clg_rule_trial_failed(const ClgMatter *subject, ClgClaim *claim)
{
    return trial_ended(subject, claim, CLG_STATUS_FAILED,
                       _("%s is listed, but fails a trial kernel for no known reason."));
}

static gboolean driver_ended(const ClgMatter *subject, ClgClaim *claim, ClgDriverStatus status,
                             const char *summary)
{
    const ClgDriver *driver = subject->entry->driver;

    if (!driver || driver->status != status || subject->entry->twin)
        return FALSE;
    claim->severity = CLG_SEVERITY_WARNING;
    claim->harmless = driver->stage == CLG_STAGE_EXIT;
    CLG_EACH (const ClgListed, listed, subject->facts->listed)
        if (listed->device->platform->driver == driver && !listed->trial)
            claim->severity = CLG_SEVERITY_ERROR;
    clg_claim_say(claim, summary, clg_entry_get_title(subject->entry));
    clg_claim_see_entry(claim, subject->entry);
    clg_claim_see_log(claim, driver->message);
    clg_claim_see_log(claim, driver->output);
    fix_by_reporting(claim);
    if (!claim->harmless && !subject->facts->one_driver) {
        clg_claim_fix(claim,
                      _("Meanwhile, take it out of use, so that programs can reach the other drivers:"));
        clg_claim_disable(claim, subject->entry);
    }
    return TRUE;
}

gboolean clg_rule_driver_crash(const ClgMatter *subject, ClgClaim *claim)
{
    return driver_ended(subject, claim, CLG_DRIVER_CRASHED,
                        _("The driver %s crashes, and takes programs down with it."));
}

gboolean clg_rule_driver_hang(const ClgMatter *subject, ClgClaim *claim)
{
    return driver_ended(subject, claim, CLG_DRIVER_HUNG,
                        _("The driver %s hangs, and programs hang with it."));
}

/* GPUs are worth keeping before other devices. -1 if programs still die. */
static int worth(const ClgAttempt *attempt)
{
    int total = 0;

    CLG_EACH (const ClgDriver, driver, attempt->result->drivers)
        if (clg_driver_died(driver))
            return -1;
    CLG_EACH (const ClgDevice, device, attempt->result->devices)
        total += clg_device_is_real_gpu(device) ? 1000 : 1;
    return total;
}

gboolean clg_rule_driver_conflict(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;
    const ClgAttempt *best = NULL;
    gboolean any = FALSE;

    CLG_EACH (const ClgAttempt, attempt, facts->attempts) {
        any |= attempt->without != NULL;
        if (attempt->without && worth(attempt) >= (best ? worth(best) : 0))
            best = attempt;
    }
    if (!any)
        return FALSE;
    const ClgDriver *together = facts->others->drivers->pdata[0];
    claim->severity = CLG_SEVERITY_WARNING;
    clg_claim_say(claim, _("Each driver works alone, but a program that loads them all crashes or hangs."));
    CLG_EACH (const ClgEntry, entry, facts->entries)
        clg_claim_see_entry(claim, entry);
    clg_claim_see_log(claim, together->message);
    clg_claim_see_log(claim, together->output);
    if (best) {
        clg_claim_fix(claim, _("Take %s out of use. This was tried: without it, the others load together."),
                      clg_entry_get_title(best->without));
        clg_claim_disable(claim, best->without);
    } else {
        clg_claim_fix(claim,
                      _("Taking any one of them away does not help. Keep only the driver that you need."));
    }
    return TRUE;
}

static void see_everything(ClgClaim *claim, const ClgFacts *facts)
{
    clg_claim_see(claim, "%s, Linux %s", facts->os_name ? facts->os_name : "?",
                  facts->kernel_release ? facts->kernel_release : "?");
    CLG_EACH (const ClgCard, card, facts->cards) {
        clg_claim_see_card(claim, card);
        if (card->device_id)
            clg_claim_see(claim, _("Its PCI id is %04x:%04x."), card->vendor, card->device_id);
        if (card->node)
            clg_claim_see(claim, "%s: %04o", card->node->path, card->node->mode);
    }
    if (facts->nvidia_module)
        clg_claim_see(claim, _("/proc/driver/nvidia/version says %s."), facts->nvidia_module);
    if (facts->loader.path)
        clg_claim_see(claim, _("Programs get the loader %s."), facts->loader.real_path);
    CLG_EACH (const ClgEntry, entry, facts->entries) {
        clg_claim_see_entry(claim, entry);
        if (!entry->driver)
            continue;
        clg_claim_see(claim, "%s: %s", entry->driver->path ? entry->driver->path : entry->driver->library,
                      _(clg_driver_statuses[entry->driver->status].label));
        clg_claim_see_log(claim, entry->driver->message);
        clg_claim_see_log(claim, entry->driver->output);
    }
    for (gsize i = 0; i < CLG_N_VARIABLES; i++)
        if (clg_facts_getenv(facts, clg_variables[i].name))
            clg_claim_see_variable(claim, clg_variables[i].name);
}

gboolean clg_rule_unexplained(const ClgMatter *subject, ClgClaim *claim)
{
    if (!clg_facts_ran(subject->facts))
        return FALSE;
    if (subject->listed)
        clg_claim_say(claim, _("Other programs do not get %s, and no known cause fits."), subject->gap->name);
    else if (subject->card)
        clg_claim_say(claim, _("No driver offers %s, and no known cause fits."), subject->gap->name);
    else
        clg_claim_say(claim, _("No driver offers a device, and no known cause fits."));
    see_everything(claim, subject->facts);
    clg_claim_fix(claim, _("Paste this evidence when you ask for help. This saves a fuller report, with no "
                           "personal names in it:"));
    clg_claim_run(claim, "clgauge-cli export --output opencl-report.md");
    return TRUE;
}
