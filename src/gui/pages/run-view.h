/* The results of one run, under the name of its device. */
#pragma once

#include "gui/widgets.h"
#include "model/run.h"

#define CLG_TYPE_RUN_VIEW clg_run_view_get_type()
G_DECLARE_FINAL_TYPE(ClgRunView, clg_run_view, CLG, RUN_VIEW, GtkBox)

/* Updates the rows in place. A run that is still going is not judged as a baseline. */
void clg_run_view_set(ClgRunView *self, const ClgRun *run, gboolean finished);
