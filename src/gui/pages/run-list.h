/* The runs of a history, newest first, under a filter. Its signals are "changed", of the selection, and
 * "activated". */
#pragma once

#include "gui/widgets.h"
#include "history/history.h"

#define CLG_TYPE_RUN_LIST clg_run_list_get_type()
G_DECLARE_FINAL_TYPE(ClgRunList, clg_run_list, CLG, RUN_LIST, GtkBox)

void clg_run_list_set_history(ClgRunList *self, ClgHistory *history);
/* A new array of the selected runs, oldest first. */
GPtrArray *clg_run_list_list_selected(ClgRunList *self);
guint clg_run_list_count_selected(ClgRunList *self);
