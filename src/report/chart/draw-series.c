/* One test across drivers: a column for each driver, on an axis from zero so that noise looks small. */
#include "report/chart/content.h"

#include <math.h>

enum {
    HEIGHT = 290,
    AXIS_WIDTH = 58,
    AXIS_HEAD = 36,
    CAPTION_HEIGHT = 21,
    LABEL_HEIGHT = 38,
    MIN_LABEL_WIDTH = 64, /* a column this wide bears its own label, wrapped if need be */
    MAX_LABEL_WIDTH = 110,
    LABEL_GAP = 10,
    MAX_ROUNDS_DRAWN = 1500, /* beyond this the bars alone show the spread */
};

typedef struct {
    const ClgCanvas *canvas;
    const ClgChart *chart;
    cairo_rectangle_t area;
    double column; /* its width */
    double step;   /* between grid lines */
    double top;    /* of the axis */
    double radius;
} Plot;

static double get_height(const ClgChart *chart)
{
    return HEIGHT;
}

static cairo_rectangle_t get_plot_area(double width, double height)
{
    double top = CLG_CHART_HEAD + AXIS_HEAD;
    return (cairo_rectangle_t){AXIS_WIDTH, top, MAX(width - AXIS_WIDTH - CLG_CHART_MARGIN, 1),
                               MAX(height - top - LABEL_HEIGHT - CLG_CHART_FOOT, 1)};
}

/* A driver's strip takes in its caption above and its label below. */
static cairo_rectangle_t get_strips(double width, double height)
{
    cairo_rectangle_t area = get_plot_area(width, height);

    area.y -= CAPTION_HEIGHT;
    area.height += CAPTION_HEIGHT + LABEL_HEIGHT - 3;
    return area;
}

static double x_of(const Plot *plot, guint index)
{
    return plot->area.x + (index + 0.5) * plot->column;
}

static double y_of(const Plot *plot, double value)
{
    return plot->area.y + plot->area.height * (1 - CLAMP(value / plot->top, 0, 1));
}

/* One stray round of a timed test must not flatten the figures, so the axis may stop short of it. */
static void choose_scale(Plot *plot)
{
    double peak = 0;

    for (guint i = 0; i < plot->chart->items->len; i++) {
        const ClgChartItem *item = clg_chart_item(plot->chart, i);
        peak = MAX(peak, CLAMP(item->high, item->value, 2 * item->value));
    }
    if (!isnormal(peak)) {
        plot->top = 1;
        return;
    }
    double decade = pow(10, floor(log10(peak / 5))), share = peak / 5 / decade;
    plot->step = decade * (share <= 1 ? 1 : share <= 2 ? 2 : share <= 5 ? 5 : 10);
    plot->top = ceil(peak / plot->step) * plot->step;
}

static void draw_axis(const Plot *plot)
{
    const ClgCanvas *canvas = plot->canvas;
    int lines = plot->step > 0 ? (int)lround(plot->top / plot->step) : 0;
    int decimals = lines ? CLAMP(-(int)floor(log10(plot->step)), 0, 9) : 0;

    clg_canvas_text(canvas, CLG_CHART_MARGIN, CLG_CHART_HEAD + 7, plot->chart->axis,
                    &(ClgTextStyle){.size = 11, .quiet = TRUE, .width = plot->area.width});
    for (int i = 0; i <= lines; i++) {
        g_autofree char *number = g_strdup_printf("%'.*f", i ? decimals : 0, i * plot->step);
        double y = floor(y_of(plot, i * plot->step)) + 0.5;

        clg_canvas_set_color(canvas, &canvas->palette->text, i ? 0.12 : 0.45);
        clg_canvas_line(canvas, plot->area.x, y, plot->area.x + plot->area.width, y, 1);
        clg_canvas_text(
            canvas, plot->area.x - 7, y, number,
            &(ClgTextStyle){.size = 11, .quiet = TRUE, .align = PANGO_ALIGN_RIGHT, .width = AXIS_WIDTH - 9});
    }
}

/* Where not every version fits, they are counted off from the newest. */
static void draw_labels(const Plot *plot)
{
    const ClgCanvas *canvas = plot->canvas;
    ClgTextStyle style = {.size = 11, .lines = 2, .align = PANGO_ALIGN_CENTER};
    int count = (int)plot->chart->items->len, stride = 1;
    double floor_y = plot->area.y + plot->area.height;

    if (plot->column < MIN_LABEL_WIDTH) {
        double wanted = 0;
        for (int i = count - 1; i >= 0; i -= 1 + count / 24)
            wanted = MAX(wanted, clg_canvas_measure(canvas, clg_chart_item(plot->chart, i)->label, &style));
        stride = (int)ceil((MIN(wanted, MAX_LABEL_WIDTH) + LABEL_GAP + 1) / plot->column);
    }
    style.width = stride * plot->column - LABEL_GAP;

    double limit = canvas->width - 4;
    for (int i = count - 1; i >= 0; i -= stride) {
        const char *label = clg_chart_item(plot->chart, i)->label;
        double half = clg_canvas_measure(canvas, label, &style) / 2, x = x_of(plot, i);

        /* Only the newest may shift to fit; the label that this crowds is left out. */
        if (i < count - 1 && (x + half > limit || x - half < 2))
            continue;
        clg_canvas_set_color(canvas, &canvas->palette->text, 0.45);
        clg_canvas_line(canvas, floor(x) + 0.5, floor_y + 1, floor(x) + 0.5, floor_y + 4, 1);
        x = MIN(x, limit - half);
        clg_canvas_text(canvas, x, floor_y + 14, label, &style);
        limit = x - half - LABEL_GAP / 2.0;
    }
}

/* Straight, and broken wherever a driver has no figure. */
static void draw_trend(const Plot *plot)
{
    cairo_t *cr = plot->canvas->cr;

    for (guint i = 0; i < plot->chart->items->len; i++) {
        double value = clg_chart_item(plot->chart, i)->value;
        if (value > 0)
            cairo_line_to(cr, x_of(plot, i), y_of(plot, value));
        else
            cairo_new_sub_path(cr);
    }
    clg_canvas_set_color(plot->canvas, &plot->canvas->palette->figure, 0.45);
    cairo_set_line_width(cr, 1.25);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
}

/* The rounds stand side by side, in the order in which they ran. */
static void draw_rounds(const Plot *plot, const ClgChartItem *item, double x)
{
    const ClgCanvas *canvas = plot->canvas;
    guint count = item->rounds->len;
    guint drawn = MIN(count, MAX_ROUNDS_DRAWN / plot->chart->items->len);
    double width = MIN(0.6 * plot->column, CLAMP(5.0 * count, 26, 56));
    double top = y_of(plot, item->high), bottom = y_of(plot, item->low);

    clg_canvas_set_color(canvas, &canvas->palette->figure, plot->column < 12 ? 0.3 : 0.13);
    cairo_rectangle(canvas->cr, x - width / 2, top, width, bottom - top);
    cairo_fill(canvas->cr);
    for (guint i = 0; plot->column >= 12 && i < drawn; i++) {
        double value = g_array_index(item->rounds, double, count - drawn + i);
        clg_canvas_mark(canvas, CLG_MARK_ROUND, x + width * ((i + 0.5) / drawn - 0.5), y_of(plot, value),
                        plot->radius);
    }
}

static void draw_item(const Plot *plot, guint index)
{
    const ClgCanvas *canvas = plot->canvas;
    const ClgChartItem *item = clg_chart_item(plot->chart, index);
    double x = x_of(plot, index), floor_y = y_of(plot, 0) - 9, caption_y = floor_y - 15;
    ClgTextStyle style = {.size = 11, .bold = item->value > 0, .align = PANGO_ALIGN_CENTER};

    if (item->value > 0) {
        draw_rounds(plot, item, x);
        clg_canvas_mark(canvas, item->mark, x, y_of(plot, item->value), plot->radius);
        caption_y = y_of(plot, item->high) - 13;
    } else {
        style.color = clg_canvas_color_of(canvas, item->mark);
    }
    if (item->value <= 0 || item->flawed)
        clg_canvas_mark(canvas, item->flawed ? CLG_MARK_FAILURE : item->mark, x, floor_y,
                        MAX(plot->radius, 3.5));
    if (plot->column >= 30 && clg_canvas_measure(canvas, item->caption, &style) < plot->column - 3)
        clg_canvas_text(canvas, x, caption_y, item->caption, &style);
}

static void draw_legend(const Plot *plot)
{
    ClgLegendEntry entries[6] = {0}, *next = entries;
    guint marks = 0;

    for (guint i = 0; i < plot->chart->items->len; i++) {
        const ClgChartItem *item = clg_chart_item(plot->chart, i);
        marks |= 1U << item->mark | (item->flawed ? 1U << CLG_MARK_FAILURE : 0);
    }
    if (marks & 1U << CLG_MARK_FIGURE) {
        *next++ = (ClgLegendEntry){CLG_MARK_FIGURE, _("Fastest round")};
        *next++ = plot->column >= 12 ? (ClgLegendEntry){CLG_MARK_ROUND, _("Each round")}
                                     : (ClgLegendEntry){CLG_MARK_RANGE, _("Range of the rounds")};
    }
    if (marks & 1U << CLG_MARK_FAILURE)
        *next++ = (ClgLegendEntry){CLG_MARK_FAILURE, _("Failed or wrong")};
    if (marks & 1U << CLG_MARK_ABSENT)
        *next++ = (ClgLegendEntry){CLG_MARK_ABSENT, _("Unsupported")};
    clg_canvas_legend(plot->canvas, entries);
}

static void draw(const ClgCanvas *canvas, const ClgChart *chart)
{
    Plot plot = {canvas, chart, get_plot_area(canvas->width, canvas->height)};

    plot.column = plot.area.width / chart->items->len;
    plot.radius = CLAMP(0.4 * plot.column, 1.8, 5.5);
    choose_scale(&plot);
    draw_axis(&plot);
    draw_labels(&plot);
    draw_trend(&plot);
    for (guint i = 0; i < chart->items->len; i++)
        draw_item(&plot, i);
    draw_legend(&plot);
}

const ClgChartKind clg_chart_kind_series = {get_height, get_strips, FALSE, draw};
