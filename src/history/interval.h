/* The statistics: how much faster one result is than another, and how sure that is. */
#pragma once

#include "model/run.h"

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

/* What held one run back, against the other. */
typedef struct {
    gboolean distant; /* its processors lay further apart */
    gboolean crowded; /* other programs kept them busy */
    double unrest;    /* the share by which unseen work may have slowed its fastest rounds; 0 if calm */
} ClgHandicap;

/* What lay between the two runs, apart from the driver. */
typedef struct {
    gboolean paired;    /* they alternated under `ab` */
    gboolean one_clock; /* they ran at different times on one machine, so their paces compare */
    ClgHandicap before;
    ClgHandicap after;
} ClgCircumstances;

static inline gboolean clg_is_handicapped(ClgHandicap handicap)
{
    return handicap.distant || handicap.crowded || handicap.unrest > 0;
}

/* Whether anything held `run` back as a baseline for `after`, which may be NULL. */
gboolean clg_is_poor_baseline(const ClgRun *run, const ClgRun *after);

ClgCircumstances clg_circumstances_of(const ClgRun *before, const ClgRun *after);

/* The share by which a slower clock held `result` back against `other`; 0 if it is too little to tell of. */
double clg_clock_handicap(const ClgResult *result, const ClgResult *other, ClgCircumstances circumstances);

/* Both results have a score for the same work. `count` is the number of results that the comparison judges by
 * speed. */
ClgInterval clg_interval(const ClgResult *before, const ClgResult *after, ClgCircumstances circumstances,
                         guint count);
/* "1.18× (1.14–1.22)"; empty without a speedup. */
char *clg_interval_format(const ClgInterval *interval);
