/* One finding: its summary, its fix with a command to copy, and the evidence one click below. */
#pragma once

#include "gui/widgets.h"

#define CLG_TYPE_FINDING_CARD clg_finding_card_get_type()
G_DECLARE_FINAL_TYPE(ClgFindingCard, clg_finding_card, CLG, FINDING_CARD, GtkBox)

GtkWidget *clg_finding_card_new(const ClgFinding *finding);
