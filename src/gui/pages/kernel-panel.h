/* Runs a kernel that the user wrote on the selected device, and shows what came of it. */
#pragma once

#include "gui/state.h"

#define CLG_TYPE_KERNEL_PANEL clg_kernel_panel_get_type()
G_DECLARE_FINAL_TYPE(ClgKernelPanel, clg_kernel_panel, CLG, KERNEL_PANEL, GtkBox)

void clg_kernel_panel_set_state(ClgKernelPanel *self, ClgState *state);
/* Readies the form for this .cl file. */
void clg_kernel_panel_open(ClgKernelPanel *self, const char *path);
