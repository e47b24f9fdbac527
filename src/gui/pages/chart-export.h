/* Passes one chart on. A failure is told through `state`. */
#pragma once

#include "gui/state.h"
#include "report/chart/chart.h"

void clg_chart_copy_to_clipboard(ClgChart *chart, ClgState *state);
/* The format follows the suffix: PNG or SVG. */
void clg_chart_save_as(ClgChart *chart, ClgState *state, const char *path);
