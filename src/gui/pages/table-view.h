/* A table of text, as tall as its rows unless they are many. */
#pragma once

#include "gui/widgets.h"

#define CLG_TYPE_TABLE_VIEW clg_table_view_get_type()
G_DECLARE_FINAL_TYPE(ClgTableView, clg_table_view, CLG, TABLE_VIEW, GtkScrolledWindow)

/* `rows` is a GStrv of headings, then a GStrv for each row. `name` is for screen readers. The view is hidden
 * if there are only headings. */
void clg_table_view_set(ClgTableView *self, const char *name, const GPtrArray *rows);
