/* A run's label, shape, work-group limit, size and batch, in a popover. */
#pragma once

#include "driver/suite.h"
#include "gui/widgets.h"

#define CLG_TYPE_OPTIONS_BUTTON clg_options_button_get_type()
G_DECLARE_FINAL_TYPE(ClgOptionsButton, clg_options_button, CLG, OPTIONS_BUTTON, GtkMenuButton)

/* Sets those fields of `options`; the caller frees `sizes`, and `label` is borrowed. What is not a number is
 * CLG_ERROR_USAGE. */
gboolean clg_options_button_read(ClgOptionsButton *self, ClgSuiteOptions *options, GError **error);
