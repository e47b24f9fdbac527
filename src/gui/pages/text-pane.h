/* A titled box of fixed-width text, such as a log, with a Copy button. */
#pragma once

#include "gui/widgets.h"

#define CLG_TYPE_TEXT_PANE clg_text_pane_get_type()
G_DECLARE_FINAL_TYPE(ClgTextPane, clg_text_pane, CLG, TEXT_PANE, GtkBox)

/* The pane is hidden while `text` is NULL or empty. `title` names it for screen readers too. */
void clg_text_pane_set(ClgTextPane *self, const char *title, const char *text);
