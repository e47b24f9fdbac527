/* The tree: machines, their platforms and devices, failed drivers and GPUs that no driver offers. */
#pragma once

#include "gui/state.h"

#define CLG_TYPE_SIDEBAR clg_sidebar_get_type()
G_DECLARE_FINAL_TYPE(ClgSidebar, clg_sidebar, CLG, SIDEBAR, GtkBox)

void clg_sidebar_set_state(ClgSidebar *self, ClgState *state);
void clg_sidebar_focus(ClgSidebar *self);
