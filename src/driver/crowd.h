/* Whether other programs are using the processors. One that never rests slows every round of a CPU device
 * alike, so the rounds agree on a figure that is wrong. */
#pragma once

#include "model/base.h"

typedef struct {
    gint64 time;
    double busy; /* seconds that the processors which we may use have worked, at ordinary priority */
    guint processors;
} ClgCrowdMark;

ClgCrowdMark clg_crowd_mark(void);
/* `own` is the processor time that our workers took between the two marks. */
gboolean clg_crowd_was_there(const ClgCrowdMark *from, const ClgCrowdMark *to, double own);
