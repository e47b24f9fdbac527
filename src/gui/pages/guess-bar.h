/* Says that some runs count as this device's only by a guess, and takes the user's word on it. */
#pragma once

#include "gui/state.h"
#include "history/history.h"

#define CLG_TYPE_GUESS_BAR clg_guess_bar_get_type()
G_DECLARE_FINAL_TYPE(ClgGuessBar, clg_guess_bar, CLG, GUESS_BAR, GtkInfoBar)

/* It is hidden unless `device`, one of `history`'s or NULL, rests on a guess. */
void clg_guess_bar_set(ClgGuessBar *self, ClgState *state, ClgHistory *history, const ClgKnownDevice *device);
