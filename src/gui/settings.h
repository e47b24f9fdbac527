/* The window's size and page, from one start to the next. */
#pragma once

#include "gui/window.h"

void clg_settings_restore(ClgWindow *window);
/* Saves them when the window closes. */
void clg_settings_remember(ClgWindow *window);
