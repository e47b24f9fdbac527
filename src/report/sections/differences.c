/* Capabilities that differ: values side by side, and then what each list gained and lost. */
#include "model/property/diff.h"
#include "report/sections/parts.h"

static void add_values(ClgDocument *document, const char *const *header, const GPtrArray *differences)
{
    ClgTable *table = NULL;
    ClgGroup group = CLG_N_GROUPS;

    CLG_EACH (const ClgDifference, difference, differences) {
        if (difference->lost)
            continue;
        if (!table)
            table = clg_document_add_table(document, "lllo", header);
        if (difference->property->group != group) {
            group = difference->property->group;
            clg_table_add_title(table, CLG_TONE_PLAIN, _(clg_groups[group].label));
        }
        clg_table_add(table, CLG_TONE_PLAIN, difference->label);
        clg_table_add(table, CLG_TONE_PLAIN, difference->before_text);
        clg_table_add(table, CLG_TONE_PLAIN, difference->after_text);
        clg_table_add(table, CLG_TONE_PLAIN, difference->property->name);
    }
}

static void add_names(ClgTable *table, ClgTone tone, const char *label, const char *names)
{
    if (!*names)
        return;
    clg_table_add(table, tone, label);
    clg_table_add(table, CLG_TONE_PLAIN, names);
}

void clg_section_difference_table(ClgDocument *document, const char *before_name, const char *after_name,
                                  const GPtrArray *differences)
{
    ClgTable *table = NULL;

    add_values(document, (const char *[]){_("Capability"), before_name, after_name, _("OpenCL name")},
               differences);
    CLG_EACH (const ClgDifference, difference, differences) {
        if (!difference->lost)
            continue;
        if (!table)
            table = clg_document_add_table(document, "kl", NULL);
        clg_table_add_title(table, CLG_TONE_PLAIN, difference->label);
        add_names(table, CLG_TONE_WARNING, _("Lost"), difference->before_text);
        add_names(table, CLG_TONE_GOOD, _("Gained"), difference->after_text);
    }
}

void clg_section_differences(ClgDocument *document, const char *before_name, const char *after_name,
                             const GPtrArray *differences)
{
    guint count = differences->len;
    g_autofree char *sentence =
        count ? g_strdup_printf(ngettext("%u capability differs between %s and %s.",
                                         "%u capabilities differ between %s and %s.", count),
                                count, before_name, after_name)
              : g_strdup_printf(_("No capability differs between %s and %s."), before_name, after_name);

    clg_document_add_verdict(document, CLG_TONE_PLAIN, sentence);
    if (count)
        clg_section_difference_table(document, before_name, after_name, differences);
}
