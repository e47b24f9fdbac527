/* A card with a chart, its table, and buttons to copy and save it. Two picked drivers go to `state`. */
#pragma once

#include "gui/state.h"
#include "report/chart/chart.h"

#define CLG_TYPE_CHART_VIEW clg_chart_view_get_type()
G_DECLARE_FINAL_TYPE(ClgChartView, clg_chart_view, CLG, CHART_VIEW, GtkBox)

void clg_chart_view_set(ClgChartView *self, ClgState *state, ClgChart *chart);
/* For a chart whose table is not optional. */
void clg_chart_view_pin_table(ClgChartView *self);
