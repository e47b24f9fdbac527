/* What a page shows in place of its content: what is going on, and what to do next. */
#pragma once

#include <gtk/gtk.h>

#define CLG_TYPE_STATUS_VIEW clg_status_view_get_type()
G_DECLARE_FINAL_TYPE(ClgStatusView, clg_status_view, CLG, STATUS_VIEW, GtkBox)

/* All plain text. A child added to the box, such as a button, stands below the description. */
void clg_status_view_set(ClgStatusView *self, const char *icon, const char *title, const char *description);
