/* What a chart shows: one piece of work on one device, across its drivers. */
#pragma once

#include "history/history.h"

typedef struct {
    guint build; /* an index in the series' `builds` */
    ClgRun *run;
    const ClgResult *result; /* of any status: a failure is a point too */
} ClgPoint;

/* It holds references to its runs, so it may outlive its history. */
typedef struct {
    char *name;               /* "FFT, 1024 points × 2048" */
    const ClgResult *example; /* for the test, size, batch and unit */
    GPtrArray *builds;        /* char *: the labels of the builds that have a point, in natural order */
    GArray *points;           /* ClgPoint, by build and then oldest first; never empty */
} ClgSeries;

void clg_series_free(gpointer data);

/* A ClgSeries for each test, size, batch and revision that the device has run, in the order of the tests. */
GPtrArray *clg_series_list(const ClgKnownDevice *device);
