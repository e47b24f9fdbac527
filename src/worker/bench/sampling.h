/* Which of a round's executions count. It knows nothing of OpenCL, so the peers are timed by the same rule.
 */
#pragma once

#include "model/result.h"

typedef struct {
    gboolean (*execute)(gpointer data, double *seconds, GError **error);
    void (*on_kept)(gpointer data); /* optional: called right after each stretch that is the fastest so far */
    gpointer data;
} ClgSampler;

/* Each replaces `samples` (double) with the seconds of consecutive executions. */
gboolean clg_sample_plainly(const ClgSampler *sampler, GArray *samples, GError **error);
/* Takes longer, and keeps only the stretch with the least median. */
gboolean clg_sample_fastest_stretch(const ClgSampler *sampler, GArray *samples, GError **error);
