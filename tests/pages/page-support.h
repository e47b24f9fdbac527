/* What the tests of both pages share. */
#pragma once

#include "harness.h"

/* Opens a window of 1024×600 on this page. */
GtkWidget *clg_page_open(const char *page);
/* Removes the history. */
void clg_page_forget_history(void);
/* Shows a child of one of a page's stacks. */
void clg_page_show(GtkWidget *window, const char *stack, const char *child);
void clg_page_type(GtkWidget *window, const char *entry, const char *text);
/* Clicks `button`, answers its file dialog with `path`, and waits for what follows. */
void clg_page_click_and_choose(GtkWidget *window, const char *button, const char *path);
/* Every control on show has a name, and the window still fits 1024×600. */
void clg_page_check(GtkWidget *window, const char *picture);
