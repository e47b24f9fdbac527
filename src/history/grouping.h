/* Which of the descriptions that runs give of their devices belong together. */
#pragma once

#include "history/identity.h"

typedef struct ClgGrouping ClgGrouping;

/* Both are signatures that the grouping owns. */
typedef struct {
    const char *device; /* the same for all runs of one device; NULL for a device with no run */
    const char *core;   /* the same for those that belong together without a guess; NULL for a new guess */
} ClgPlace;

/* `runs` are oldest first. */
ClgGrouping *clg_grouping_new(GPtrArray *runs, GHashTable *corrections);
ClgGrouping *clg_grouping_ref(ClgGrouping *grouping);
void clg_grouping_unref(ClgGrouping *grouping);

/* Where an identity belongs, whether or not it is that of one of the runs. */
ClgPlace clg_grouping_find(const ClgGrouping *grouping, const ClgIdentity *identity);
