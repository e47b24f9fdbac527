/* A dump shows what was listed and what drivers printed, and nothing of the machine behind it. */
#include "doctor/doctor.h"
#include "doctor/rules/rules.h"

typedef struct {
    const ClgInventory *inventory;
    const ClgDevice *gpu; /* the first */
    guint gpus;
    char *notes;
    gboolean cut_off;
    gboolean untyped; /* as in the short list of clinfo -l */
} Dump;

/* A dump that has a GPU, or may have had one in its lost end, proves no fault. */
static ClgSeverity severity_of(const Dump *dump)
{
    return dump->gpu || dump->cut_off || dump->untyped ? CLG_SEVERITY_INFO : CLG_SEVERITY_ERROR;
}

static gboolean small_bar(const Dump *dump, ClgClaim *claim)
{
    claim->severity = severity_of(dump);
    clg_claim_say(claim, _("Intel’s driver says that Resizable BAR is off."));
    clg_claim_fix_small_bar(claim);
    return clg_text_matches(dump->notes, CLG_SMALL_BAR_PATTERN);
}

static gboolean unsupported(const Dump *dump, ClgClaim *claim)
{
    claim->severity = severity_of(dump);
    clg_claim_say(claim, _("A driver says that it does not support a GPU of that computer."));
    clg_claim_fix(claim, _("Upgrade the driver if the GPU is newer than it."));
    return clg_text_matches(dump->notes, CLG_UNSUPPORTED_PATTERN);
}

static gboolean cannot_compile(const Dump *dump, ClgClaim *claim)
{
    claim->severity = CLG_SEVERITY_ERROR;
    clg_claim_say(claim, _("A device is listed, but cannot build a kernel."));
    return clg_claim_explain_build_log(claim, dump->notes);
}

static gboolean rusticl_disabled(const Dump *dump, ClgClaim *claim)
{
    clg_claim_say(claim,
                  _("Mesa’s driver, rusticl, offers no device; it offers most GPUs only when asked to."));
    clg_claim_fix(
        claim,
        _("Set RUSTICL_ENABLE to the name of Mesa’s driver for the GPU: radeonsi for AMD, iris for Intel."));
    CLG_EACH (const ClgPlatform, platform, dump->inventory->platforms)
        if (platform->devices->len == 0 && g_str_equal(clg_platform_get_name(platform), "rusticl"))
            return severity_of(dump) == CLG_SEVERITY_ERROR;
    return FALSE;
}

static gboolean no_gpu_listed(const Dump *dump, ClgClaim *claim)
{
    if (dump->inventory->devices->len) {
        clg_claim_say(claim, _("The dump lists no GPU, and cannot show whether that computer has one."));
    } else {
        claim->severity = CLG_SEVERITY_ERROR;
        clg_claim_say(claim, dump->inventory->platforms->len
                                 ? _("A driver loads on that computer, but offers no device.")
                                 : _("No driver loads on that computer, or none can reach its GPU."));
    }
    clg_claim_fix(claim, _("To find the cause, run this on that computer:"));
    clg_claim_run(claim, "clgauge-cli doctor");
    return severity_of(dump) == CLG_SEVERITY_ERROR;
}

static void see_dump(ClgClaim *claim, const Dump *dump)
{
    CLG_EACH (const ClgPlatform, platform, dump->inventory->platforms)
        clg_claim_see(claim, ngettext("%s lists %u device.", "%s lists %u devices.", platform->devices->len),
                      clg_platform_get_name(platform), platform->devices->len);
    if (dump->inventory->platforms->len == 0)
        clg_claim_see(claim, _("The dump lists no platform."));
    clg_claim_see_log(claim, dump->notes);
}

static ClgVerdict judge(const Dump *dump, const ClgDiagnosis *diagnosis)
{
    gboolean good = !clg_diagnosis_has_error(diagnosis);
    const char *name = dump->gpu ? clg_device_get_name(dump->gpu) : NULL;

    if (dump->gpu && !good)
        return (ClgVerdict){g_strdup_printf(_("This dump lists %s, and shows a driver failing."), name)};
    if (!dump->gpu && dump->untyped && !dump->cut_off)
        return (ClgVerdict){g_strdup(_("This dump lists devices, but does not say which of them are GPUs.")),
                            good};
    if (dump->gpu && dump->cut_off)
        return (ClgVerdict){g_strdup_printf(_("This dump lists %s, and is cut off before its end."), name),
                            good};
    if (dump->gpus > 1)
        return (ClgVerdict){
            g_strdup_printf(ngettext("This dump lists %u GPU device, %s.",
                                     "This dump lists %u GPU devices, the first of them %s.", dump->gpus),
                            dump->gpus, name),
            good};
    if (dump->gpu)
        return (ClgVerdict){g_strdup_printf(_("This dump lists one GPU, %s."), name), good};
    if (dump->cut_off)
        return (ClgVerdict){g_strdup(_("This dump is cut off before it lists any GPU."))};
    return (ClgVerdict){g_strdup(dump->inventory->devices->len ? _("This dump lists no GPU.")
                                                               : _("This dump lists no OpenCL device."))};
}

static void take_devices(Dump *dump, ClgDiagnosis *diagnosis)
{
    CLG_EACH (const ClgDevice, device, dump->inventory->devices) {
        ClgVerdict verdict = {
            g_strdup_printf(_("%s is listed in this dump, which cannot show whether it computes correctly."),
                            clg_device_get_name(device)),
            TRUE};
        g_array_append_val(diagnosis->device_verdicts, verdict);
        dump->untyped |= !clg_values_get(device->properties, "CL_DEVICE_TYPE");
        if (clg_device_is_real_gpu(device) && dump->gpus++ == 0)
            dump->gpu = device;
    }
}

ClgDiagnosis *clg_doctor_examine_dump(const ClgInventory *inventory)
{
    static const struct {
        const char *id;
        gboolean (*fits)(const Dump *dump, ClgClaim *claim);
    } rules[] = {
        {"pcie-requirement", small_bar},        {"gpu-unsupported", unsupported},
        {"cannot-compile", cannot_compile},     {"unexplained", no_gpu_listed},
        {"rusticl-disabled", rusticl_disabled},
    };
    ClgDiagnosis *diagnosis = clg_diagnosis_new();
    g_autoptr(GString) notes = g_string_new(NULL);

    CLG_EACH (const char, note, inventory->notes)
        g_string_append_printf(notes, "%s\n", note);
    Dump dump = {.inventory = inventory,
                 .notes = notes->str,
                 .cut_off = clg_values_get_boolean(inventory->conditions, "cut-off")};
    /* AMD's clinfo stops at a platform with no device, which is the fault and not a bad paste. */
    dump.cut_off &= !clg_text_matches(dump.notes, "ERROR: clGetDeviceIDs\\(-1\\)");
    take_devices(&dump, diagnosis);
    for (gsize i = 0; i < G_N_ELEMENTS(rules); i++) {
        g_autoptr(ClgClaim) claim = clg_claim_new(rules[i].id, (ClgMatter){0});
        gboolean is_explained = rules[i].fits == no_gpu_listed && diagnosis->findings->len;
        if (is_explained || !rules[i].fits(&dump, claim))
            continue;
        see_dump(claim, &dump);
        clg_claim_publish(claim, diagnosis);
    }
    diagnosis->verdict = judge(&dump, diagnosis);
    return diagnosis;
}

void clg_doctor_judge_if_dump(ClgMachine *machine)
{
    if (machine->origin == CLG_ORIGIN_DUMP && !machine->diagnosis)
        machine->diagnosis = clg_doctor_examine_dump(machine->inventory);
}
