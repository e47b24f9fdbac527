/* The History page. It follows the state's selection and history, and answers its "compare-requested". */
#pragma once

#include "gui/state.h"

#define CLG_TYPE_HISTORY_PAGE clg_history_page_get_type()
G_DECLARE_FINAL_TYPE(ClgHistoryPage, clg_history_page, CLG, HISTORY_PAGE, GtkBox)

GtkWidget *clg_history_page_new(ClgState *state);

/* The borrowed runs, possibly summaries, of the comparison on show; FALSE if there is none. */
gboolean clg_history_page_get_compared(ClgHistoryPage *self, ClgRun **before, ClgRun **after);
/* A new array of the runs, as summaries, that are selected in the list while it is on show; it may be empty.
 */
GPtrArray *clg_history_page_list_selected(ClgHistoryPage *self);
