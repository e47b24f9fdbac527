/* The frame that both kinds of chart are drawn in. */
#include "report/chart/content.h"

void clg_chart_draw(cairo_t *cr, double width, double height, const ClgChart *chart,
                    const ClgPalette *palette)
{
    ClgCanvas canvas = {cr, width, height, palette};
    double room = width - 2 * CLG_CHART_MARGIN;

    cairo_save(cr);
    cairo_new_path(cr);
    cairo_rectangle(cr, 0, 0, width, height);
    cairo_clip(cr);
    clg_canvas_set_color(&canvas, &palette->background, 1);
    cairo_paint(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    clg_canvas_text(&canvas, CLG_CHART_MARGIN, 21, chart->title,
                    &(ClgTextStyle){.size = 14, .bold = TRUE, .width = room});
    clg_canvas_text(&canvas, CLG_CHART_MARGIN, 40, chart->subtitle,
                    &(ClgTextStyle){.quiet = TRUE, .width = room});
    if (chart->items->len > 0)
        chart->kind->draw(&canvas, chart);
    cairo_restore(cr);
}
