/* Drives the real window in process. In meson: executable(..., dependencies: gui_harness), then
 * test(name, under_xvfb, args: [under_xvfb_args, program], env: gui_test_env, depends: worker). */
#pragma once

#include "gui/state.h"
#include "support.h"

/* Call it first, in place of clg_test_init(). */
void clg_gui_init(int *argc, char ***argv);

/* Opens a window, which starts probing. clg_gui_open() also waits until it is filled. */
GtkWidget *clg_gui_launch(void);
GtkWidget *clg_gui_open(void);
/* Destroys it and waits for its tasks. */
void clg_gui_close(GtkWidget *window);
ClgState *clg_gui_state(GtkWidget *window);

/* Runs the main loop until `condition` holds; fails after five minutes. */
#define CLG_GUI_WAIT(condition)                                                                              \
    for (gint64 since = g_get_monotonic_time(); !(condition);)                                               \
    clg_gui_iterate(since, #condition)
void clg_gui_iterate(gint64 since, const char *condition);
/* Waits until no task runs and the window is laid out. */
void clg_gui_settle(void);

/* A window action by its detailed name: "run", "page::history". It must be enabled. */
void clg_gui_activate(GtkWidget *window, const char *action);
/* Selects the first row of the tree whose text holds `text`. */
void clg_gui_select(GtkWidget *window, const char *text);
/* The widget under `root` with this id in its template; a mapped one is preferred. It must exist. */
gpointer clg_gui_find(gpointer root, const char *id);
/* Whether a mapped label, text view or tree view under `root` holds `text`. */
gboolean clg_gui_shows(gpointer root, const char *text);
/* The first row whose text holds `text`, or NULL. */
GtkTreePath *clg_gui_find_row(GtkTreeView *view, const char *text);
/* Clicks the mapped button under `root` that has this label (without its underscore) or accessible name. */
void clg_gui_click(gpointer root, const char *name);
/* Saves NAME.png in the folder that CLGAUGE_TEST_PICTURES names, if it is set. */
void clg_gui_picture(GtkWidget *window, const char *name);
