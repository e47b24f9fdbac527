/* The order of a report: the verdict, the system, findings, results, charts, failures, capabilities.
 * What matters least comes last, where a format with a limit cuts first. */
#include "report/chart/chart.h"
#include "report/report.h"
#include "report/sections/parts.h"

static char *make_title(const ClgReport *report)
{
    const ClgMachine *machine = report->machine;
    guint runs = report->history->runs->len;

    if (report->comparison)
        return g_strdup_printf(_("OpenCL comparison: %s against %s"), report->comparison->after_name,
                               report->comparison->before_name);
    if (!machine)
        return g_strdup_printf(ngettext("OpenCL benchmarks: %u run", "OpenCL benchmarks: %u runs", runs),
                               runs);
    if (machine->origin == CLG_ORIGIN_DUMP)
        return g_strdup_printf(_("OpenCL report on imported clinfo output: %s"), machine->name);
    if (machine->origin == CLG_ORIGIN_SNAPSHOT)
        return g_strdup_printf(_("OpenCL report on a saved snapshot: %s"), machine->name);
    return g_strdup(_("OpenCL report"));
}

static void add_byline(ClgDocument *document)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%Y-%m-%d");
    g_autofree char *line = g_strdup_printf("%s · clgauge %s · %s", document->title, CLG_VERSION, date);

    clg_document_add_paragraph(document, CLG_TONE_QUIET, NULL, line);
}

static char *judge_runs(const GPtrArray *runs, ClgTone *tone)
{
    guint passed = 0, failed = 0;

    CLG_EACH (const ClgRun, run, runs)
        CLG_EACH (const ClgResult, result, run->results) {
            failed += clg_result_is_problem(result);
            passed += result->status == CLG_STATUS_OK;
        }
    *tone = failed ? CLG_TONE_BAD : passed ? CLG_TONE_GOOD : CLG_TONE_WARNING;
    if (failed)
        return g_strdup_printf(ngettext("%'u of %'u benchmark results is wrong or failed.",
                                        "%'u of %'u benchmark results are wrong or failed.", failed),
                               failed, failed + passed);
    if (passed)
        return g_strdup_printf(ngettext("%'u benchmark result was checked and is correct.",
                                        "All %'u benchmark results were checked and are correct.", passed),
                               passed);
    return g_strdup(_("No benchmark gave a result."));
}

static void add_verdict(ClgDocument *document, const ClgReport *report)
{
    const ClgDiagnosis *diagnosis = report->machine ? report->machine->diagnosis : NULL;
    const GPtrArray *runs = report->history->runs;
    ClgTone tone;
    g_autofree char *checks = judge_runs(diagnosis ? report->featured : runs, &tone);

    if (diagnosis) {
        clg_section_verdict(document, &diagnosis->verdict, diagnosis);
        if (tone == CLG_TONE_BAD)
            clg_document_add_paragraph(document, tone, NULL, checks);
    } else if (report->machine && runs->len == 0) {
        guint count = report->machine->inventory->devices->len;
        g_autofree char *found = g_strdup_printf(
            ngettext("%u OpenCL device was found.", "%u OpenCL devices were found.", count), count);
        clg_document_add_verdict(document, count ? CLG_TONE_PLAIN : CLG_TONE_BAD, found);
    } else {
        g_autofree char *name = runs->len == 1
                                    ? clg_section_name_run(runs->pdata[0])
                                    : g_strdup_printf(ngettext("%'u run", "%'u runs", runs->len), runs->len);
        /* Translators: a device and its driver, or a number of runs; then a sentence about the results */
        g_autofree char *sentence = g_strdup_printf(C_("report", "%s: %s"), name, checks);
        clg_document_add_verdict(document, tone, sentence);
    }
}

/* The featured runs that each stand for a device and a driver of their own. */
static GPtrArray *list_setups(const ClgReport *report)
{
    GPtrArray *setups = g_ptr_array_new();

    if (report->comparison) {
        g_ptr_array_add(setups, report->comparison->after);
        return setups;
    }
    CLG_EACH (ClgRun, run, report->featured) {
        const ClgIdentity *a = &run->identity;
        gboolean seen = FALSE;
        CLG_EACH (const ClgRun, setup, setups) {
            const ClgIdentity *b = &setup->identity;
            seen |= !g_strcmp0(a->machine, b->machine) && !g_strcmp0(a->device, b->device) &&
                    clg_identity_same_driver(a, b);
        }
        if (!seen)
            g_ptr_array_add(setups, run);
    }
    return setups;
}

static void add_system(ClgDocument *document, const ClgReport *report, const GPtrArray *setups)
{
    clg_document_add_heading(document, 1, _("System"));
    if (report->machine) {
        clg_section_system(document, report->machine);
        return;
    }
    for (guint i = 0; i < setups->len; i++) {
        g_autofree char *name = clg_section_name_run(setups->pdata[i]);
        if (setups->len > 1)
            clg_document_add_heading(document, 2, name)->folded = i > 0;
        clg_section_run_system(document, setups->pdata[i], NULL);
    }
}

static void add_findings(ClgDocument *document, const ClgDiagnosis *diagnosis)
{
    clg_section_device_verdicts(document, diagnosis);
    for (guint i = 0; i < diagnosis->findings->len; i++)
        clg_section_finding(document, diagnosis->findings->pdata[i]);
}

static void add_results(ClgDocument *document, const ClgReport *report)
{
    if (report->featured->len)
        clg_document_add_paragraph(document, CLG_TONE_QUIET, NULL,
                                   _("A result is the fastest of several rounds, each in a new process. The "
                                     "spread shows how far the next two lagged."));
    for (guint i = 0; i < report->featured->len; i++) {
        clg_section_results(document, report->featured->pdata[i]);
        if (i == 0 && !report->comparison)
            clg_section_output(document, report->featured->pdata[i]);
    }
}

static void add_failures(ClgDocument *document, const ClgReport *report)
{
    CLG_EACH (const ClgRun, run, report->featured) {
        g_autofree char *name = clg_section_name_run(run);
        if (clg_run_has_problem(run))
            clg_document_add_heading(document, 2, name);
        clg_section_failures(document, run);
    }
}

static void add_run_lists(ClgDocument *document, const ClgHistory *history)
{
    CLG_EACH (const ClgKnownDevice, device, history->devices) {
        guint count = device->runs->len;
        g_autofree char *name =
            g_strdup_printf(ngettext("%s: %'u run", "%s: %'u runs", count), device->name, count);
        clg_document_add_heading(document, 2, name)->folded = TRUE;
        clg_section_run_list(document, device);
    }
}

static void add_capabilities(ClgDocument *document, const ClgReport *report, const GPtrArray *setups)
{
    if (report->machine) {
        clg_section_all_capabilities(document, report->machine->inventory, NULL);
        return;
    }
    for (guint i = 0; i < setups->len; i++) {
        const ClgDevice *device = clg_run_get_device(setups->pdata[i]);
        g_autofree char *name = clg_section_name_run(setups->pdata[i]);
        if (device)
            clg_section_capabilities(document, name, device->properties);
    }
}

/* Starts a chapter, in place of the one before if that stayed empty; NULL only ends the last. */
static void start_chapter(ClgDocument *document, const char *heading)
{
    const ClgBlock *last = document->blocks->pdata[document->blocks->len - 1];

    if (last->kind == CLG_BLOCK_HEADING && last->level == 1)
        g_ptr_array_set_size(document->blocks, (int)document->blocks->len - 1);
    if (heading)
        clg_document_add_heading(document, 1, heading);
}

static void add_comparison(ClgDocument *document, const ClgComparison *comparison)
{
    clg_section_comparison_verdict(document, comparison);
    add_byline(document);
    start_chapter(document, _("System"));
    clg_section_run_system(document, comparison->before, comparison->after);
    start_chapter(document, _("Before and after"));
    clg_section_comparison_table(document, comparison);
}

static void add_other_changes(ClgDocument *document, const ClgComparison *comparison)
{
    guint count = comparison->capabilities->len;
    g_autofree char *heading =
        g_strdup_printf(ngettext("%u capability differs", "%u capabilities differ", count), count);

    start_chapter(document, _("What else changed"));
    clg_section_other_changes(document, comparison);
    if (count == 0)
        return;
    clg_document_add_heading(document, 2, heading)->folded = TRUE;
    clg_section_difference_table(document, _("Before"), _("After"), comparison->capabilities);
}

ClgDocument *clg_report_compose(const ClgReport *report, gboolean with_charts)
{
    g_autofree char *title = make_title(report);
    g_autoptr(GPtrArray) setups = list_setups(report);
    ClgDocument *document = clg_document_new(title);
    const ClgMachine *machine = report->machine;

    if (report->comparison) {
        add_comparison(document, report->comparison);
        if (with_charts)
            clg_document_take_chart(document, clg_chart_new_comparison(report->comparison));
        add_other_changes(document, report->comparison);
    } else {
        add_verdict(document, report);
        add_byline(document);
        add_system(document, report, setups);
    }
    start_chapter(document, _("Findings"));
    if (machine && machine->diagnosis)
        add_findings(document, machine->diagnosis);
    start_chapter(document, _("Results"));
    add_results(document, report);
    start_chapter(document, _("Charts"));
    if (with_charts && !report->comparison)
        clg_report_add_charts(report, document);
    start_chapter(document, _("Failures and driver messages"));
    if (machine)
        clg_section_driver_trouble(document, machine->inventory);
    add_failures(document, report);
    start_chapter(document, _("All runs"));
    if (report->featured->len < report->history->runs->len)
        add_run_lists(document, report->history);
    start_chapter(document, _("Capabilities"));
    add_capabilities(document, report, setups);
    start_chapter(document, NULL);
    return document;
}
