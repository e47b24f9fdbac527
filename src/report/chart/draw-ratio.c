/* Before and after: a row for each test, on a logarithmic axis so that half and double lie equally far. */
#include "report/chart/content.h"

#include <math.h>

enum {
    ROW_HEIGHT = 30,
    AXIS_HEAD = 20,
    AXIS_FOOT = 26,
    GAP = 12,
};

typedef struct {
    const ClgCanvas *canvas;
    cairo_rectangle_t area;
    double reach; /* the ratio at the right end; its inverse is at the left */
} Plot;

static double get_height(const ClgChart *chart)
{
    return CLG_CHART_HEAD + AXIS_HEAD + chart->items->len * ROW_HEIGHT + AXIS_FOOT + CLG_CHART_FOOT;
}

static cairo_rectangle_t get_strips(double width, double height)
{
    double top = CLG_CHART_HEAD + AXIS_HEAD;
    return (cairo_rectangle_t){CLG_CHART_MARGIN / 2.0, top, MAX(width - CLG_CHART_MARGIN, 1),
                               MAX(height - top - AXIS_FOOT - CLG_CHART_FOOT, 1)};
}

static double x_of(const Plot *plot, double ratio)
{
    double share = ratio > 0 ? log(ratio) / log(plot->reach) : -1;
    return plot->area.x + plot->area.width * (1 + CLAMP(share, -1, 1)) / 2;
}

/* A vague interval must not squeeze the rest, so it may run off the axis. */
static double choose_reach(const ClgChart *chart)
{
    static const double reaches[] = {1.25, 1.5, 2, 2.5, 4, 10, 25, 100};
    double wanted = 0;

    for (guint i = 0; i < chart->items->len; i++) {
        const ClgChartItem *item = clg_chart_item(chart, i);
        if (item->value <= 0)
            continue;
        double far = MAX(item->value, 1 / item->value);
        double end = item->low > 0 ? MAX(item->high, 1 / item->low) : far;
        wanted = MAX(wanted, CLAMP(end, far, 1.25 * far));
    }
    for (guint i = 0; i < G_N_ELEMENTS(reaches); i++)
        if (wanted <= reaches[i])
            return reaches[i];
    return 10000;
}

static void draw_tick(const Plot *plot, double ratio)
{
    const ClgCanvas *canvas = plot->canvas;
    g_autofree char *text = g_strdup_printf("%.*g×", ratio < 1 ? 2 : 5, ratio);
    double x = floor(x_of(plot, ratio)) + 0.5, bottom = plot->area.y + plot->area.height;

    clg_canvas_set_color(canvas, &canvas->palette->text, ratio == 1 ? 0.45 : 0.12);
    clg_canvas_line(canvas, x, plot->area.y, x, bottom, 1);
    clg_canvas_text(canvas, x, bottom + 12, text,
                    &(ClgTextStyle){.size = 11, .quiet = TRUE, .align = PANGO_ALIGN_CENTER});
}

static void draw_axis(const Plot *plot)
{
    const ClgCanvas *canvas = plot->canvas;
    double left = x_of(plot, 1 - CLG_UNCHANGED_BAND), right = x_of(plot, 1 + CLG_UNCHANGED_BAND);
    double middle = x_of(plot, 1), inner = sqrt(plot->reach), top = plot->area.y;
    ClgTextStyle style = {.size = 11, .quiet = TRUE, .align = PANGO_ALIGN_RIGHT};

    clg_canvas_set_color(canvas, &canvas->palette->text, 0.1);
    cairo_rectangle(canvas->cr, left, top, right - left, plot->area.height);
    cairo_fill(canvas->cr);
    draw_tick(plot, 1);
    draw_tick(plot, plot->reach);
    draw_tick(plot, 1 / plot->reach);
    if (plot->area.width >= 190) {
        inner = inner < 3 ? round(10 * inner) / 10 : round(inner);
        draw_tick(plot, inner);
        draw_tick(plot, 1 / inner);
    }
    clg_canvas_text(canvas, middle - GAP, top - 11, _("← slower"), &style);
    style.align = PANGO_ALIGN_LEFT;
    clg_canvas_text(canvas, middle + GAP, top - 11, _("faster →"), &style);
}

static void draw_end(const Plot *plot, double ratio, double y)
{
    double x = x_of(plot, ratio);

    if (ratio <= plot->reach && ratio >= 1 / plot->reach)
        clg_canvas_line(plot->canvas, x, y - 4, x, y + 4, 1.5);
}

static ClgTextStyle caption_style(const ClgCanvas *canvas, const ClgChartItem *item)
{
    const ClgColor *color = clg_canvas_color_of(canvas, item->mark);
    gboolean changed = color != &canvas->palette->text;

    return (ClgTextStyle){.lines = 2, .centered = TRUE, .bold = changed, .quiet = !changed, .color = color};
}

static void draw_row(const Plot *plot, const ClgChartItem *item, double y)
{
    const ClgCanvas *canvas = plot->canvas;
    double caption_x = plot->area.x + plot->area.width + 2 * GAP;
    ClgTextStyle style = caption_style(canvas, item);

    clg_canvas_text(
        canvas, CLG_CHART_MARGIN, y, item->label,
        &(ClgTextStyle){.width = plot->area.x - GAP - CLG_CHART_MARGIN + 1, .lines = 2, .centered = TRUE});
    style.width = canvas->width - CLG_CHART_MARGIN - caption_x + 1;
    clg_canvas_text(canvas, caption_x, y, item->caption, &style);

    /* Without a ratio, a mark on the axis would be read as one. */
    if (item->value <= 0) {
        clg_canvas_mark(canvas, item->mark, caption_x - GAP, y, 4.5);
        return;
    }
    if (item->low > 0) {
        clg_canvas_set_color(canvas, style.color, 0.75);
        clg_canvas_line(canvas, x_of(plot, item->low), y, x_of(plot, item->high), y, 1.5);
        draw_end(plot, item->low, y);
        draw_end(plot, item->high, y);
    }
    clg_canvas_mark(canvas, item->mark, x_of(plot, item->value), y, 5);
}

static void draw(const ClgCanvas *canvas, const ClgChart *chart)
{
    Plot plot = {canvas, get_strips(canvas->width, canvas->height), choose_reach(chart)};
    double labels = 0, captions = 0, row = plot.area.height / chart->items->len;
    g_autofree char *band = g_strdup_printf(_("Within ±%.0f%%"), 100 * CLG_UNCHANGED_BAND);

    for (guint i = 0; i < chart->items->len; i++) {
        const ClgChartItem *item = clg_chart_item(chart, i);
        ClgTextStyle style = caption_style(canvas, item);
        double label = clg_canvas_measure(canvas, item->label, &(ClgTextStyle){0});
        double caption = clg_canvas_measure(canvas, item->caption, &style);

        labels = MAX(labels, label);
        captions = MAX(captions, caption);
    }
    plot.area.x = CLG_CHART_MARGIN + MIN(labels, 0.36 * canvas->width) + GAP;
    plot.area.width =
        canvas->width - CLG_CHART_MARGIN - MIN(captions, 0.26 * canvas->width) - 2 * GAP - plot.area.x;

    draw_axis(&plot);
    for (guint i = 0; i < chart->items->len; i++)
        draw_row(&plot, clg_chart_item(chart, i), plot.area.y + (i + 0.5) * row);
    clg_canvas_legend(canvas, (ClgLegendEntry[]){{CLG_MARK_INTERVAL, _("Where the true speedup lies")},
                                                 {CLG_MARK_BAND, band},
                                                 {0}});
}

const ClgChartKind clg_chart_kind_ratio = {get_height, get_strips, TRUE, draw};
