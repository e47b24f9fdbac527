/* Before and after. */
#include "model/property/diff.h"
#include "report/sections/parts.h"

enum {
    NAMED_CAPABILITIES = 8
};

static const ClgTone tones[CLG_N_CHANGES] = {
    [CLG_CHANGE_FASTER] = CLG_TONE_GOOD,          [CLG_CHANGE_FIXED] = CLG_TONE_GOOD,
    [CLG_CHANGE_SLOWER] = CLG_TONE_BAD,           [CLG_CHANGE_BROKEN] = CLG_TONE_BAD,
    [CLG_CHANGE_INCONCLUSIVE] = CLG_TONE_WARNING, [CLG_CHANGE_NOT_COMPARABLE] = CLG_TONE_QUIET,
};

/* Runs that share no work earn no check mark. */
ClgTone clg_comparison_get_tone(const ClgComparison *comparison)
{
    if (clg_comparison_has_problem(comparison))
        return CLG_TONE_BAD;
    if (comparison->advice)
        return CLG_TONE_WARNING;
    CLG_EACH (const ClgComparedResult, compared, comparison->results)
        if (compared->interval.verdict != CLG_CHANGE_NOT_COMPARABLE)
            return CLG_TONE_GOOD;
    return CLG_TONE_PLAIN;
}

void clg_section_comparison_verdict(ClgDocument *document, const ClgComparison *comparison)
{
    clg_document_add_verdict(document, clg_comparison_get_tone(comparison), comparison->sentence);
    if (comparison->doubt)
        clg_document_add_paragraph(document, CLG_TONE_WARNING, NULL, comparison->doubt);
    if (comparison->caveat)
        clg_document_add_paragraph(document, CLG_TONE_WARNING, NULL, comparison->caveat);
}

/* "254 → 301 Mkeys/s" */
static char *format_figures(const ClgResult *before, const ClgResult *after)
{
    gboolean one_unit = before && after && clg_result_has_score(before) && clg_result_has_score(after) &&
                        g_str_equal(before->unit, after->unit);
    g_autofree char *left = one_unit ? clg_format_number(clg_result_value(before))
                            : before ? clg_result_format_value(before)
                                     : g_strdup("–");
    g_autofree char *right = after ? clg_result_format_value(after) : g_strdup("–");

    return g_strconcat(left, " → ", right, NULL);
}

void clg_section_comparison_table(ClgDocument *document, const ClgComparison *comparison)
{
    const char *header[] = {_("Test"), _("Before → after"), _("Speedup"), _("Verdict"), _("Notes")};
    ClgTable *table = clg_document_add_table(document, "lllln", header);

    CLG_EACH (const ClgComparedResult, result, comparison->results) {
        clg_table_take(table, CLG_TONE_PLAIN, clg_result_format_name(result->subject));
        clg_table_take(table, CLG_TONE_PLAIN, format_figures(result->before, result->after));
        clg_table_take(table, CLG_TONE_PLAIN, clg_interval_format(&result->interval));
        clg_table_add(table, tones[result->interval.verdict], _(clg_changes[result->interval.verdict].label));
        clg_table_add(table, CLG_TONE_PLAIN, result->note);
    }
    clg_table_drop_empty_columns(table);
    clg_document_add_paragraph(document, CLG_TONE_QUIET, NULL,
                               _("A speedup above 1 means faster afterwards; its interval is in brackets. "
                                 "“Unchanged” means shown to "
                                 "lie within 5 percent."));
    if (comparison->advice)
        clg_document_add_paragraph(document, CLG_TONE_WARNING, NULL, comparison->advice);
}

void clg_section_other_changes(ClgDocument *document, const ClgComparison *comparison)
{
    const char *header[] = {_("Condition"), _("Before"), _("After")};

    if (comparison->conditions->len == 0) {
        clg_document_add_paragraph(document, CLG_TONE_PLAIN, NULL,
                                   _("No recorded condition changed enough to matter."));
        return;
    }
    ClgTable *table = clg_document_add_table(document, "lll", header);
    CLG_EACH (const ClgOtherChange, change, comparison->conditions) {
        clg_table_add(table, CLG_TONE_PLAIN, change->label);
        clg_table_add(table, CLG_TONE_PLAIN, change->before);
        clg_table_add(table, CLG_TONE_PLAIN, change->after);
    }
}

static void add_side(ClgTable *table, const char *label, const ClgRun *run)
{
    g_autofree char *name = clg_section_name_run(run);
    g_autofree char *date = clg_run_format_date(run);
    g_autofree char *text = g_strjoin(" · ", name, date, run->label, NULL);

    clg_table_add_field(table, label, text);
}

static void add_many_capabilities(ClgDocument *document, const GPtrArray *differences)
{
    g_autoptr(GString) labels = g_string_new(NULL);

    for (guint i = 0; i < NAMED_CAPABILITIES; i++)
        g_string_append_printf(labels, "%s%s", i ? ", " : "",
                               ((ClgDifference *)differences->pdata[i])->label);
    g_autofree char *text = g_strdup_printf(
        ngettext("%u capability differs: %s… “clgauge-cli diff” on the two run files lists it.",
                 "%u capabilities differ: %s… “clgauge-cli diff” on the two run files lists them.",
                 differences->len),
        differences->len, labels->str);
    clg_document_add_paragraph(document, CLG_TONE_PLAIN, NULL, text);
}

void clg_section_comparison(ClgDocument *document, const ClgComparison *comparison)
{
    const GPtrArray *capabilities = comparison->capabilities;

    clg_section_comparison_verdict(document, comparison);
    ClgTable *sides = clg_document_add_table(document, "kl", NULL);
    add_side(sides, _("Before"), comparison->before);
    add_side(sides, _("After"), comparison->after);
    clg_section_comparison_table(document, comparison);
    if (comparison->conditions->len == 0 && capabilities->len == 0)
        return;

    clg_document_add_heading(document, 2, _("What else changed"));
    if (comparison->conditions->len)
        clg_section_other_changes(document, comparison);
    if (capabilities->len > NAMED_CAPABILITIES)
        add_many_capabilities(document, capabilities);
    else if (capabilities->len)
        clg_section_difference_table(document, _("Before"), _("After"), capabilities);
}
