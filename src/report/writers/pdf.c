/* The whole report on A4 pages, with real text and vector charts. */
#include "report/report.h"
#include "report/writers.h"
#include "report/writers/pages.h"
#include "report/writers/picture.h"

#include <cairo-pdf.h>

enum {
    INDENT = 14,
    PAD = 5,
    COMFORTABLE_WIDTH = 140,
    HEADER_HEIGHT = 80, /* a taller header is not repeated */
    FIRST_ROWS = 64,    /* room for what must follow a heading on its page */
};

typedef struct {
    const ClgTable *table;
    guint count; /* of the columns that stand side by side */
    guint widths[CLG_BAND_CELLS];
} Columns;

static ClgFont cell_font(const ClgTable *table, guint row, guint column)
{
    const ClgCell *cell = clg_table_get(table, row, column);

    if (table->has_header && row == 0)
        return (ClgFont){8, .bold = TRUE};
    return (ClgFont){table->layout[column] == 'n' ? 7 : 8, .bold = cell->tone == CLG_TONE_BAD,
                     .tone = cell->tone};
}

static Columns measure_columns(ClgPages *pages, const ClgTable *table)
{
    Columns columns = {table, table->n_columns - (table->layout[table->n_columns - 1] == 'o')};
    guint last = columns.count - 1, total = 0;

    for (guint row = 0; row < clg_table_count_rows(table); row++) {
        for (guint i = 0; i <= last && !clg_table_get(table, row, 0)->spans; i++) {
            if (columns.widths[i] >= CLG_PAGE_ROOM)
                continue;
            double width =
                clg_pages_measure(pages, clg_table_get(table, row, i)->text, cell_font(table, row, i));
            columns.widths[i] = MAX(columns.widths[i], (guint)width + 1 + 2 * PAD);
        }
    }
    for (guint i = 0; i < last; i++)
        total += columns.widths[i];
    if (table->layout[last] == 'n' && total + MIN(columns.widths[last], COMFORTABLE_WIDTH) > CLG_PAGE_ROOM)
        columns.count--;
    if (table->layout[last] == 'n' && columns.count > last)
        columns.widths[last] = CLG_PAGE_ROOM - total;
    clg_fit_columns(columns.widths, columns.count, CLG_PAGE_ROOM);

    /* Spare room is shared out, except that a label stays near its value. */
    guint first = table->layout[0] == 'l' ? 0 : 1, spare = CLG_PAGE_ROOM;
    for (guint i = 0; i < columns.count; i++)
        spare -= columns.widths[i];
    for (guint i = first; i < columns.count; i++)
        columns.widths[i] += spare / (columns.count - first);
    return columns;
}

static void fill_row(ClgBand *band, ClgPages *pages, const Columns *columns, guint row)
{
    for (guint i = 0, x = 0; i < columns->count; x += columns->widths[i++]) {
        clg_band_add(band, pages, clg_table_get(columns->table, row, i)->text,
                     cell_font(columns->table, row, i), x + PAD, columns->widths[i] - 2 * PAD);
        band->cells[i].right = columns->table->layout[i] == 'r';
    }
}

static void put_row(ClgPages *pages, const Columns *columns, guint row)
{
    const ClgCell *cells = clg_table_get(columns->table, row, 0);
    g_auto(ClgBand) band = {.padding = 2, .ruled = TRUE};
    g_auto(ClgBand) note = {.padding = 1, .ruled = TRUE};

    if (cells->spans) {
        clg_pages_skip(pages, 4);
        clg_pages_reserve(pages, FIRST_ROWS);
        clg_band_add(&band, pages, cells->text, (ClgFont){8.5, .bold = TRUE}, PAD, CLG_PAGE_ROOM - 2 * PAD);
    } else {
        fill_row(&band, pages, columns, row);
    }
    if (columns->table->layout[columns->count] == 'n' && *cells[columns->count].text) {
        clg_band_add(&note, pages, cells[columns->count].text, cell_font(columns->table, row, columns->count),
                     INDENT, CLG_PAGE_ROOM - INDENT - PAD);
        clg_pages_reserve(pages,
                          MIN(clg_band_get_height(&band) + clg_band_get_height(&note), 2 * FIRST_ROWS));
        band.ruled = FALSE;
    }
    clg_pages_put(pages, &band);
    if (note.count)
        clg_pages_put(pages, &note);
}

static void put_table(ClgPages *pages, const ClgTable *table)
{
    Columns columns = measure_columns(pages, table);
    g_auto(ClgBand) header = {.padding = 3, .shaded = TRUE};

    clg_pages_skip(pages, 6);
    if (table->has_header) {
        fill_row(&header, pages, &columns, 0);
        clg_pages_reserve(pages, FIRST_ROWS + 24);
        clg_pages_put(pages, &header);
        pages->header = clg_band_get_height(&header) <= HEADER_HEIGHT ? &header : NULL;
    }
    for (guint row = table->has_header; row < clg_table_count_rows(table); row++)
        put_row(pages, &columns, row);
    pages->header = NULL;
}

static double chart_scale(const ClgChart *chart)
{
    double tallest = CLG_PAGE_BOTTOM - CLG_PAGE_MARGIN - FIRST_ROWS;
    return MIN((double)CLG_PAGE_ROOM / CLG_CHART_WIDTH, tallest / clg_chart_get_height(chart));
}

static void put_chart(ClgPages *pages, const ClgChart *chart)
{
    double scale = chart_scale(chart), height = clg_chart_get_height(chart);

    clg_pages_skip(pages, 6);
    clg_pages_reserve(pages, height * scale);
    cairo_save(pages->cr);
    cairo_translate(pages->cr, 0, pages->y);
    cairo_scale(pages->cr, scale, scale);
    clg_chart_draw(pages->cr, CLG_PAGE_ROOM / scale, height, chart, &clg_palette_light);
    cairo_restore(pages->cr);
    pages->y += height * scale;
}

static void put_verdict(ClgPages *pages, const ClgBlock *block)
{
    g_auto(ClgBand) band = {.padding = 10, .shaded = TRUE};
    double top = pages->y;

    clg_band_add(&band, pages, block->text, (ClgFont){13, .bold = TRUE}, INDENT + 2,
                 CLG_PAGE_ROOM - 2 * INDENT);
    clg_pages_put(pages, &band);
    clg_pages_set_tone(pages, block->tone);
    cairo_rectangle(pages->cr, 0, top, 4, pages->y - top);
    cairo_fill(pages->cr);
}

/* The room that a heading needs so as not to end a page: its own, and some of what follows. */
static double room_for_opening(const GPtrArray *blocks, guint index)
{
    const ClgBlock *block = index < blocks->len ? blocks->pdata[index] : NULL;

    if (block && block->kind == CLG_BLOCK_HEADING)
        return 36 + room_for_opening(blocks, index + 1);
    if (block && block->kind == CLG_BLOCK_PARAGRAPH && index + 1 < blocks->len &&
        ((ClgBlock *)blocks->pdata[index + 1])->level == 2)
        return 24 + room_for_opening(blocks, index + 1);
    if (block && block->chart)
        return 6 + clg_chart_get_height(block->chart) * chart_scale(block->chart);
    return 3 * FIRST_ROWS / 2.0;
}

static void put_heading(ClgPages *pages, const GPtrArray *blocks, guint index, int *chapter)
{
    static const double sizes[] = {13, 10.5, 9}, gaps[] = {18, 12, 9};
    const ClgBlock *block = blocks->pdata[index];
    g_auto(ClgBand) band = {.padding = 1, .ruled = block->level == 1};

    clg_pages_reserve(pages, room_for_opening(blocks, index));
    clg_pages_skip(pages, gaps[block->level - 1]);
    if (block->level <= 2) {
        g_autofree char *link = g_strdup_printf("page=%d pos=[0 %d]", pages->number, (int)pages->y);
        int id = cairo_pdf_surface_add_outline(cairo_get_target(pages->cr),
                                               block->level == 1 ? CAIRO_PDF_OUTLINE_ROOT : *chapter,
                                               block->text, link, 0);
        *chapter = block->level == 1 ? id : *chapter;
    }
    clg_band_add(&band, pages, block->text,
                 (ClgFont){sizes[block->level - 1], .bold = TRUE, .tone = block->tone}, 0, CLG_PAGE_ROOM);
    clg_pages_put(pages, &band);
}

static void put_paragraph(ClgPages *pages, const ClgBlock *block)
{
    g_auto(ClgBand) band = {0};
    ClgFont font = {block->tone == CLG_TONE_QUIET && !block->label ? 8 : 9, .tone = block->tone};
    double x = block->level * INDENT;

    if (block->label) {
        ClgFont bold = {font.size, .bold = TRUE, .tone = block->tone};
        double width = MIN(clg_pages_measure(pages, block->label, bold) + PAD, COMFORTABLE_WIDTH);
        clg_band_add(&band, pages, block->label, bold, x, width);
        font.tone = CLG_TONE_PLAIN;
        x += width;
    }
    clg_band_add(&band, pages, block->text, font, x, CLG_PAGE_ROOM - x);
    clg_pages_skip(pages, block->level ? 2 : 6);
    clg_pages_put(pages, &band);
}

static void put_code(ClgPages *pages, const ClgBlock *block)
{
    g_auto(ClgBand) band = {.padding = 4, .indent = block->level * INDENT, .shaded = TRUE};

    clg_band_add(&band, pages, block->text, (ClgFont){7.5, .mono = TRUE}, band.indent + PAD,
                 CLG_PAGE_ROOM - band.indent - 2 * PAD);
    clg_pages_skip(pages, 4);
    clg_pages_put(pages, &band);
}

GBytes *clg_write_pdf(const ClgReport *report, GError **error)
{
    g_autoptr(ClgDocument) document = clg_report_compose(report, TRUE);
    GString *out = g_string_new(NULL);
    cairo_surface_t *surface =
        cairo_pdf_surface_create_for_stream(clg_picture_collect, out, CLG_PAGE_WIDTH, CLG_PAGE_HEIGHT);
    int chapter = CAIRO_PDF_OUTLINE_ROOT;
    ClgPages pages;

    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, document->title);
    cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_CREATOR, "clgauge " CLG_VERSION);
    clg_pages_open(&pages, surface, document->title);
    for (guint i = 0; i < document->blocks->len; i++) {
        const ClgBlock *block = document->blocks->pdata[i];
        switch (block->kind) {
        case CLG_BLOCK_VERDICT:
            put_verdict(&pages, block);
            break;
        case CLG_BLOCK_HEADING:
            put_heading(&pages, document->blocks, i, &chapter);
            break;
        case CLG_BLOCK_PARAGRAPH:
            put_paragraph(&pages, block);
            break;
        case CLG_BLOCK_CODE:
            put_code(&pages, block);
            break;
        case CLG_BLOCK_TABLE:
            put_table(&pages, block->table);
            break;
        case CLG_BLOCK_CHART:
            put_chart(&pages, block->chart);
            break;
        }
    }
    clg_pages_close(&pages);
    return clg_picture_finish(surface, out, error);
}
