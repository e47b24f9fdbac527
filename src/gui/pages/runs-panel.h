/* The list of runs, and what can be done with them: compare, label, correct, export, delete, import. */
#pragma once

#include "gui/state.h"
#include "history/history.h"

#define CLG_TYPE_RUNS_PANEL clg_runs_panel_get_type()
G_DECLARE_FINAL_TYPE(ClgRunsPanel, clg_runs_panel, CLG, RUNS_PANEL, GtkBox)

/* A history other than the state's is that of opened files, which are never changed. */
void clg_runs_panel_set(ClgRunsPanel *self, ClgState *state, ClgHistory *history);
/* A new array of the selected runs, oldest first. */
GPtrArray *clg_runs_panel_list_selected(ClgRunsPanel *self);
