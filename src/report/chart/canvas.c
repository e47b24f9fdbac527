#include "report/chart/content.h"

enum {
    TEXT_SIZE = 12,
    LEGEND_SIZE = 11
};

void clg_canvas_set_color(const ClgCanvas *canvas, const ClgColor *color, double alpha)
{
    cairo_set_source_rgba(canvas->cr, color->red, color->green, color->blue, alpha);
}

const ClgColor *clg_canvas_color_of(const ClgCanvas *canvas, ClgMark mark)
{
    switch (mark) {
    case CLG_MARK_FIGURE:
    case CLG_MARK_ROUND:
    case CLG_MARK_RANGE:
    case CLG_MARK_GAIN:
    case CLG_MARK_REPAIR:
        return &canvas->palette->figure;
    case CLG_MARK_LOSS:
    case CLG_MARK_FAILURE:
        return &canvas->palette->loss;
    default:
        return &canvas->palette->text;
    }
}

void clg_canvas_line(const ClgCanvas *canvas, double x0, double y0, double x1, double y1, double thickness)
{
    cairo_set_line_width(canvas->cr, thickness);
    cairo_move_to(canvas->cr, x0, y0);
    cairo_line_to(canvas->cr, x1, y1);
    cairo_stroke(canvas->cr);
}

static void fill_disc(cairo_t *cr, double x, double y, double radius)
{
    cairo_arc(cr, x, y, radius, 0, 2 * G_PI);
    cairo_fill(cr);
}

/* It points right for a positive `reach`. */
static void fill_arrowhead(cairo_t *cr, double x, double y, double reach)
{
    cairo_move_to(cr, x + reach, y);
    cairo_line_to(cr, x - 0.8 * reach, y - reach);
    cairo_line_to(cr, x - 0.8 * reach, y + reach);
    cairo_fill(cr);
}

void clg_canvas_mark(const ClgCanvas *canvas, ClgMark mark, double x, double y, double radius)
{
    cairo_t *cr = canvas->cr;
    const ClgColor *color = clg_canvas_color_of(canvas, mark);
    double arm = 0.85 * radius, pen = MAX(1, 0.45 * radius);

    clg_canvas_set_color(canvas, color, 1);
    switch (mark) {
    case CLG_MARK_FIGURE:
    case CLG_MARK_SAME:
        fill_disc(cr, x, y, arm);
        break;
    case CLG_MARK_ROUND:
        clg_canvas_set_color(canvas, color, 0.5);
        fill_disc(cr, x, y, 0.4 * radius);
        break;
    case CLG_MARK_GAIN:
    case CLG_MARK_LOSS:
        fill_arrowhead(cr, x, y, mark == CLG_MARK_GAIN ? 1.15 * radius : -1.15 * radius);
        break;
    case CLG_MARK_UNSURE:
        fill_disc(cr, x, y, radius);
        clg_canvas_set_color(canvas, &canvas->palette->background, 1);
        fill_disc(cr, x, y, 0.68 * radius);
        break;
    case CLG_MARK_FAILURE:
        clg_canvas_line(canvas, x - arm, y - arm, x + arm, y + arm, pen);
        clg_canvas_line(canvas, x - arm, y + arm, x + arm, y - arm, pen);
        break;
    case CLG_MARK_REPAIR:
        clg_canvas_line(canvas, x - radius, y, x - 0.3 * radius, y + arm, pen);
        clg_canvas_line(canvas, x - 0.3 * radius, y + arm, x + radius, y - arm, pen);
        break;
    case CLG_MARK_ABSENT:
        clg_canvas_set_color(canvas, color, 0.6);
        clg_canvas_line(canvas, x - arm, y, x + arm, y, pen);
        break;
    case CLG_MARK_INTERVAL:
        clg_canvas_line(canvas, x - radius, y, x + radius, y, 1.25);
        clg_canvas_line(canvas, x - radius, y - 3, x - radius, y + 3, 1.25);
        clg_canvas_line(canvas, x + radius, y - 3, x + radius, y + 3, 1.25);
        break;
    case CLG_MARK_BAND:
    case CLG_MARK_RANGE:
        clg_canvas_set_color(canvas, color, mark == CLG_MARK_BAND ? 0.16 : 0.3);
        cairo_rectangle(cr, x - radius, y - radius, 2 * radius, 2 * radius);
        cairo_fill(cr);
        break;
    }
}

static PangoLayout *lay_out(const ClgCanvas *canvas, const char *text, const ClgTextStyle *style)
{
    PangoLayout *layout = pango_cairo_create_layout(canvas->cr);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans");

    pango_font_description_set_absolute_size(font, (style->size > 0 ? style->size : TEXT_SIZE) * PANGO_SCALE);
    pango_font_description_set_weight(font, style->bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout, font);
    /* Whole-pixel positions would space the letters unevenly once a PDF or SVG is scaled. */
    pango_context_set_round_glyph_positions(pango_layout_get_context(layout), FALSE);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_text(layout, text, -1);
    pango_layout_set_alignment(layout, style->align);
    if (style->width > 0) {
        pango_layout_set_width(layout, pango_units_from_double(style->width));
        pango_layout_set_height(layout, -MAX(style->lines, 1));
        pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    }
    return layout;
}

double clg_canvas_measure(const ClgCanvas *canvas, const char *text, const ClgTextStyle *style)
{
    g_autoptr(PangoLayout) layout = lay_out(canvas, text, style);
    int width;

    pango_layout_get_size(layout, &width, NULL);
    return pango_units_to_double(width);
}

void clg_canvas_text(const ClgCanvas *canvas, double x, double y, const char *text, const ClgTextStyle *style)
{
    g_autoptr(PangoLayout) layout = lay_out(canvas, text, style);
    double share = style->align == PANGO_ALIGN_LEFT ? 0 : style->align == PANGO_ALIGN_CENTER ? 0.5 : 1;
    PangoRectangle box;

    pango_layout_get_extents(layout, NULL, &box);
    clg_canvas_set_color(canvas, style->color ? style->color : &canvas->palette->text,
                         style->quiet ? 0.72 : 1);
    cairo_move_to(canvas->cr, x - (box.x + share * box.width) / PANGO_SCALE,
                  y - 0.5 * box.height / (style->centered ? 1 : pango_layout_get_line_count(layout)) /
                          PANGO_SCALE);
    pango_cairo_show_layout(canvas->cr, layout);
    cairo_new_path(canvas->cr);
}

void clg_canvas_legend(const ClgCanvas *canvas, const ClgLegendEntry *entries)
{
    const double mark_room = 15, gap = 14;
    ClgTextStyle style = {.size = LEGEND_SIZE, .quiet = TRUE};
    double x = CLG_CHART_MARGIN, y = canvas->height - CLG_CHART_FOOT / 2.0 - 2;
    double room = canvas->width - 2 * CLG_CHART_MARGIN + gap, wanted = 0;

    for (const ClgLegendEntry *entry = entries; entry->text; entry++) {
        wanted += clg_canvas_measure(canvas, entry->text, &style);
        room -= mark_room + gap;
    }
    if (wanted > room)
        style.size *= MAX(room / wanted, 0.5);

    for (const ClgLegendEntry *entry = entries; entry->text; entry++) {
        clg_canvas_mark(canvas, entry->mark, x + 5, y, 4.5);
        clg_canvas_text(canvas, x + mark_room, y, entry->text, &style);
        x += mark_room + clg_canvas_measure(canvas, entry->text, &style) + gap;
    }
}
