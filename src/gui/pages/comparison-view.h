/* Before and after: the verdict, each test's part in it, and what else changed. */
#pragma once

#include "gui/state.h"
#include "history/compare.h"

#define CLG_TYPE_COMPARISON_VIEW clg_comparison_view_get_type()
G_DECLARE_FINAL_TYPE(ClgComparisonView, clg_comparison_view, CLG, COMPARISON_VIEW, GtkBox)

void clg_comparison_view_set(ClgComparisonView *self, ClgState *state, ClgComparison *comparison);
