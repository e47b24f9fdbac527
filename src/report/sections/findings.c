/* What the doctor concluded. */
#include "report/sections/parts.h"

void clg_section_verdict(ClgDocument *document, const ClgVerdict *verdict, const ClgDiagnosis *diagnosis)
{
    ClgTone trouble = clg_diagnosis_has_error(diagnosis) ? CLG_TONE_BAD : CLG_TONE_WARNING;
    clg_document_add_verdict(document, verdict->good ? CLG_TONE_GOOD : trouble, verdict->sentence);
}

void clg_section_finding(ClgDocument *document, const ClgFinding *finding)
{
    static const ClgTone tones[CLG_N_SEVERITIES] = {CLG_TONE_BAD, CLG_TONE_WARNING, CLG_TONE_PLAIN};
    /* Translators: the colon after "Error", "Warning" or "Note" */
    g_autofree char *label = g_strdup_printf(_("%s:"), _(clg_severities[finding->severity].label));
    g_autofree char *summary = g_strdup_printf("%s [%s]", finding->summary, finding->id);

    clg_document_add_paragraph(document, tones[finding->severity], label, summary);
    if (finding->evidence && *finding->evidence)
        clg_document_add_paragraph(document, CLG_TONE_QUIET, _("Seen:"), finding->evidence)->level = 1;
    if (finding->fix && *finding->fix)
        clg_document_add_paragraph(document, CLG_TONE_GOOD, _("Fix:"), finding->fix)->level = 1;
    if (finding->command)
        clg_document_add_code(document, finding->command)->level = 1;
}

static void add_gpus(ClgDocument *document, const GPtrArray *gpus)
{
    const char *header[] = {_("GPU"), _("Address"), _("Kernel driver"), _("OpenCL device")};
    ClgTable *table = clg_document_add_table(document, "llll", header);

    CLG_EACH (const ClgGpu, gpu, gpus) {
        clg_table_add(table, CLG_TONE_PLAIN, gpu->name);
        clg_table_add(table, CLG_TONE_PLAIN, gpu->address);
        clg_table_add(table, CLG_TONE_PLAIN, gpu->kernel_driver ? gpu->kernel_driver : "–");
        clg_table_take(table, CLG_TONE_PLAIN,
                       gpu->device ? g_strdup_printf("%u", gpu->device) : g_strdup("–"));
    }
}

void clg_section_device_verdicts(ClgDocument *document, const ClgDiagnosis *diagnosis)
{
    const GArray *verdicts = diagnosis->device_verdicts;

    if (verdicts->len == 0 ||
        (verdicts->len == 1 &&
         g_strcmp0(g_array_index(verdicts, ClgVerdict, 0).sentence, diagnosis->verdict.sentence) == 0))
        return;
    ClgTable *table = clg_document_add_table(document, "kl", NULL);
    for (guint i = 0; i < verdicts->len; i++) {
        const ClgVerdict *verdict = &g_array_index(verdicts, ClgVerdict, i);
        clg_table_take(table, CLG_TONE_PLAIN, g_strdup_printf(_("Device %u"), i + 1));
        clg_table_add(table, verdict->good ? CLG_TONE_PLAIN : CLG_TONE_WARNING, verdict->sentence);
    }
}

void clg_section_diagnosis(ClgDocument *document, const ClgDiagnosis *diagnosis)
{
    clg_section_verdict(document, &diagnosis->verdict, diagnosis);
    if (diagnosis->gpus->len)
        add_gpus(document, diagnosis->gpus);
    clg_section_device_verdicts(document, diagnosis);
    for (guint i = 0; i < diagnosis->findings->len; i++)
        clg_section_finding(document, diagnosis->findings->pdata[i]);
}
