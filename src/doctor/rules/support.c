/* Rules on whether any installed driver is the one for a GPU. */
#include "doctor/rules/rules.h"

static gboolean is_at_least(const char *version, const char *least)
{
    return version && strverscmp(version, least) >= 0;
}

static gboolean is_mesa(const ClgEntry *entry)
{
    return entry && (entry->family == CLG_FAMILY_RUSTICL || entry->family == CLG_FAMILY_CLOVER);
}

void clg_claim_fix_with_mesa(ClgClaim *claim, const ClgCard *card)
{
    const ClgFacts *facts = claim->subject.facts;

    if (!card->mesa_driver) {
        clg_claim_fix(claim, _("PoCL can run OpenCL programs on the processor."));
        clg_claim_install(claim, "pocl");
        return;
    }
    g_autofree char *setting = clg_rusticl_setting(facts, card);
    clg_claim_fix(claim,
                  claim->fix->len ? _("Or use Mesa’s driver, rusticl.") : _("Use Mesa’s driver, rusticl."));
    if (!clg_facts_find_entry(facts, CLG_FAMILY_RUSTICL))
        clg_claim_install(claim, "mesa");
    clg_claim_set_variable(claim, setting);
    clg_claim_tried(claim, clg_facts_find_attempt(facts, setting, NULL));
}

gboolean clg_rule_no_vendor_support(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;
    const ClgCard *card = subject->card;
    gboolean is_nvidia = card->vendor == CLG_VENDOR_NVIDIA;

    if (is_nvidia && facts->wsl) {
        clg_claim_say(claim, _("NVIDIA offers no OpenCL driver under WSL."));
        clg_claim_see(claim, _("This is Microsoft’s kernel, and Windows lends it CUDA in /usr/lib/wsl/lib."));
        clg_claim_fix(claim,
                      _("Run the program on Windows itself, or use PoCL built with its CUDA backend."));
    } else if (is_nvidia && card->integrated) {
        clg_claim_say(claim, _("NVIDIA offers no OpenCL driver for Jetson boards."));
        clg_claim_see(claim, _("The device tree says: %s"), facts->board ? facts->board : card->address);
        clg_claim_fix(claim, _("Use PoCL built with its CUDA backend."));
    } else if (clg_text_matches(card->kernel_driver, "^(lima|vc4.*)$") ||
               card->chip->generation == CLG_GENERATION_INTEL_GEN7) {
        clg_claim_say(claim, _("No maintained OpenCL driver supports %s."), card->name);
        clg_claim_see_card(claim, card);
        clg_claim_fix_with_mesa(claim, card);
    } else {
        return FALSE;
    }
    return TRUE;
}

gboolean clg_rule_rusticl_disabled(const ClgMatter *subject, ClgClaim *claim)
{
    if (subject->listed || (subject->card && !is_mesa(subject->entry)))
        return FALSE;
    g_autofree char *setting = clg_rusticl_setting(subject->facts, subject->card);
    const ClgAttempt *attempt = clg_facts_find_attempt(subject->facts, setting, NULL);
    if (!clg_attempt_fills(subject->facts, attempt, subject->gap))
        return FALSE;
    /* A variable that hides a proper driver is the better explanation of having no device. */
    if (!subject->card &&
        clg_attempt_fills(subject->facts, clg_facts_find_attempt(subject->facts, "POCL_DEVICES", NULL),
                          subject->gap))
        return FALSE;
    if (subject->card)
        clg_claim_say(claim, _("Mesa’s driver, rusticl, offers %s only when asked to."), subject->card->name);
    else
        clg_claim_say(claim,
                      _("Mesa’s driver, rusticl, offers the processor as a device only when asked to."));
    clg_claim_see_variable(claim, "RUSTICL_ENABLE");
    clg_claim_set_variable(claim, setting);
    clg_claim_tried(claim, attempt);
    return TRUE;
}

/* Where the setting could not be tried. */
gboolean clg_rule_rusticl_may_be_disabled(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;
    const char *enabled = clg_facts_getenv(facts, "RUSTICL_ENABLE");

    if (!subject->entry || subject->entry->family != CLG_FAMILY_RUSTICL ||
        (enabled && strstr(enabled, subject->card->mesa_driver)))
        return FALSE;
    g_autofree char *setting = clg_rusticl_setting(facts, subject->card);
    if (clg_facts_find_attempt(facts, setting, NULL))
        return FALSE;
    claim->uncertain = !clg_facts_ran(facts);
    clg_claim_say(claim, _("Mesa’s driver, rusticl, may offer %s only when asked to."), subject->card->name);
    clg_claim_see_card(claim, subject->card);
    clg_claim_see_variable(claim, "RUSTICL_ENABLE");
    clg_claim_set_variable(claim, setting);
    return TRUE;
}

gboolean clg_rule_rocm_unsupported(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;
    const ClgCard *card = subject->card;
    const ClgAttempt *attempt = clg_facts_find_attempt(facts, "ROC_ENABLE_PRE_VEGA=1", NULL);
    gboolean is_gfx8 = card->chip->generation == CLG_GENERATION_AMD_GFX8;
    gboolean was_dropped = is_at_least(facts->rocm_version, "7");
    gboolean needs_setting = is_gfx8 && !was_dropped && is_at_least(facts->rocm_version, "4.5") && !attempt &&
                             !clg_facts_getenv(facts, "ROC_ENABLE_PRE_VEGA");

    if (!subject->entry || subject->entry->family != CLG_FAMILY_ROCM ||
        card->chip->generation == CLG_GENERATION_CURRENT)
        return FALSE;
    clg_claim_see(claim, _("Its PCI id is %04x:%04x."), card->vendor, card->device_id);
    if (facts->rocm_version)
        clg_claim_see(claim, _("The installed runtime is version %s."), facts->rocm_version);
    if (needs_setting || clg_attempt_fills(facts, attempt, subject->gap)) {
        clg_claim_say(claim, _("ROCm offers %s, which is older than Vega, only when asked to."), card->name);
        clg_claim_set_variable(claim, "ROC_ENABLE_PRE_VEGA=1");
        clg_claim_tried(claim, attempt);
        return TRUE;
    }
    if (!clg_facts_ran(facts) && !was_dropped && !clg_card_needs_mesa(card))
        return FALSE;
    clg_claim_say(claim, _("%s is too old for this ROCm."), card->name);
    clg_claim_fix_with_mesa(claim, card);
    return TRUE;
}

static gboolean has_intel_legacy(const ClgFacts *facts)
{
    CLG_EACH (const ClgEntry, entry, facts->entries)
        if (entry->family == CLG_FAMILY_INTEL && clg_text_matches(entry->name, "legacy"))
            return TRUE;
    return FALSE;
}

gboolean clg_rule_intel_unsupported(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;
    const ClgCard *card = subject->card;
    const char *version = facts->intel_version;

    if (!subject->entry || subject->entry->family != CLG_FAMILY_INTEL)
        return FALSE;
    clg_claim_see(claim, _("Its PCI id is %04x:%04x."), card->vendor, card->device_id);
    if (version)
        clg_claim_see(claim, _("The installed runtime is version %s."), version);
    if (version && g_ascii_strtoull(version, NULL, 10) < card->chip->runtime_year) {
        clg_claim_say(claim, _("%s is newer than the installed Intel runtime."), card->name);
        clg_claim_fix(
            claim,
            _("Upgrade Intel’s compute runtime, from a newer release of your distribution or from Intel."));
        return TRUE;
    }
    if (card->chip->generation != CLG_GENERATION_INTEL_LEGACY || has_intel_legacy(facts) ||
        !(version ? is_at_least(version, "24.36") : clg_facts_ran(facts)))
        return FALSE;
    clg_claim_say(claim,
                  _("Intel’s runtime no longer supports %s: its releases since 24.35 need Gen12 or later."),
                  card->name);
    clg_claim_fix(claim, _("Install Intel’s legacy runtime, which Intel ships as intel-opencl-icd-legacy1."));
    /* Where the distribution's one package still serves these GPUs, this runtime came from elsewhere. */
    if (!clg_claim_install(claim, "intel-legacy") || !strstr(claim->command->str, "legacy")) {
        g_string_truncate(claim->command, 0);
        clg_claim_fix_with_mesa(claim, card);
    }
    return TRUE;
}

gboolean clg_rule_driver_says_unsupported(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgDriver *driver = subject->entry ? subject->entry->driver : NULL;

    if (!driver || !clg_text_matches(driver->output, CLG_UNSUPPORTED_PATTERN))
        return FALSE;
    clg_claim_say(claim, _("The driver %s says that it does not support %s."),
                  clg_entry_get_title(subject->entry), subject->card->name);
    clg_claim_see_log(claim, driver->output);
    clg_claim_fix(claim, _("Upgrade the driver if the GPU is newer than it."));
    clg_claim_fix_with_mesa(claim, subject->card);
    return TRUE;
}

/* The key in the advice of the vendor's own runtime for a GPU; NULL if only Mesa serves it. */
static const char *vendor_package_for(const ClgCard *card)
{
    ClgGeneration generation = card->chip->generation;

    if (card->vendor == CLG_VENDOR_NVIDIA)
        return card->mesa_driver ? "nvidia-kernel" : "nvidia";
    if (card->vendor == CLG_VENDOR_INTEL)
        return generation == CLG_GENERATION_INTEL_LEGACY ? "intel-legacy" : "intel";
    return card->vendor == CLG_VENDOR_AMD && generation == CLG_GENERATION_CURRENT ? "rocm" : NULL;
}

static void see_registered(ClgClaim *claim, const ClgFacts *facts)
{
    CLG_EACH (const ClgEntry, entry, facts->entries)
        clg_claim_see_entry(claim, entry);
    if (facts->entries->len == 0)
        clg_claim_see(claim, _("There is no .icd file in %s."), facts->vendors);
}

/* A driver that we do not know by name may be the one for the GPU, unless it was seen not to offer it. */
static gboolean has_untried_driver(const ClgFacts *facts)
{
    CLG_EACH (const ClgEntry, entry, facts->entries)
        if (entry->family == CLG_FAMILY_UNKNOWN && clg_entry_is_usable(entry) && !clg_facts_ran(facts))
            return !clg_text_matches(entry->name, "intelocl|oclgrind");
    return FALSE;
}

gboolean clg_rule_no_driver(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;
    const ClgCard *card = subject->card;
    const char *package = vendor_package_for(card);

    if (!facts->drivers_known ||
        (subject->entry && !(is_mesa(subject->entry) && package && clg_facts_ran(facts))))
        return FALSE;
    claim->uncertain = has_untried_driver(facts);
    clg_claim_say(claim,
                  subject->entry ? _("No installed OpenCL driver supports %s.")
                                 : _("No OpenCL driver is installed for %s."),
                  card->name);
    clg_claim_see_card(claim, card);
    see_registered(claim, facts);
    if (card->vendor == CLG_VENDOR_NVIDIA && facts->container && !card->mesa_driver) {
        clg_claim_fix(claim, _("Have the container given the host’s driver; with Docker, add: --gpus all -e "
                               "NVIDIA_DRIVER_CAPABILITIES=compute,utility"));
    } else if (package && clg_claim_install(claim, package)) {
        g_string_prepend(g_string_prepend(claim->fix, claim->fix->len ? " " : ""),
                         _("Install the vendor’s driver."));
    } else if (card->mesa_driver && !subject->entry) {
        clg_claim_fix_with_mesa(claim, card);
    } else {
        clg_claim_fix(claim, _("Install the OpenCL driver from the GPU’s vendor; no package of this "
                               "distribution is known to hold it."));
    }
    return TRUE;
}

gboolean clg_rule_no_driver_at_all(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;

    if (subject->gap->name)
        return FALSE;
    /* A driver that should have given a device is not explained by the lack of a GPU. */
    CLG_EACH (const ClgEntry, entry, facts->entries)
        if (facts->one_driver || entry->family == CLG_FAMILY_POCL || entry->family == CLG_FAMILY_UNKNOWN)
            return FALSE;
    clg_claim_say(claim, _("No OpenCL driver is installed for anything in this computer."));
    see_registered(claim, facts);
    clg_claim_fix(claim, _("PoCL can run OpenCL programs on the processor."));
    clg_claim_install(claim, "pocl");
    return TRUE;
}

gboolean clg_rule_no_gpu(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;

    if (facts->cards->len || !facts->hardware_known || facts->one_driver)
        return FALSE;
    clg_claim_say(claim, _("This computer has no GPU, or its firmware has turned it off."));
    clg_claim_see(claim, _("There is none on the PCI bus or in the device tree."));
    CLG_EACH (const char, display, facts->other_displays)
        clg_claim_see(claim, _("The device at %s is a display adapter or an accelerator, not a GPU."),
                      display);
    if (facts->wsl)
        clg_claim_fix(claim, _("WSL hides the GPU until its vendor’s driver for WSL is installed here."));
    else
        clg_claim_fix(claim, _("If it should have one, check the firmware’s graphics settings and the card’s "
                               "power. A virtual machine needs the GPU passed through."));
    return TRUE;
}
