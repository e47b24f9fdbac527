/* One round of one device's jobs, in as few fresh workers as the driver allows. */
#pragma once

#include "driver/suite.h"

typedef struct {
    ClgResult *result;
    guint work_group;      /* the limit to plan within, lowered by an earlier round's step down; or 0 */
    gboolean due;          /* in this round; cleared once it has been answered */
    gboolean answered;     /* in any round */
    double pace;           /* in its latest round */
    double usual_pace;     /* in earlier runs, or 0 */
    gboolean usually_calm; /* in earlier runs */
    GArray *climates;      /* ClgClimate, one for each round */
} ClgJob;

/* Called as each job begins. */
typedef void (*ClgJobFunc)(const ClgJob *job, gpointer data);

/* Answers each of `jobs` (ClgJob) that is due, unless cancelled. A job that kills its worker fails alone.
 * Gives the processor time that the workers took. */
double clg_round_run(const ClgDevice *device, GArray *jobs, const ClgSuiteOptions *options,
                     ClgJobFunc on_begin, gpointer data, GCancellable *cancellable);
