/* The Capabilities page: every property of the selected row, or what differs from another device. */
#pragma once

#include "gui/state.h"

#define CLG_TYPE_CAPABILITIES_PAGE clg_capabilities_page_get_type()
G_DECLARE_FINAL_TYPE(ClgCapabilitiesPage, clg_capabilities_page, CLG, CAPABILITIES_PAGE, GtkBox)

GtkWidget *clg_capabilities_page_new(ClgState *state);
void clg_capabilities_page_focus_search(ClgCapabilitiesPage *self);
/* Shows what differs from the device of this computer that is most like the selected one. */
void clg_capabilities_page_compare_with_live(ClgCapabilitiesPage *self);
