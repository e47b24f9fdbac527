/* When a test has had enough rounds. */
#pragma once

#include "driver/round.h"

/* Where a run stands between two rounds. */
typedef struct {
    guint counted_rounds; /* that the user asked for, or 0 */
    guint round;          /* the next one, from 0 */
    guint sides;
    gboolean on_processor;
    double elapsed;     /* seconds, without those that were waited */
    double waited;      /* for the processors to share a cache */
    double first_round; /* seconds, once it has ended */
} ClgStanding;

/* From 0 to 1 while it is too soon for a test to drop out. */
double clg_stopping_maturity(const ClgStanding *standing);
gboolean clg_stopping_wants_round(const ClgStanding *standing, const ClgJob *job, gboolean crowded);
