#include "report/writers/pages.h"

#include "report/wrap.h"

enum {
    UNBROKEN_HEIGHT = 120, /* a lower band moves to the next page whole */
    PARAGRAPH_COLUMNS = 2000
};
static const double leading = 1.38;

static PangoLayout *lay_out(ClgPages *pages, const char *text, ClgFont font)
{
    PangoLayout *layout = pango_layout_new(pages->context);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    /* Pango takes quadratic time to wrap one endless paragraph. */
    g_autoptr(GPtrArray) paragraphs = clg_text_wrap(text, PARAGRAPH_COLUMNS);
    g_ptr_array_add(paragraphs, NULL);
    g_autofree char *joined = g_strjoinv("\n", (char **)paragraphs->pdata);

    pango_attr_list_insert(attributes, pango_attr_family_new(font.mono ? "Monospace" : "Sans"));
    pango_attr_list_insert(attributes, pango_attr_size_new_absolute(pango_units_from_double(font.size)));
    pango_attr_list_insert(attributes,
                           pango_attr_weight_new(font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL));
    /* Neither added hyphens nor ligatures, so that what is searched for or copied is the text itself. */
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    pango_attr_list_insert(attributes, pango_attr_font_features_new("liga=0"));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_text(layout, joined, -1);
    return layout;
}

double clg_pages_measure(ClgPages *pages, const char *text, ClgFont font)
{
    g_autoptr(PangoLayout) layout = lay_out(pages, text, font);
    int width;

    pango_layout_get_size(layout, &width, NULL);
    return pango_units_to_double(width);
}

void clg_band_add(ClgBand *band, ClgPages *pages, const char *text, ClgFont font, double x, double width)
{
    g_assert(band->count < CLG_BAND_CELLS);
    band->cells[band->count].layout = lay_out(pages, text, font);
    pango_layout_set_width(band->cells[band->count].layout, pango_units_from_double(width));
    band->cells[band->count].x = x;
    band->cells[band->count++].tone = font.tone;
    band->size = MAX(band->size, font.size);
}

void clg_band_clear(ClgBand *band)
{
    for (guint i = 0; i < band->count; i++)
        g_object_unref(band->cells[i].layout);
}

static int count_lines(const ClgBand *band)
{
    int lines = 0;

    for (guint i = 0; i < band->count; i++)
        lines = MAX(lines, pango_layout_get_line_count(band->cells[i].layout));
    return lines;
}

double clg_band_get_height(const ClgBand *band)
{
    return count_lines(band) * band->size * leading + 2 * band->padding;
}

void clg_pages_set_tone(ClgPages *pages, ClgTone tone)
{
    static const double colours[CLG_N_TONES][3] = {
        {0.14, 0.15, 0.17}, {0.38, 0.40, 0.43}, {0.09, 0.46, 0.23}, {0.56, 0.35, 0}, {0.75, 0.11, 0.17}};
    cairo_set_source_rgb(pages->cr, colours[tone][0], colours[tone][1], colours[tone][2]);
}

static void end_page(ClgPages *pages)
{
    g_autofree char *number = g_strdup_printf(_("Page %d"), pages->number);
    const char *texts[] = {pages->footer, number};

    clg_pages_set_tone(pages, CLG_TONE_QUIET);
    for (int i = 0; i < 2; i++) {
        g_autoptr(PangoLayout) layout = lay_out(pages, texts[i], (ClgFont){7.5});
        pango_layout_set_width(layout, (i ? CLG_PAGE_ROOM : CLG_PAGE_ROOM - 80) * PANGO_SCALE);
        pango_layout_set_single_paragraph_mode(layout, TRUE);
        pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_END);
        pango_layout_set_alignment(layout, i ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
        cairo_move_to(pages->cr, 0, CLG_PAGE_BOTTOM + 18);
        pango_cairo_show_layout(pages->cr, layout);
    }
    cairo_new_path(pages->cr);
    cairo_show_page(pages->cr);
    pages->number++;
    pages->y = CLG_PAGE_MARGIN;
}

void clg_pages_open(ClgPages *pages, cairo_surface_t *surface, const char *footer)
{
    *pages = (ClgPages){cairo_create(surface), .footer = footer, .number = 1, .y = CLG_PAGE_MARGIN};
    cairo_translate(pages->cr, CLG_PAGE_MARGIN, 0);
    pages->context = pango_cairo_create_context(pages->cr);
    pango_context_set_round_glyph_positions(pages->context, FALSE);
}

void clg_pages_close(ClgPages *pages)
{
    end_page(pages);
    g_object_unref(pages->context);
    cairo_destroy(pages->cr);
}

void clg_pages_reserve(ClgPages *pages, double height)
{
    if (pages->y + height <= CLG_PAGE_BOTTOM || pages->y <= CLG_PAGE_MARGIN)
        return;
    end_page(pages);
    if (pages->header)
        clg_pages_put(pages, pages->header);
}

void clg_pages_skip(ClgPages *pages, double height)
{
    if (pages->y > CLG_PAGE_MARGIN)
        pages->y += height;
}

static void fill(ClgPages *pages, const ClgBand *band, double height, double grey)
{
    cairo_set_source_rgb(pages->cr, grey, grey, grey + 0.01);
    cairo_rectangle(pages->cr, band->indent, pages->y, CLG_PAGE_ROOM - band->indent, height);
    cairo_fill(pages->cr);
}

/* Shows the next `count` of a cell's lines, and gives those that remain. */
static GSList *show_lines(ClgPages *pages, const ClgBand *band, guint cell, GSList *lines, int count)
{
    clg_pages_set_tone(pages, band->cells[cell].tone);
    for (int i = 0; lines && i < count; i++, lines = lines->next) {
        double x = band->cells[cell].x;
        if (band->cells[cell].right) {
            PangoRectangle box;
            pango_layout_line_get_extents(lines->data, NULL, &box);
            x += pango_units_to_double(pango_layout_get_width(band->cells[cell].layout) - box.width);
        }
        cairo_move_to(pages->cr, x, pages->y + band->padding + (i * leading + 1.04) * band->size);
        pango_cairo_show_layout_line(pages->cr, lines->data);
    }
    cairo_new_path(pages->cr);
    return lines;
}

void clg_pages_put(ClgPages *pages, const ClgBand *band)
{
    GSList *lines[CLG_BAND_CELLS];
    double pitch = band->size * leading, height = clg_band_get_height(band);

    for (guint i = 0; i < band->count; i++)
        lines[i] = pango_layout_get_lines_readonly(band->cells[i].layout);
    clg_pages_reserve(pages, height <= UNBROKEN_HEIGHT ? height : 3 * pitch + 2 * band->padding);
    for (int left = count_lines(band); left > 0;) {
        int room = (int)((CLG_PAGE_BOTTOM - pages->y - 2 * band->padding) / pitch + 0.001);
        int count = CLAMP(room, 1, left);

        height = count * pitch + 2 * band->padding;
        if (band->shaded)
            fill(pages, band, height, 0.95);
        for (guint i = 0; i < band->count; i++)
            lines[i] = show_lines(pages, band, i, lines[i], count);
        pages->y += height;
        left -= count;
        if (left > 0)
            clg_pages_reserve(pages, CLG_PAGE_HEIGHT);
    }
    if (band->ruled)
        fill(pages, band, 0.5, 0.85);
}
