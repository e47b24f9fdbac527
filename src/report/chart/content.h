/* What a chart holds, for the files that fill and draw it. */
#pragma once

#include "report/chart/canvas.h"

typedef struct {
    char *label;   /* a driver's version, or a test's name */
    char *caption; /* beside the mark: its figure, or what became of it */
    ClgMark mark;
    double value;     /* 0 where there is no figure */
    double low, high; /* the range of the rounds, or the interval of a ratio */
    GArray *rounds;   /* double, in the unit of `value`; NULL for a ratio */
    gboolean flawed;  /* it has a figure, but other runs of this driver failed */
    ClgRun *run;
} ClgChartItem;

/* How one kind of chart is laid out. */
typedef struct {
    double (*get_height)(const ClgChart *chart);
    /* The area that the items share in equal strips. */
    cairo_rectangle_t (*get_strips)(double width, double height);
    gboolean strips_are_rows;
    void (*draw)(const ClgCanvas *canvas, const ClgChart *chart);
} ClgChartKind;

struct ClgChart {
    const ClgChartKind *kind;
    char *title;
    char *subtitle;
    char *axis; /* the unit, and which way is better; NULL for a ratio */
    GArray *items;
    GPtrArray *table;
};

extern const ClgChartKind clg_chart_kind_series;
extern const ClgChartKind clg_chart_kind_ratio;

enum {
    CLG_CHART_MARGIN = 14,
    CLG_CHART_HEAD = 54, /* the height of the title and subtitle */
    CLG_CHART_FOOT = 28  /* and of the legend */
};

static inline const ClgChartItem *clg_chart_item(const ClgChart *chart, guint index)
{
    return &g_array_index(chart->items, ClgChartItem, index);
}
