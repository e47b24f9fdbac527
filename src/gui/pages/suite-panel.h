/* Runs the standard tests on the selected devices of this computer, and shows their latest results.
 * Its signal is "save-failed" (const ClgRecording *). */
#pragma once

#include "gui/state.h"

#define CLG_TYPE_SUITE_PANEL clg_suite_panel_get_type()
G_DECLARE_FINAL_TYPE(ClgSuitePanel, clg_suite_panel, CLG, SUITE_PANEL, GtkBox)

void clg_suite_panel_set_state(ClgSuitePanel *self, ClgState *state);
/* Runs the ticked tests, or else the work of `repeat`. The selection has a live device. */
void clg_suite_panel_run(ClgSuitePanel *self, const ClgRun *repeat);
/* A new array of the runs on show. */
GPtrArray *clg_suite_panel_list_runs(ClgSuitePanel *self);
