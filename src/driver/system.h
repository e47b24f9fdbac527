/* What this machine is, as far as a run has to record it. */
#pragma once

#include "model/run.h"

/* Sets each of clg_conditions that can be read now; the loader is the probe's to set. */
void clg_system_read_conditions(ClgValues *conditions);

/* The identity of a device of this machine. */
void clg_system_identify(const ClgDevice *device, ClgIdentity *identity);
