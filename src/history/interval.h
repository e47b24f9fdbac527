/* The statistics: how much faster one result is than another, and how sure that is. */
#pragma once

#include "history/circumstances.h"

typedef enum {
    CLG_CHANGE_FASTER,
    CLG_CHANGE_SLOWER,
    CLG_CHANGE_UNCHANGED,
    CLG_CHANGE_INCONCLUSIVE,
    CLG_CHANGE_BROKEN,
    CLG_CHANGE_FIXED,
    CLG_CHANGE_NOT_COMPARABLE,
    CLG_N_CHANGES
} ClgChange;
extern const ClgName clg_changes[CLG_N_CHANGES];

/* "Unchanged" means shown to lie within this of 1. */
#define CLG_UNCHANGED_BAND 0.05

typedef struct {
    ClgChange verdict;
    double speedup; /* above 1 when AFTER is faster; all three are 0 where there is no ratio */
    double low;
    double high;
} ClgInterval;

/* Both results have a score for the same work. `count` is the number of results that the comparison judges by
 * speed. */
ClgInterval clg_interval(const ClgResult *before, const ClgResult *after, ClgCircumstances circumstances,
                         guint count);
/* Whether their rounds scatter so that separate runs may lie far apart, however many rounds they take. */
gboolean clg_drifts_far(const ClgResult *before, const ClgResult *after);
/* "1.18× (1.14–1.22)"; empty without a speedup. */
char *clg_interval_format(const ClgInterval *interval);
