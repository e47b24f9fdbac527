/* What differs between the capabilities of two devices. */
#pragma once

#include "model/property/property.h"

typedef struct {
    const ClgProperty *property;
    const char *label; /* translated, as is `meaning` */
    const char *meaning;
    GVariant *before; /* whole values, never NULL */
    GVariant *after;
    /* For people. For a list, only what was lost and only what was gained; either may then be "". */
    char *before_text;
    char *after_text;
    /* For a list of names (extensions, a bit field) the items on one side only; else both are NULL. */
    GStrv lost;
    GStrv gained;
} ClgDifference;

/* The ClgDifferences of the two devices and their platforms, group by group. Values that change by
 * themselves, and those that one side does not record, are left out. */
GPtrArray *clg_diff_devices(const ClgDevice *before, const ClgDevice *after);

/* Like clg_row_matches(). */
gboolean clg_difference_matches(const ClgDifference *difference, const char *search);

/* Of `candidates` (ClgDevice), the one most like `device`; NULL only if there are none. */
ClgDevice *clg_diff_find_counterpart(const ClgDevice *device, GPtrArray *candidates);
