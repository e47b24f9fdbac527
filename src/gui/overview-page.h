/* The Overview: the verdict on the selected row, its findings, what to do next, and its main facts. */
#pragma once

#include "gui/state.h"

#define CLG_TYPE_OVERVIEW_PAGE clg_overview_page_get_type()
G_DECLARE_FINAL_TYPE(ClgOverviewPage, clg_overview_page, CLG, OVERVIEW_PAGE, GtkBox)

GtkWidget *clg_overview_page_new(ClgState *state);
