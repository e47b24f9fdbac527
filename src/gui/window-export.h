/* Passing on what the window shows. A report covers the comparison or the runs on show, or else the selected
 * device or machine. Each ends with a notice. */
#pragma once

#include "gui/window.h"

/* Appends an item for each format of report. */
void clg_export_fill_menu(GMenu *menu);

/* Asks for a file, suggesting this suffix; the suffix that the user gives decides. */
void clg_window_save_report(ClgWindow *self, const char *suffix);
void clg_window_copy_report(ClgWindow *self);
void clg_window_save_screenshot(ClgWindow *self);
void clg_window_copy_screenshot(ClgWindow *self);
