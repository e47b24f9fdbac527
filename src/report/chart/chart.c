/* What both kinds of chart share, short of drawing. */
#include "report/chart/content.h"

/* Blue and orange stay apart under each kind of colour blindness. */
const ClgPalette clg_palette_light = {
    .background = {1, 1, 1},
    .text = {0.14, 0.15, 0.17},
    .figure = {0.10, 0.40, 0.76},
    .loss = {0.74, 0.29, 0},
};
const ClgPalette clg_palette_dark = {
    .background = {0.176, 0.176, 0.176},
    .text = {0.93, 0.93, 0.92},
    .figure = {0.47, 0.70, 0.96},
    .loss = {1, 0.64, 0.28},
};

ClgChart *clg_chart_ref(ClgChart *chart)
{
    return g_atomic_rc_box_acquire(chart);
}

static void clear_chart(gpointer data)
{
    ClgChart *chart = data;

    g_free(chart->title);
    g_free(chart->subtitle);
    g_free(chart->axis);
    g_array_unref(chart->items);
    g_ptr_array_unref(chart->table);
}

void clg_chart_unref(ClgChart *chart)
{
    g_atomic_rc_box_release_full(chart, clear_chart);
}

double clg_chart_get_height(const ClgChart *chart)
{
    return chart->kind->get_height(chart);
}

const char *clg_chart_get_title(const ClgChart *chart)
{
    return chart->title;
}

const GPtrArray *clg_chart_get_table(const ClgChart *chart)
{
    return chart->table;
}

guint clg_chart_get_n_items(const ClgChart *chart)
{
    return chart->items->len;
}

cairo_rectangle_t clg_chart_get_item_area(const ClgChart *chart, double width, double height, guint item)
{
    cairo_rectangle_t area = chart->kind->get_strips(width, height);

    if (chart->kind->strips_are_rows) {
        area.height /= chart->items->len;
        area.y += item * area.height;
    } else {
        area.width /= chart->items->len;
        area.x += item * area.width;
    }
    return area;
}

int clg_chart_hit(const ClgChart *chart, double width, double height, double x, double y)
{
    cairo_rectangle_t area = chart->kind->get_strips(width, height);
    double across = (x - area.x) / area.width, down = (y - area.y) / area.height;

    if (chart->items->len == 0 || !(across >= 0 && across < 1 && down >= 0 && down < 1))
        return -1;
    return (int)((chart->kind->strips_are_rows ? down : across) * chart->items->len);
}

ClgRun *clg_chart_get_item_run(const ClgChart *chart, guint item)
{
    return clg_chart_item(chart, item)->run;
}

char *clg_chart_describe_item(const ClgChart *chart, guint item)
{
    GStrv headings = chart->table->pdata[0], cells = chart->table->pdata[item + 1];
    GString *text = g_string_new(NULL);

    for (guint i = 0; cells[i]; i++) {
        if (!*cells[i])
            continue;
        if (text->len > 0)
            g_string_append_c(text, '\n');
        /* Translators: a table's heading and its value, in a chart's tooltip */
        g_string_append_printf(text, C_("chart", "%s: %s"), headings[i], cells[i]);
    }
    return g_string_free(text, FALSE);
}
