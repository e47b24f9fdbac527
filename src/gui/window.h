/* The main window: header bar, tree and pages. */
#pragma once

#include "gui/state.h"

#define CLG_TYPE_WINDOW clg_window_get_type()
G_DECLARE_FINAL_TYPE(ClgWindow, clg_window, CLG, WINDOW, GtkApplicationWindow)

/* It starts to probe once it has been painted. */
ClgWindow *clg_window_new(GtkApplication *application);
ClgState *clg_window_get_state(ClgWindow *self);

extern const ClgName clg_pages[4];
/* Each takes or gives a word of clg_pages. */
GtkWidget *clg_window_get_page(ClgWindow *self, const char *name);
const char *clg_window_get_shown_page(ClgWindow *self);
void clg_window_show_page(ClgWindow *self, const char *name);

void clg_window_focus_tree(ClgWindow *self);
void clg_window_show_menu(ClgWindow *self);
/* Takes the menus and the notice out of the way of a screenshot. */
void clg_window_clear_view(ClgWindow *self);
