/* The ways in which a file or a dump comes into the window. What cannot be read becomes an error notice. */
#pragma once

#include "gui/window.h"

/* "-" is standard input. A .cl file goes to the Benchmarks page. */
void clg_window_open_paths(ClgWindow *self, const char *const *paths);
void clg_window_ask_to_open(ClgWindow *self);
void clg_window_paste(ClgWindow *self);
void clg_window_accept_drops(ClgWindow *self);
