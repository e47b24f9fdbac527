/* Shows a sheet in groups that fold, and copies its rows. */
#pragma once

#include "gui/sheet.h"

#include <gtk/gtk.h>

#define CLG_TYPE_PROPERTY_TABLE clg_property_table_get_type()
G_DECLARE_FINAL_TYPE(ClgPropertyTable, clg_property_table, CLG, PROPERTY_TABLE, GtkBox)

void clg_property_table_set_sheet(ClgPropertyTable *self, ClgSheet *sheet);
void clg_property_table_copy_all(ClgPropertyTable *self);
