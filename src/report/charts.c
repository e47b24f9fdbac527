/* Chooses a report's charts. */
#include "report/chart/chart.h"
#include "report/report.h"

enum {
    MAX_CHARTS = 24
};

/* A chart of one run says little, so a device with nothing else to show gets just one such. */
static void add_device_charts(ClgDocument *document, const ClgKnownDevice *device, guint *count)
{
    g_autoptr(GPtrArray) list = clg_series_list(device);
    guint before = *count;

    CLG_EACH (const ClgSeries, series, list)
        if (series->points->len > 1 && ++*count <= MAX_CHARTS)
            clg_document_take_chart(document, clg_chart_new_series(series));
    if (*count == before && list->len && ++*count <= MAX_CHARTS)
        clg_document_take_chart(document, clg_chart_new_series(list->pdata[0]));
}

void clg_report_add_charts(const ClgReport *report, ClgDocument *document)
{
    guint count = 0;

    for (guint i = 0; i < report->history->devices->len; i++)
        add_device_charts(document, report->history->devices->pdata[i], &count);
    if (count <= MAX_CHARTS)
        return;
    g_autofree char *note = g_strdup_printf(
        ngettext("%'u more chart is left out. A report on one device or on fewer runs shows it.",
                 "%'u more charts are left out. A report on one device or on fewer runs shows them.",
                 count - MAX_CHARTS),
        count - MAX_CHARTS);
    clg_document_add_paragraph(document, CLG_TONE_QUIET, NULL, note);
}

static char *name_series(const ClgSeries *series)
{
    const ClgResult *example = series->example;
    const ClgTest *test = clg_test_find(example->test);

    if (test && (test->size_kind == CLG_SIZE_KEYS || test->size_kind == CLG_SIZE_LENGTH))
        return g_strdup_printf("%s:%" G_GUINT64_FORMAT, example->test, example->size);
    return g_strdup(example->test);
}

static gboolean is_named(const ClgSeries *series, const char *wanted)
{
    g_autofree char *name = name_series(series);
    return !wanted || g_str_equal(wanted, series->example->test) || g_str_equal(wanted, name);
}

static void refuse(const GPtrArray *list, const char *wanted, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) names = g_string_new(NULL);

    if (list->len == 0) {
        g_set_error_literal(error, CLG_ERROR, CLG_ERROR_USAGE,
                            _("There is no benchmark result to chart. Run the benchmarks first, or choose a "
                              "format that holds a whole report, such as PDF or HTML."));
        return;
    }
    for (guint i = 0; i < list->len; i++) {
        char *name = name_series(list->pdata[i]);
        if (!g_hash_table_contains(seen, name))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", name);
        g_hash_table_add(seen, name);
    }
    g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("There is no chart of “%s”. There are charts of: %s."),
                wanted, names->str);
}

ClgChart *clg_report_choose_chart(const ClgReport *report, GError **error)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new_with_free_func(clg_series_free);
    const ClgSeries *best = NULL;

    if (report->comparison && !report->chart)
        return clg_chart_new_comparison(report->comparison);
    for (guint i = 0; i < report->history->devices->len; i++)
        g_ptr_array_extend_and_steal(list, clg_series_list(report->history->devices->pdata[i]));
    CLG_EACH (const ClgSeries, series, list)
        if (is_named(series, report->chart) && (!best || series->builds->len > best->builds->len))
            best = series;
    if (best)
        return clg_chart_new_series(best);
    refuse(list, report->chart, error);
    return NULL;
}
