/* The worker's end of the record pipe. */
#pragma once

#include "model/record.h"

/* Sinks a floating `record`. */
void clg_send(GVariant *record);
/* Says what the driver is about to be asked, and starts that stage's deadline anew. */
void clg_enter(ClgStage stage);
