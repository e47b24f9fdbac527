/* The charts, as one drawing function behind the window's widget and every export. */
#pragma once

#include "history/compare.h"
#include "history/series.h"

#include <cairo.h>

typedef struct {
    double red, green, blue;
} ClgColor;

/* Colour never carries a meaning alone: shapes and words repeat it. */
typedef struct {
    ClgColor background, text;
    ClgColor figure; /* a score, or a gain */
    ClgColor loss;   /* a loss, or a failure */
} ClgPalette;

extern const ClgPalette clg_palette_light;
extern const ClgPalette clg_palette_dark;

/* A chart outlives what it was made from, and does not change, so threads may share it. */
typedef struct ClgChart ClgChart;

/* One test at one size, across driver versions. */
ClgChart *clg_chart_new_series(const ClgSeries *series);
/* Before and after: every test on one ratio axis. */
ClgChart *clg_chart_new_comparison(const ClgComparison *comparison);
ClgChart *clg_chart_ref(ClgChart *chart);
void clg_chart_unref(ClgChart *chart);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgChart, clg_chart_unref)

/* Sizes are in Cairo's user units, with text 12 units high: scale the context for another size. */
enum {
    CLG_CHART_WIDTH = 720, /* for a picture of its own */
    CLG_CHART_MIN_WIDTH = 500
};
/* The height at which it reads well, whatever the width. */
double clg_chart_get_height(const ClgChart *chart);
/* Paints the rectangle from 0,0: background, title, axes and legend included. */
void clg_chart_draw(cairo_t *cr, double width, double height, const ClgChart *chart,
                    const ClgPalette *palette);

/* The title that the picture bears; also its alternative text. */
const char *clg_chart_get_title(const ClgChart *chart);
/* The same facts as a table: a GStrv of headings, then a GStrv for each item. The chart owns it. */
const GPtrArray *clg_chart_get_table(const ClgChart *chart);

/* An item is one driver of a series, or one test of a comparison, in their order. */
guint clg_chart_get_n_items(const ClgChart *chart);
/* The item at a position of a chart of this size, or -1. */
int clg_chart_hit(const ClgChart *chart, double width, double height, double x, double y);
/* The strip that an item occupies in a chart of this size. */
cairo_rectangle_t clg_chart_get_item_area(const ClgChart *chart, double width, double height, guint item);
/* The borrowed run behind a driver's mark; NULL in a comparison. */
ClgRun *clg_chart_get_item_run(const ClgChart *chart, guint item);
/* An item's row of the table, as lines of plain text. */
char *clg_chart_describe_item(const ClgChart *chart, guint item);
