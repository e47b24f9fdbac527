/* Compares two runs on a worker thread and shows the outcome, or else how to come by two runs. */
#pragma once

#include "gui/state.h"
#include "history/compare.h"

#define CLG_TYPE_VERDICT_PANEL clg_verdict_panel_get_type()
G_DECLARE_FINAL_TYPE(ClgVerdictPanel, clg_verdict_panel, CLG, VERDICT_PANEL, GtkStack)

void clg_verdict_panel_set_state(ClgVerdictPanel *self, ClgState *state);
/* `history` may be NULL. */
void clg_verdict_panel_compare(ClgVerdictPanel *self, ClgHistory *history, ClgRun *before, ClgRun *after);
/* `device`, which may be NULL, has no earlier driver to compare with. */
void clg_verdict_panel_show_nothing(ClgVerdictPanel *self, const ClgKnownDevice *device);
/* Borrowed; NULL if there is none on show. */
const ClgComparison *clg_verdict_panel_get_comparison(ClgVerdictPanel *self);
