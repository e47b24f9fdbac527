/* Flows text down the pages of a PDF. Lengths are in points. */
#pragma once

#include "report/document.h"

#include <pango/pangocairo.h>

enum {
    CLG_PAGE_WIDTH = 595, /* A4 */
    CLG_PAGE_HEIGHT = 842,
    CLG_PAGE_MARGIN = 46,
    CLG_PAGE_ROOM = CLG_PAGE_WIDTH - 2 * CLG_PAGE_MARGIN,
    CLG_PAGE_BOTTOM = CLG_PAGE_HEIGHT - 58,
    CLG_BAND_CELLS = 8
};

typedef struct {
    double size;
    gboolean bold, mono;
    ClgTone tone;
} ClgFont;

/* Texts side by side: a paragraph, a log or a table's row. A tall one goes on over the page, line by line. */
typedef struct {
    double size; /* of the largest font, which sets the distance between lines */
    double padding;
    double indent;
    gboolean shaded, ruled;
    guint count;
    struct {
        PangoLayout *layout;
        double x;
        ClgTone tone;
        gboolean right;
    } cells[CLG_BAND_CELLS];
} ClgBand;

typedef struct {
    cairo_t *cr;
    PangoContext *context;
    const char *footer;
    const ClgBand *header; /* repeated on each new page, or NULL */
    int number;
    double y;
} ClgPages;

void clg_pages_open(ClgPages *pages, cairo_surface_t *surface, const char *footer);
void clg_pages_close(ClgPages *pages);
/* Turns the page unless `height` is left on it. */
void clg_pages_reserve(ClgPages *pages, double height);
/* Leaves a gap, except at the top of a page. */
void clg_pages_skip(ClgPages *pages, double height);
void clg_pages_set_tone(ClgPages *pages, ClgTone tone);
double clg_pages_measure(ClgPages *pages, const char *text, ClgFont font);
void clg_pages_put(ClgPages *pages, const ClgBand *band);

/* Adds a text that wraps at `width`, `x` from the margin. */
void clg_band_add(ClgBand *band, ClgPages *pages, const char *text, ClgFont font, double x, double width);
double clg_band_get_height(const ClgBand *band);
void clg_band_clear(ClgBand *band);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClgBand, clg_band_clear)
