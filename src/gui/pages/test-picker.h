/* Every test, with its meaning and a box to tick. Its signal is "changed". */
#pragma once

#include "gui/widgets.h"
#include "model/test.h"

#define CLG_TYPE_TEST_PICKER clg_test_picker_get_type()
G_DECLARE_FINAL_TYPE(ClgTestPicker, clg_test_picker, CLG, TEST_PICKER, GtkBox)

void clg_test_picker_tick_set(ClgTestPicker *self, ClgSet set);
/* Whether the ticked tests are exactly those of `set`. */
gboolean clg_test_picker_is_set(ClgTestPicker *self, ClgSet set);
/* A new array of the ticked ClgTest. */
GPtrArray *clg_test_picker_list(ClgTestPicker *self);

/* How long `tests` will take on one device, for people: "about 10 s". */
char *clg_tests_format_duration(GPtrArray *tests);
