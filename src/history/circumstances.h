/* What lay between two runs apart from the driver, and what it may have cost either. */
#pragma once

#include "model/run.h"

/* What held one run back, against the other. */
typedef struct {
    gboolean distant; /* its processors lay further apart */
    gboolean crowded; /* other programs kept them busy */
    gboolean uneven;  /* its clock sagged under some tests only, which shows a host under load */
    double unrest;    /* see clg_run_unrest() */
} ClgHandicap;

typedef struct {
    gboolean paired;    /* they alternated under `ab` */
    gboolean one_clock; /* they ran at different times on one machine, so their paces compare */
    ClgHandicap before;
    ClgHandicap after;
} ClgCircumstances;

static inline gboolean clg_is_handicapped(ClgHandicap handicap)
{
    return handicap.distant || handicap.crowded || handicap.uneven || handicap.unrest > 0;
}

ClgCircumstances clg_circumstances_of(const ClgRun *before, const ClgRun *after);

/* Whether anything held `run` back as a baseline for `after`, which may be NULL. */
gboolean clg_is_poor_baseline(const ClgRun *run, const ClgRun *after);

/* The share by which `result` may be slower than its counterpart for no fault of its driver. */
double clg_handicap_cost(const ClgResult *result, ClgHandicap own, ClgHandicap other);
/* The further share by which a host's other guests may have slowed even its fastest rounds. */
double clg_handicap_unseen_cost(ClgHandicap handicap);
/* The share by which a slower clock held `result` back against `other`; 0 if it is too little to tell of. */
double clg_clock_handicap(const ClgResult *result, const ClgResult *other, ClgCircumstances circumstances);
