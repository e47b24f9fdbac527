/* The window's actions, their keys, and which of them are enabled. */
#pragma once

#include "gui/window.h"

void clg_window_add_actions(ClgWindow *self);
void clg_window_set_accelerators(GtkApplication *application);
