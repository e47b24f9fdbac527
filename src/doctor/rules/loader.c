/* Rules on the loader, and on the environment that programs run in. */
#include "doctor/rules/rules.h"

gboolean clg_rule_no_loader(const ClgMatter *subject, ClgClaim *claim)
{
    if (!subject->facts->no_loader)
        return FALSE;
    claim->severity = CLG_SEVERITY_ERROR;
    clg_claim_say(claim, _("The OpenCL loader is not installed, so no program can reach any driver."));
    clg_claim_see(claim, _("There is no libOpenCL.so.1 for this architecture on the library path."));
    clg_claim_fix(claim, _("Install the loader, ocl-icd."));
    clg_claim_install(claim, "loader");
    return TRUE;
}

static void see_loader(ClgClaim *claim, const ClgFacts *facts)
{
    if (facts->loader.path)
        clg_claim_see(claim, _("Programs get the loader %s."), facts->loader.real_path);
    if (facts->foreign_loader && facts->system_loader.path)
        clg_claim_see(claim, _("The system’s own loader is %s."), facts->system_loader.real_path);
}

/* What other programs were seen to get counts for more than what their loader's file suggests. */
static gboolean is_ignored(const ClgFacts *facts, const ClgEntry *entry)
{
    CLG_EACH (const ClgListed, listed, facts->listed)
        if (listed->entry == entry && !facts->others_die && !facts->no_loader)
            return listed->hidden;
    return facts->loader.ignores_filenames;
}

gboolean clg_rule_filenames_ignored(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;
    const ClgEntry *entry = subject->entry;

    if (g_strcmp0(entry->variable, "OCL_ICD_FILENAMES") != 0 || entry->twin ||
        (entry->driver && entry->driver->status != CLG_DRIVER_OK))
        return FALSE;
    if (is_ignored(facts, entry)) {
        clg_claim_say(claim,
                      _("Other programs do not get the driver %s: only OCL_ICD_FILENAMES names it, and their "
                        "loader ignores that variable."),
                      clg_entry_get_title(entry));
    } else if (facts->system_loader.ignores_filenames) {
        claim->harmless = TRUE;
        clg_claim_say(claim,
                      _("Only OCL_ICD_FILENAMES names the driver %s. That works here, but a program that is "
                        "given the system’s own loader would not get it."),
                      clg_entry_get_title(entry));
    } else {
        return FALSE;
    }
    clg_claim_see_variable(claim, "OCL_ICD_FILENAMES");
    clg_claim_see(claim, _("No .icd file in %s names it."), facts->vendors);
    see_loader(claim, facts);
    clg_claim_fix(claim, _("Register it with an .icd file, which every loader reads."));
    clg_claim_write_icd(claim, entry, NULL, entry->name);
    clg_claim_tried(claim, clg_facts_find_attempt(facts, NULL, entry));
    return TRUE;
}

static gboolean hides(const ClgMatter *subject, const ClgVariable *variable)
{
    const ClgFacts *facts = subject->facts;
    const char *value = clg_facts_getenv(facts, variable->name);

    if (!value)
        return FALSE;
    if (clg_attempt_fills(facts, clg_facts_find_attempt(facts, variable->name, NULL), subject->gap))
        return TRUE;
    if (subject->listed || !subject->entry || !variable->vendor ||
        clg_families[subject->entry->family].vendor != variable->vendor)
        return FALSE;
    return clg_card_has_sibling(facts, subject->card) ||
           (variable->empty_hides_all && (!*value || g_str_equal(value, "-1")));
}

gboolean clg_rule_variable_hides(const ClgMatter *subject, ClgClaim *claim)
{
    for (const ClgVariable *variable = clg_variables; variable < clg_variables + CLG_N_VARIABLES;
         variable++) {
        if (!hides(subject, variable))
            continue;
        clg_claim_see_variable(claim, variable->name);
        if (variable->vendor && subject->card && clg_card_has_sibling(subject->facts, subject->card)) {
            claim->intended = TRUE;
            clg_claim_say(
                claim, _("%s gives programs only some of this computer’s GPUs, as is usual in a batch job."),
                variable->name);
            return TRUE;
        }
        if (subject->gap->name)
            clg_claim_say(claim, _("The variable %s hides %s."), variable->name, subject->gap->name);
        else
            clg_claim_say(claim, _("The variable %s hides every OpenCL device."), variable->name);
        clg_claim_set_variable(claim, variable->name);
        clg_claim_tried(claim, clg_facts_find_attempt(subject->facts, variable->name, NULL));
        return TRUE;
    }
    return FALSE;
}

gboolean clg_rule_vendors_ignored(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;
    const char *vendors = clg_facts_getenv(facts, "OCL_ICD_VENDORS");

    if (!subject->listed || !vendors || facts->loader.is_ocl_icd || g_str_has_suffix(vendors, "/"))
        return FALSE;
    g_autofree char *setting = g_strconcat("OCL_ICD_VENDORS=", vendors, "/", NULL);
    const ClgAttempt *attempt = clg_facts_find_attempt(facts, setting, NULL);
    clg_claim_say(claim,
                  _("Other programs do not get %s: their loader reads OCL_ICD_VENDORS only as a folder that "
                    "ends in a slash."),
                  subject->gap->name);
    clg_claim_see_variable(claim, "OCL_ICD_VENDORS");
    see_loader(claim, facts);
    if (clg_attempt_fills(facts, attempt, subject->gap)) {
        clg_claim_set_variable(claim, setting);
        clg_claim_tried(claim, attempt);
    } else {
        g_autofree char *named =
            g_strconcat("OCL_ICD_FILENAMES=", subject->listed->device->platform->driver->library, NULL);
        clg_claim_set_variable(claim, named);
    }
    return TRUE;
}

static void fix_with_system_loader(ClgClaim *claim, const ClgFacts *facts)
{
    if (!facts->system_loader.path) {
        clg_claim_fix(claim, _("Install the loader, ocl-icd."));
        clg_claim_install(claim, "loader");
        return;
    }
    g_autofree char *setting = g_strconcat("LD_PRELOAD=", facts->system_loader.path, NULL);
    clg_claim_fix(claim, _("Take its folder off the library path, or put the system’s loader first."));
    clg_claim_set_variable(claim, setting);
}

gboolean clg_rule_foreign_loader_hides(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;
    const char *setting = "OCL_ICD_VENDORS=" CLG_SYSTEM_VENDORS "/";
    const ClgAttempt *attempt = clg_facts_find_attempt(facts, setting, NULL);

    if (!subject->listed || !facts->foreign_loader || clg_facts_getenv(facts, "OCL_ICD_VENDORS"))
        return FALSE;
    clg_claim_say(claim,
                  _("Other programs do not get %s: a loader that is not the system’s comes first, and does "
                    "not find it."),
                  subject->gap->name);
    see_loader(claim, facts);
    if (clg_attempt_fills(facts, attempt, subject->gap)) {
        clg_claim_set_variable(claim, setting);
        clg_claim_tried(claim, attempt);
    } else {
        fix_with_system_loader(claim, facts);
    }
    return TRUE;
}

static const ClgPlatform *find_newer_platform(const ClgFacts *facts)
{
    CLG_EACH (const ClgListed, listed, facts->listed) {
        const ClgPlatform *platform = listed->device->platform;
        if (clg_text_matches(clg_values_get_string(platform->properties, "CL_PLATFORM_VERSION"),
                             "^OpenCL [2-9]"))
            return platform;
    }
    return NULL;
}

gboolean clg_rule_foreign_loader(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;
    const ClgPlatform *newer = facts->loader.predates_opencl_2 ? find_newer_platform(facts) : NULL;

    if (!facts->foreign_loader || facts->one_driver)
        return FALSE;
    see_loader(claim, facts);
    if (!newer) {
        clg_claim_say(claim, _("Programs get an OpenCL loader that is not the system’s own."));
        return TRUE;
    }
    claim->severity = CLG_SEVERITY_WARNING;
    clg_claim_say(claim, _("Programs get a loader that is not the system’s own, and is too old for %s."),
                  clg_platform_get_name(newer));
    clg_claim_see(claim, _("It lacks the functions of OpenCL 2.0."));
    fix_with_system_loader(claim, facts);
    return TRUE;
}

gboolean clg_rule_sandbox(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;
    const ClgCard *card = subject->card;
    gboolean lacks_node = card && ((card->node && card->node->access == CLG_ACCESS_ABSENT) ||
                                   (card->control && card->control->access == CLG_ACCESS_ABSENT));

    if ((!facts->flatpak && !clg_facts_getenv(facts, "SNAP")) || subject->listed ||
        (subject->entry && !lacks_node))
        return FALSE;
    clg_claim_say(claim,
                  lacks_node ? _("This is a %s sandbox, which hides the GPU’s device nodes.")
                             : _("This is a %s sandbox, which hides the system’s OpenCL drivers."),
                  facts->flatpak ? "Flatpak" : "Snap");
    if (!facts->flatpak) {
        clg_claim_see_variable(claim, "SNAP");
        clg_claim_fix(claim, _("A confined snap gets only the drivers that it carries. Use the program from "
                               "your distribution’s own package."));
    } else {
        clg_claim_see(claim, _("/.flatpak-info exists."));
        clg_claim_fix(claim,
                      lacks_node
                          ? _("Let the application use all devices (flatpak override --device=all), or use "
                              "the program from your distribution’s own package.")
                          : _("A Flatpak gets only the drivers of its runtime’s extensions. Update those "
                              "(flatpak update), or use the program from your distribution’s own package."));
    }
    return TRUE;
}
