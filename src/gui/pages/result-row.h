/* One result: its check mark, figure, spread and plan, and on request its output and log. */
#pragma once

#include "gui/widgets.h"
#include "model/result.h"

#define CLG_TYPE_RESULT_ROW clg_result_row_get_type()
G_DECLARE_FINAL_TYPE(ClgResultRow, clg_result_row, CLG, RESULT_ROW, GtkListBoxRow)

void clg_result_row_set(ClgResultRow *self, const ClgResult *result);
