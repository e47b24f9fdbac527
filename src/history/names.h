/* Names that tell devices and drivers apart. */
#pragma once

#include "model/run.h"

/* For people, a name for each of `identities` (ClgIdentity) that says no more than it must to tell it from
 * those that differ. */
GPtrArray *clg_name_drivers(GPtrArray *identities);
GPtrArray *clg_name_devices(GPtrArray *identities);
/* Adds its detail in brackets to each name that is shared by an item with another detail. */
void clg_names_distinguish(GPtrArray *names, GPtrArray *details);
