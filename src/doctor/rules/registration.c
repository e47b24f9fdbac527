/* Rules on .icd files and the libraries that they name. */
#include "doctor/rules/rules.h"

static const char *load_error_of(const ClgEntry *entry)
{
    return entry->driver ? entry->driver->load_error : NULL;
}

/* Makes the entry name `library`, or takes it out of use if another does that already. */
static void mend(ClgClaim *claim, const ClgEntry *entry, const char *library)
{
    if (entry->twin) {
        clg_claim_fix(claim, _("Take it out of use: %s registers this driver properly."), entry->twin->file);
        clg_claim_disable(claim, entry);
        claim->harmless = TRUE;
        claim->severity = CLG_SEVERITY_INFO;
        return;
    }
    gboolean in_place = entry->file && entry->defect != CLG_ICD_WRONG_SUFFIX;
    clg_claim_fix(claim, _("Register the driver with a file that holds only the name of its library."));
    if (!in_place)
        clg_claim_disable(claim, entry);
    clg_claim_write_icd(claim, entry, in_place ? entry->file : NULL, library);
    clg_claim_tried(claim, clg_facts_find_attempt(claim->subject.facts, NULL, entry));
}

static void reinstall(ClgClaim *claim, const ClgEntry *entry)
{
    gboolean is_mesa = entry->family == CLG_FAMILY_RUSTICL || entry->family == CLG_FAMILY_CLOVER;

    if (entry->family)
        clg_claim_install(claim, is_mesa ? "mesa" : clg_families[entry->family].word);
}

gboolean clg_rule_icd_is_loader(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgEntry *entry = subject->entry;

    if (!entry->library.is_loader || entry->defect == CLG_ICD_WRONG_SUFFIX)
        return FALSE;
    claim->severity = CLG_SEVERITY_WARNING;
    clg_claim_say(claim,
                  _("An OpenCL loader is registered as if it were a driver, which can make programs hang."));
    clg_claim_see_entry(claim, entry);
    clg_claim_see(claim, _("%s is a loader."), entry->library.real_path);
    clg_claim_fix(claim, _("Take it out of use."));
    clg_claim_disable(claim, entry);
    return TRUE;
}

gboolean clg_rule_wrong_architecture(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgEntry *entry = subject->entry;
    const ClgEntry *best = entry->family ? clg_facts_find_entry(subject->facts, entry->family) : entry;
    const char *architecture = entry->library.foreign_architecture;

    if (!architecture &&
        !clg_text_matches(load_error_of(entry), "wrong ELF class|invalid ELF header|file too short"))
        return FALSE;
    if (architecture) {
        clg_claim_say(claim,
                      _("The driver %s is built for %s, so this computer’s own programs cannot load it."),
                      clg_entry_get_title(entry), architecture);
        clg_claim_see_entry(claim, entry);
        clg_claim_see(claim, _("The ELF header of %s says %s."), entry->library.real_path, architecture);
    } else {
        clg_claim_say(claim, _("The driver %s is not a library that this computer can load."),
                      clg_entry_get_title(entry));
        clg_claim_see_entry(claim, entry);
    }
    clg_claim_see_log(claim, load_error_of(entry));
    if (entry->twin || (best != entry && clg_entry_is_usable(best))) {
        claim->harmless = TRUE;
        clg_claim_fix(claim, _("Nothing needs doing: the native driver is registered beside it."));
    } else if (entry->replacement) {
        clg_claim_fix(claim, _("Register the native library as well."));
        clg_claim_write_icd(claim, entry, NULL, entry->replacement);
        clg_claim_tried(claim, clg_facts_find_attempt(subject->facts, NULL, entry));
    } else {
        clg_claim_fix(claim, _("Install the driver’s package for this computer’s own architecture."));
        reinstall(claim, entry);
    }
    return TRUE;
}

gboolean clg_rule_icd_dangling(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgEntry *entry = subject->entry;

    if (!entry->dangling)
        return FALSE;
    clg_claim_say(claim, _("The driver %s is registered, but its library is not there."),
                  clg_entry_get_title(entry));
    clg_claim_see_entry(claim, entry);
    if (load_error_of(entry))
        clg_claim_see_log(claim, load_error_of(entry));
    else
        clg_claim_see(claim, _("No such library was found."));
    if (entry->replacement) {
        clg_claim_see(claim, _("%s is installed."), entry->replacement);
        mend(claim, entry, entry->replacement);
        return TRUE;
    }
    clg_claim_fix(claim, _("If you need this driver, install it again. If it was removed on purpose, take "
                           "what is left of it out of use:"));
    clg_claim_disable(claim, entry);
    return TRUE;
}

static gboolean has_use_for(const ClgFacts *facts, ClgFamily family)
{
    CLG_EACH (const ClgCard, card, facts->cards)
        if (clg_family_serves(family, card))
            return TRUE;
    return family == CLG_FAMILY_UNKNOWN || family == CLG_FAMILY_POCL;
}

gboolean clg_rule_dependency_missing(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgEntry *entry = subject->entry;
    const char *error = load_error_of(entry);
    g_autofree char *absent = clg_text_capture(error, "^(.+): cannot open shared object file: No such");
    g_autofree char *symbol = clg_text_capture(error, "(?:version [`']|undefined symbol: )([^',\\s]+)");

    if (!absent && !symbol)
        return FALSE;
    claim->severity = has_use_for(subject->facts, entry->family) ? CLG_SEVERITY_WARNING : CLG_SEVERITY_INFO;
    if (absent) {
        clg_claim_say(claim, _("The driver %s needs the library %s, which is not installed."),
                      clg_entry_get_title(entry), absent);
        clg_claim_fix(claim,
                      _("Install the package that holds %s, or add its folder to LD_LIBRARY_PATH. This lists "
                        "all that the driver lacks:"),
                      absent);
    } else {
        clg_claim_say(claim, _("The driver %s needs %s, which the libraries that it gets do not have."),
                      clg_entry_get_title(entry), symbol);
        clg_claim_fix(claim, _("Upgrade that library, take an older copy of it off LD_LIBRARY_PATH, or use a "
                               "driver built for this distribution. This lists all that the driver lacks:"));
    }
    clg_claim_see_entry(claim, entry);
    clg_claim_see_log(claim, error);
    clg_claim_run(claim, "ldd -r %s 2>&1 | grep -E 'not found|undefined'",
                  entry->library.path ? entry->library.path : entry->name);
    return TRUE;
}

static const char *const defects[] = {
    [CLG_ICD_UNREADABLE] = N_("%s cannot be read, so programs skip that driver."),
    [CLG_ICD_EMPTY] = N_("%s names no library, so programs skip it."),
    [CLG_ICD_WRONG_SUFFIX] = N_("The name of %s does not end in .icd, so programs skip that driver."),
    [CLG_ICD_STRAY_TEXT] = N_("%s holds more than the library’s name, such as a Windows line ending, a space "
                              "or a comment, so programs skip that driver."),
    [CLG_ICD_MORE_LINES] =
        N_("%s has more than one line, so programs that use Khronos’s or CUDA’s loader skip that driver."),
};

gboolean clg_rule_icd_malformed(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgEntry *entry = subject->entry;

    if (entry->defect == CLG_ICD_SOUND || (entry->defect == CLG_ICD_WRONG_SUFFIX && entry->twin))
        return FALSE;
    claim->harmless = !clg_entry_is_skipped(subject->facts, entry);
    if (entry->defect == CLG_ICD_STRAY_TEXT && !clg_facts_ran(subject->facts) &&
        has_use_for(subject->facts, entry->family))
        claim->severity = CLG_SEVERITY_WARNING;
    clg_claim_say(claim, _(defects[entry->defect]), entry->file);
    if (entry->text)
        clg_claim_see(claim, _("It holds \"%s\"."), entry->text);
    else
        clg_claim_see(claim, entry->exists ? _("%s cannot be opened as a file.") : _("%s leads to no file."),
                      entry->file);

    if (entry->name) {
        mend(claim, entry, entry->name);
    } else if (entry->defect == CLG_ICD_UNREADABLE && entry->exists) {
        claim->severity = CLG_SEVERITY_WARNING;
        clg_claim_fix(claim, _("Let everybody read it."));
        clg_claim_run(claim, "@chmod a+r %s", entry->file);
    } else if (entry->exists && entry->replacement) {
        mend(claim, entry, entry->replacement);
    } else {
        clg_claim_fix(claim, _("Write the name of the driver’s library in it, or take it out of use:"));
        clg_claim_disable(claim, entry);
    }
    return TRUE;
}

gboolean clg_rule_icd_duplicate(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgEntry *entry = subject->entry;
    gboolean is_empty = entry->driver && entry->driver->status == CLG_DRIVER_EMPTY;

    if (!entry->file || !entry->twin || !clg_entry_is_usable(entry))
        return FALSE;
    claim->harmless = TRUE;
    /* Only Khronos's loader reads OCL_ICD_FILENAMES, and it loads a library once. */
    if (!is_empty && (subject->facts->loader.ignores_filenames || !subject->facts->live))
        claim->severity = CLG_SEVERITY_WARNING;
    clg_claim_say(
        claim, _("The driver %s is registered twice, so programs that use ocl-icd list its devices twice."),
        clg_entry_get_title(entry));
    clg_claim_see_entry(claim, entry->twin);
    clg_claim_see_entry(claim, entry);
    if (entry->library.real_path)
        clg_claim_see(claim, _("Both are %s."), entry->library.real_path);
    clg_claim_fix(claim, _("Take the extra file out of use."));
    clg_claim_disable(claim, entry);
    return TRUE;
}

static gboolean would_fill(const ClgMatter *subject, const ClgEntry *entry)
{
    const ClgAttempt *attempt = clg_facts_find_attempt(subject->facts, NULL, entry);

    if (clg_attempt_fills(subject->facts, attempt, subject->gap))
        return TRUE;
    if (!subject->card)
        return entry->family == CLG_FAMILY_POCL && !clg_facts_ran(subject->facts);
    if (!clg_family_serves(entry->family, subject->card))
        return FALSE;
    gboolean has_own = subject->entry && clg_families[subject->entry->family].vendor;
    return clg_families[entry->family].vendor ? !has_own && !clg_card_needs_mesa(subject->card)
                                              : !subject->entry;
}

gboolean clg_rule_icd_missing(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;

    CLG_EACH (const ClgEntry, entry, facts->unregistered) {
        if (subject->listed || facts->one_driver || !would_fill(subject, entry))
            continue;
        clg_claim_say(claim, _("The driver %s is installed but not registered, so no program loads it."),
                      clg_entry_get_title(entry));
        clg_claim_see(claim, _("%s is installed."), entry->library.path);
        clg_claim_see(claim, _("No .icd file in %s names it."), facts->vendors);
        clg_claim_fix(claim, _("Register it with an .icd file."));
        clg_claim_write_icd(claim, entry, NULL, entry->name);
        clg_claim_tried(claim, clg_facts_find_attempt(facts, NULL, entry));
        return TRUE;
    }
    return FALSE;
}
