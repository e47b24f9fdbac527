/* The strokes that charts are made of. */
#pragma once

#include "report/chart/chart.h"

#include <pango/pangocairo.h>

typedef struct {
    cairo_t *cr;
    double width, height;
    const ClgPalette *palette;
} ClgCanvas;

typedef enum {
    CLG_MARK_FIGURE,
    CLG_MARK_ROUND,
    CLG_MARK_RANGE,
    CLG_MARK_GAIN,
    CLG_MARK_LOSS,
    CLG_MARK_SAME,
    CLG_MARK_UNSURE,
    CLG_MARK_FAILURE,
    CLG_MARK_REPAIR,
    CLG_MARK_ABSENT,
    CLG_MARK_BAND,
    CLG_MARK_INTERVAL,
} ClgMark;

typedef struct {
    double size;  /* 0 for the ordinary size */
    double width; /* what does not fit is cut in the middle; 0 for no limit */
    int lines;    /* that it may wrap to; 0 for one */
    PangoAlignment align;
    gboolean centered; /* all its lines, not only the first, about `y` */
    gboolean bold;
    gboolean quiet;
    const ClgColor *color; /* NULL for the palette's text */
} ClgTextStyle;

typedef struct {
    ClgMark mark;
    const char *text; /* NULL ends a legend */
} ClgLegendEntry;

void clg_canvas_set_color(const ClgCanvas *canvas, const ClgColor *color, double alpha);
const ClgColor *clg_canvas_color_of(const ClgCanvas *canvas, ClgMark mark);
/* In the present colour. */
void clg_canvas_line(const ClgCanvas *canvas, double x0, double y0, double x1, double y1, double thickness);
void clg_canvas_mark(const ClgCanvas *canvas, ClgMark mark, double x, double y, double radius);

double clg_canvas_measure(const ClgCanvas *canvas, const char *text, const ClgTextStyle *style);
/* `x` is the text's left, middle or right, as it is aligned; `y` is the middle of its first line. */
void clg_canvas_text(const ClgCanvas *canvas, double x, double y, const char *text,
                     const ClgTextStyle *style);
/* Along the foot of the canvas. */
void clg_canvas_legend(const ClgCanvas *canvas, const ClgLegendEntry *entries);
