/* Turns a series or a comparison into marks, captions and a table. */
#include "report/chart/content.h"

#include "model/privacy.h"

static void clear_item(gpointer data)
{
    ClgChartItem *item = data;

    g_free(item->label);
    g_free(item->caption);
    g_clear_pointer(&item->rounds, g_array_unref);
    g_clear_pointer(&item->run, clg_run_unref);
}

/* The cells end with NULL. */
static void add_row(ClgChart *chart, const char *const *cells)
{
    GStrv row = g_new0(char *, g_strv_length((GStrv)cells) + 1);

    for (guint i = 0; cells[i]; i++)
        row[i] = clg_redact(cells[i]);
    g_ptr_array_add(chart->table, row);
}

static ClgChart *chart_new(const ClgChartKind *kind, const char *title, const char *subtitle,
                           const char *axis)
{
    ClgChart *chart = g_atomic_rc_box_new0(ClgChart);

    chart->kind = kind;
    chart->title = clg_redact(title);
    chart->subtitle = clg_redact(subtitle ? subtitle : "");
    chart->axis = clg_redact(axis);
    chart->items = g_array_new(FALSE, FALSE, sizeof(ClgChartItem));
    g_array_set_clear_func(chart->items, clear_item);
    chart->table = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    return chart;
}

static void add_rounds(ClgChartItem *item, const ClgResult *result)
{
    for (guint i = 0; i < result->rounds->len; i++) {
        double value = clg_result_value_of(result, g_array_index(result->rounds, double, i));

        item->low = item->rounds->len ? MIN(item->low, value) : value;
        item->high = MAX(item->high, value);
        g_array_append_val(item->rounds, value);
    }
}

static char *format_range(const ClgChartItem *item)
{
    if (item->high <= 0)
        return g_strdup("");
    g_autofree char *low = clg_format_number(item->low);
    g_autofree char *high = clg_format_number(item->high);
    return g_strdup_printf("%s – %s", low, high);
}

static char *format_runs(guint count, guint problems)
{
    if (problems == 0 || count == 1)
        return g_strdup_printf("%u", count);
    /* Translators: the number of runs, and how many of them failed */
    return g_strdup_printf(ngettext("%u (%u failed)", "%u (%u failed)", problems), count, problems);
}

/* A driver's figure is the fastest round of all its runs; without one, its newest run speaks for it. */
static void add_driver(ClgChart *chart, const char *label, const ClgPoint *points, guint count)
{
    ClgChartItem item = {clg_redact(label), .rounds = g_array_new(FALSE, FALSE, sizeof(double))};
    const ClgPoint *shown = &points[count - 1];
    double fastest = G_MAXDOUBLE;
    guint problems = 0;

    for (const ClgPoint *point = points; point < points + count; point++) {
        double seconds = clg_result_seconds(point->result);

        problems += clg_result_is_problem(point->result);
        if (seconds <= 0)
            continue;
        add_rounds(&item, point->result);
        if (seconds <= fastest) {
            fastest = seconds;
            shown = point;
        }
    }
    item.run = clg_run_ref(shown->run);
    item.value = clg_result_value(shown->result);
    item.flawed = item.value > 0 && problems > 0;
    item.mark = item.value > 0 ? CLG_MARK_FIGURE : problems > 0 ? CLG_MARK_FAILURE : CLG_MARK_ABSENT;
    item.caption = item.value > 0 ? clg_format_number(item.value) : clg_result_format_value(shown->result);
    g_array_append_val(chart->items, item);

    g_autofree char *value = clg_result_format_value(shown->result);
    g_autofree char *spread = clg_result_format_spread(shown->result);
    g_autofree char *range = format_range(&item);
    g_autofree char *runs = format_runs(count, problems);
    g_autofree char *date = clg_run_format_date(shown->run);
    add_row(chart, (const char *[]){label, value, spread, range, runs, date, NULL});
}

ClgChart *clg_chart_new_series(const ClgSeries *series)
{
    const ClgPoint *points = &g_array_index(series->points, ClgPoint, 0), *newest = points;
    guint count = series->points->len;
    gboolean is_rate = FALSE;

    for (guint i = 0; i < count; i++) {
        is_rate |= points[i].result->work > 0;
        if (points[i].run->created > newest->run->created)
            newest = &points[i];
    }
    /* Translators: %s is a unit, such as GB/s */
    g_autofree char *axis = g_strdup_printf(is_rate ? _("%s, higher is better") : _("%s, lower is better"),
                                            series->example->unit);
    ClgChart *chart = chart_new(&clg_chart_kind_series, series->name, newest->run->identity.device, axis);

    add_row(chart, (const char *[]){_("Driver"), _("Result"), _("Spread"), _("All rounds"), _("Runs"),
                                    _("Date"), NULL});
    for (guint first = 0, end = 0; first < count; first = end) {
        while (end < count && points[end].build == points[first].build)
            end++;
        add_driver(chart, series->builds->pdata[points[first].build], &points[first], end - first);
    }
    return chart;
}

static char *format_side(const ClgResult *result)
{
    return result ? clg_result_format_value(result) : g_strdup(_("not run"));
}

static void add_test(ClgChart *chart, const ClgComparedResult *compared)
{
    static const ClgMark marks[CLG_N_CHANGES] = {
        [CLG_CHANGE_FASTER] = CLG_MARK_GAIN,           [CLG_CHANGE_SLOWER] = CLG_MARK_LOSS,
        [CLG_CHANGE_UNCHANGED] = CLG_MARK_SAME,        [CLG_CHANGE_INCONCLUSIVE] = CLG_MARK_UNSURE,
        [CLG_CHANGE_BROKEN] = CLG_MARK_FAILURE,        [CLG_CHANGE_FIXED] = CLG_MARK_REPAIR,
        [CLG_CHANGE_NOT_COMPARABLE] = CLG_MARK_ABSENT,
    };
    const ClgInterval *interval = &compared->interval;
    g_autofree char *name = clg_result_format_name(compared->subject);
    g_autofree char *before = format_side(compared->before);
    g_autofree char *after = format_side(compared->after);
    g_autofree char *speedup = clg_interval_format(interval);
    ClgChartItem item = {clg_redact(name),
                         g_strdup(compared->change),
                         marks[interval->verdict],
                         interval->speedup,
                         interval->low,
                         interval->high};

    g_array_append_val(chart->items, item);
    add_row(chart,
            (const char *[]){name, before, after, speedup, _(clg_changes[interval->verdict].label), NULL});
}

ClgChart *clg_chart_new_comparison(const ClgComparison *comparison)
{
    /* Translators: two driver versions, the newer first */
    g_autofree char *title =
        g_strdup_printf(_("%s against %s"), comparison->after_name, comparison->before_name);
    ClgChart *chart = chart_new(&clg_chart_kind_ratio, title, comparison->after->identity.device, NULL);

    add_row(chart, (const char *[]){_("Test"), _("Before"), _("After"), _("Speedup"), _("Verdict"), NULL});
    for (guint i = 0; i < comparison->results->len; i++)
        add_test(chart, comparison->results->pdata[i]);
    return chart;
}
