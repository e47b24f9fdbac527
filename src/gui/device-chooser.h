/* A button that lists the devices to compare with. Its signal is "chosen" (const ClgCandidate *). */
#pragma once

#include "gui/candidate.h"
#include "gui/state.h"

#define CLG_TYPE_DEVICE_CHOOSER clg_device_chooser_get_type()
G_DECLARE_FINAL_TYPE(ClgDeviceChooser, clg_device_chooser, CLG, DEVICE_CHOOSER, GtkMenuButton)

void clg_device_chooser_set_state(ClgDeviceChooser *self, ClgState *state);
