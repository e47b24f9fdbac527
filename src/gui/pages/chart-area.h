/* A chart that answers to the pointer and the keyboard. Picking two drivers emits "compare" (ClgRun *before,
 * ClgRun *after), and "hint" (const char *, or NULL) says where the user stands on the way there. */
#pragma once

#include "gui/widgets.h"
#include "report/chart/chart.h"

#define CLG_TYPE_CHART_AREA clg_chart_area_get_type()
G_DECLARE_FINAL_TYPE(ClgChartArea, clg_chart_area, CLG, CHART_AREA, GtkDrawingArea)

void clg_chart_area_set_chart(ClgChartArea *self, ClgChart *chart);
