/* The one sentence about the machine, and about each device. */
#include "doctor/rules/rules.h"

static ClgVerdict say(gboolean good, const char *format, ...) G_GNUC_PRINTF(2, 3);
static ClgVerdict say(gboolean good, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    char *sentence = g_strdup_vprintf(format, values);
    va_end(values);
    return (ClgVerdict){sentence, good};
}

static ClgVerdict judge_device(const ClgFacts *facts, const ClgListed *listed, const char *name)
{
    if (!listed->trial)
        return say(FALSE, _("%s is listed, but its driver fails before it can be used."), name);
    if (listed->trial->status == CLG_STATUS_UNSUPPORTED)
        return say(TRUE, _("%s is detected, but has no compiler to try a kernel with."), name);
    if (listed->trial->status == CLG_STATUS_WRONG)
        return say(FALSE, _("%s is detected, but computes wrongly."), name);
    if (!clg_listed_works(listed))
        return say(FALSE, _("%s is detected, but cannot run a kernel."), name);
    if (listed->hidden || facts->no_loader)
        return say(FALSE, _("%s computes correctly, but your other programs will not see it."), name);
    if (facts->others_die)
        return say(FALSE,
                   _("%s computes correctly, but your other programs crash or hang before they reach it."),
                   name);
    if (clg_device_is_real_gpu(listed->device))
        return say(TRUE, _("Your %s is detected and computes correctly."), name);
    return say(TRUE, _("%s computes correctly; it is not a GPU."), name);
}

static const ClgFinding *find_worst(const ClgDiagnosis *diagnosis, ClgSeverity at_least)
{
    const ClgFinding *first = diagnosis->findings->len ? diagnosis->findings->pdata[0] : NULL;
    return first && first->severity <= at_least ? first : NULL;
}

static int merit(const ClgCard *card)
{
    return 4 * (card->seen && clg_listed_works(card->listed)) + 2 * (card->listed || card->seen) +
           !card->integrated;
}

/* The GPU that comes closest to working; of equals, a card before an integrated GPU. */
static const ClgCard *find_main_card(const ClgFacts *facts)
{
    const ClgCard *best = NULL;

    CLG_EACH (const ClgCard, card, facts->cards)
        if ((!facts->one_driver || card->listed) && (!best || merit(card) > merit(best)))
            best = card;
    return best;
}

static ClgVerdict judge_files(const ClgDiagnosis *diagnosis, const ClgCard *card)
{
    if (clg_diagnosis_has_error(diagnosis))
        return card ? say(FALSE, _("These files show why OpenCL cannot use %s."), card->name)
                    : say(FALSE, _("These files show why OpenCL has no device."));
    if (find_worst(diagnosis, CLG_SEVERITY_WARNING))
        return say(TRUE,
                   _("These files show a problem, though not one that stops OpenCL; no driver was started."));
    return say(TRUE, _("These files show no fault; no driver was started, so nothing is proved to work."));
}

static ClgVerdict judge_working_gpu(const ClgFacts *facts, const ClgDiagnosis *diagnosis, const ClgCard *card)
{
    const ClgFinding *worst = find_worst(diagnosis, CLG_SEVERITY_WARNING);
    guint working = 0;

    CLG_EACH (const ClgCard, other, facts->cards) {
        working += other->seen && clg_listed_works(other->listed);
        if (worst && !other->seen && g_strcmp0(worst->gpu, other->address) == 0)
            return say(FALSE, _("Your %s computes correctly, but programs do not get your %s."), card->name,
                       other->name);
    }
    if (clg_diagnosis_has_error(diagnosis))
        return say(FALSE, _("Your %s computes correctly, but another device fails."), card->name);
    if (working > 1)
        return say(TRUE,
                   ngettext("Your %u GPU is detected and computes correctly.",
                            "Your %u GPUs are detected and compute correctly.", working),
                   working);
    return judge_device(facts, card->listed, card->name);
}

static ClgVerdict judge_without_gpu(const ClgFacts *facts, const ClgDiagnosis *diagnosis)
{
    const ClgListed *best = NULL;

    CLG_EACH (const ClgListed, listed, facts->listed)
        if (!best || (clg_listed_works(best) && !clg_listed_works(listed)) ||
            (clg_listed_works(best) && best->hidden && !listed->hidden))
            best = listed;
    if (!best && facts->others && facts->others->devices->len)
        return say(
            FALSE,
            _("Your other programs get %s, but only through a loader of their own, so it was not tried."),
            clg_device_get_name(facts->others->devices->pdata[0]));
    if (!best)
        return say(FALSE, _("OpenCL finds no device on this computer."));
    const char *name = clg_device_get_name(best->device);
    if (!clg_listed_works(best) || best->hidden || facts->others_die || facts->no_loader || facts->one_driver)
        return judge_device(facts, best, name);
    return say(!clg_diagnosis_has_error(diagnosis),
               _("No GPU was found; OpenCL runs on %s, which computes correctly."), name);
}

static ClgVerdict judge_machine(const ClgFacts *facts, const ClgDiagnosis *diagnosis)
{
    const ClgCard *card = find_main_card(facts);

    if (!facts->inventory)
        return judge_files(diagnosis, card);
    if (facts->inventory->no_loader)
        return say(FALSE, _("OpenCL cannot start on this computer, because its loader is not installed."));
    if (!card)
        return judge_without_gpu(facts, diagnosis);
    if (!card->listed && card->seen)
        return say(
            FALSE,
            _("Your other programs get %s, but only through a loader of their own, so it was not tried."),
            card->name);
    if (!card->listed)
        return say(FALSE, _("Your %s is not detected by OpenCL."), card->name);
    if (card->seen && clg_listed_works(card->listed) && !facts->others_die && !facts->no_loader)
        return judge_working_gpu(facts, diagnosis, card);
    return judge_device(facts, card->listed, card->name);
}

void clg_diagnosis_take_verdicts(ClgDiagnosis *diagnosis, const ClgFacts *facts)
{
    diagnosis->verdict = judge_machine(facts, diagnosis);
    CLG_EACH (const ClgListed, listed, facts->listed) {
        ClgVerdict verdict = judge_device(facts, listed, clg_device_get_name(listed->device));
        g_array_append_val(diagnosis->device_verdicts, verdict);
    }
}
