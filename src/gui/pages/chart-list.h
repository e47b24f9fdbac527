/* A chart for each test that one device has run, across its drivers. */
#pragma once

#include "gui/state.h"
#include "history/history.h"

#define CLG_TYPE_CHART_LIST clg_chart_list_get_type()
G_DECLARE_FINAL_TYPE(ClgChartList, clg_chart_list, CLG, CHART_LIST, GtkBox)

/* `device` is one of `history`'s. */
void clg_chart_list_load(ClgChartList *self, ClgState *state, ClgHistory *history,
                         const ClgKnownDevice *device);
