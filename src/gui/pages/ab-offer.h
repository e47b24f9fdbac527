/* Offers to run two drivers of one device in alternating rounds. Its signal is "accepted". */
#pragma once

#include "gui/state.h"

#define CLG_TYPE_AB_OFFER clg_ab_offer_get_type()
G_DECLARE_FINAL_TYPE(ClgAbOffer, clg_ab_offer, CLG, AB_OFFER, GtkBox)

/* It is hidden unless the selected device has a second driver. */
void clg_ab_offer_update(ClgAbOffer *self, const ClgSelection *selection);
/* A new array of the two devices on offer, borrowed from the selected machine. */
GPtrArray *clg_ab_offer_list_pair(ClgAbOffer *self);
