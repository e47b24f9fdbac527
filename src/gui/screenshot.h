/* Pictures of the window, and knowing when it is ready for one. */
#pragma once

#include "gui/window.h"

typedef void (*ClgWindowFunc)(ClgWindow *window, gpointer data);

/* Calls `func` once the drivers have answered, no task runs and all is laid out, unless the window is
 * destroyed first. */
void clg_when_filled(ClgWindow *window, ClgWindowFunc func, gpointer data);

/* The header bar and the content, without the shadow, at the screen's scale. */
GdkPixbuf *clg_screenshot_take(ClgWindow *window);
/* Any thread. */
gboolean clg_screenshot_save(GdkPixbuf *picture, const char *path, GError **error);
