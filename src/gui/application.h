/* The application: its command line, its style and its one window. */
#pragma once

#include <gtk/gtk.h>

#define CLG_TYPE_APPLICATION clg_application_get_type()
G_DECLARE_FINAL_TYPE(ClgApplication, clg_application, CLG, APPLICATION, GtkApplication)

ClgApplication *clg_application_new(void);
/* Like g_application_run(), but a file or a screenshot that failed shows in the exit status. */
int clg_application_run(ClgApplication *self, int argc, char **argv);
