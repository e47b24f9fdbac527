/* The results of one run. */
#include "model/text.h"
#include "report/sections/parts.h"
#include "report/wrap.h"

enum {
    SAMPLE_LINES = 4,
    LINE_CHARACTERS = 1000
};

void clg_section_log(ClgDocument *document, const char *log, guint limit)
{
    /* Cleaned before it is cut, since half a name would no longer be recognised. */
    g_autofree char *clean = clg_document_clean(log);
    g_auto(GStrv) all = g_strsplit_set(clean, "\n", -1);
    g_auto(GStrv) lines = clg_text_cut_middle(all, limit);
    g_autoptr(GString) out = g_string_new(NULL);

    if (!*lines)
        return;
    for (char **line = lines; *line; line++) {
        g_autofree char *shortened = clg_text_shorten(*line, LINE_CHARACTERS);
        g_string_append_printf(out, "%s\n", shortened);
    }
    clg_document_add_code(document, out->str)->level = 1;
}

char *clg_section_name_run(const ClgRun *run)
{
    return g_strdup_printf(_("%s, driver %s"), run->identity.device ? run->identity.device : "?",
                           run->identity.driver_version ? run->identity.driver_version : "?");
}

ClgTone clg_result_get_tone(const ClgResult *result)
{
    if (clg_result_is_problem(result))
        return CLG_TONE_BAD;
    return result->status == CLG_STATUS_OK ? CLG_TONE_PLAIN : CLG_TONE_QUIET;
}

static void add_plans(ClgDocument *document, const ClgRun *run)
{
    ClgTable *table = NULL;

    CLG_EACH (const ClgResult, result, run->results) {
        if (!result->plan || !*result->plan)
            continue;
        if (!table) {
            clg_document_add_heading(document, 3, _("How the work was fitted to the device"))->folded = TRUE;
            table = clg_document_add_table(document, "kl", NULL);
        }
        clg_table_take(table, CLG_TONE_PLAIN, clg_result_format_name(result));
        clg_table_add(table, CLG_TONE_QUIET, result->plan);
    }
}

static void add_result_row(ClgTable *table, const ClgResult *result)
{
    gboolean scored = clg_result_has_score(result);
    ClgTone tone = clg_result_get_tone(result);

    clg_table_take(table, CLG_TONE_PLAIN, clg_result_format_name(result));
    clg_table_take(table, CLG_TONE_PLAIN, scored ? clg_result_format_value(result) : NULL);
    clg_table_take(table, clg_result_is_confirmed(result) ? CLG_TONE_PLAIN : CLG_TONE_WARNING,
                   clg_result_format_spread(result));
    clg_table_add(table, tone == CLG_TONE_PLAIN ? CLG_TONE_GOOD : tone,
                  _(clg_statuses[result->status].label));
    clg_table_add(table, CLG_TONE_PLAIN, clg_result_is_problem(result) ? NULL : result->message);
}

static void add_run_line(ClgDocument *document, const ClgRun *run)
{
    g_autofree char *date = clg_run_format_date(run);
    g_autoptr(GString) line = g_string_new(date);

    if (run->identity.platform)
        g_string_append_printf(line, " · %s", run->identity.platform);
    if (run->label)
        g_string_append_printf(line, " · %s", run->label);
    clg_document_add_paragraph(document, CLG_TONE_QUIET, NULL, line->str);
}

void clg_section_results(ClgDocument *document, const ClgRun *run)
{
    const char *header[] = {_("Test"), _("Result"), _("Spread"), _("Check"), _("Notes")};
    g_autofree char *name = clg_section_name_run(run);
    g_autofree char *doubt = clg_run_describe_doubt(run);

    clg_document_add_heading(document, 2, name);
    add_run_line(document, run);
    ClgTable *table = clg_document_add_table(document, "lrlln", header);
    for (guint i = 0; i < run->results->len; i++)
        add_result_row(table, run->results->pdata[i]);
    clg_table_drop_empty_columns(table);
    if (run->cancelled)
        clg_document_add_paragraph(document, CLG_TONE_WARNING, NULL,
                                   _("This run was cancelled before its end."));
    else if (doubt)
        clg_document_add_paragraph(document, CLG_TONE_WARNING, NULL, doubt);
    add_plans(document, run);
}

static void add_failure(ClgDocument *document, const ClgResult *result)
{
    g_autofree char *name = clg_result_format_name(result);
    g_autofree char *heading = g_strdup_printf("%s: %s", name, _(clg_statuses[result->status].label));

    clg_document_add_heading(document, 3, heading)->tone = CLG_TONE_BAD;
    if (result->message)
        clg_document_add_paragraph(document, CLG_TONE_PLAIN, NULL, result->message)->level = 1;
    if (result->wrong_cases && !result->output) {
        g_autofree char *cases = g_strjoinv("\n", result->wrong_cases);
        clg_section_log(document, cases, CLG_LOG_LINES);
    }
    clg_section_log(document, result->output, CLG_LOG_LINES);
    clg_section_log(document, result->log, CLG_LOG_LINES);
}

void clg_section_output(ClgDocument *document, const ClgRun *run)
{
    CLG_EACH (const ClgResult, result, run->results) {
        if (result->status != CLG_STATUS_OK || !result->output || !*result->output)
            continue;
        g_autofree char *heading = g_strdup_printf(_("%s: output"), clg_result_get_title(result));
        clg_document_add_heading(document, 3, heading);
        clg_section_log(document, result->output, SAMPLE_LINES);
    }
}

void clg_section_failures(ClgDocument *document, const ClgRun *run)
{
    for (guint i = 0; i < run->results->len; i++)
        if (clg_result_is_problem(run->results->pdata[i]))
            add_failure(document, run->results->pdata[i]);
}

void clg_section_run(ClgDocument *document, const ClgRun *run)
{
    clg_section_results(document, run);
    clg_section_output(document, run);
    clg_section_failures(document, run);
}
