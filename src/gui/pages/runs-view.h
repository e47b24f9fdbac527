/* The results of several runs, one below the other. Hidden while there are none. */
#pragma once

#include "gui/widgets.h"
#include "model/run.h"

#define CLG_TYPE_RUNS_VIEW clg_runs_view_get_type()
G_DECLARE_FINAL_TYPE(ClgRunsView, clg_runs_view, CLG, RUNS_VIEW, GtkBox)

/* `runs` may be NULL. With `finished` FALSE it is the progress of those on show. */
void clg_runs_view_set(ClgRunsView *self, GPtrArray *runs, gboolean finished);
/* A new array of the finished runs on show. */
GPtrArray *clg_runs_view_list(ClgRunsView *self);
