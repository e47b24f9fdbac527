/* Properties as people read them: translated, in human units, grouped and searchable. All of it is plain
 * text. */
#pragma once

#include "model/property/property.h"

/* "80 GiB", "GPU", "Yes". `name` may be one that the table lacks. */
char *clg_property_format(const char *name, GVariant *value);
/* "85899345920", "CL_DEVICE_TYPE_GPU", "CL_TRUE": the same in every locale. */
char *clg_property_format_exact(const char *name, GVariant *value);
/* clg_property_format() of one of `values`; NULL if it is absent. */
char *clg_values_format(const ClgValues *values, const char *name);

typedef struct {
    char *name;          /* the CL_* name of the property that the row comes from */
    char *label;         /* "Global memory"; for an extension, its name */
    const char *meaning; /* one line; "" if none is known */
    char *text;          /* the value, on one line that may be long; for a failed query, the error */
    char *exact;         /* the value as the driver gave it; NULL where `text` says as much */
    gboolean failed;
} ClgRow;

typedef struct {
    ClgGroup group;
    const char *title;
    GPtrArray *rows; /* ClgRow; never empty */
} ClgRowGroup;

/* The ClgRowGroups of a platform's or a device's properties. Each extension has a row of its own. */
GPtrArray *clg_group_rows(const ClgValues *properties);

/* Whether each word of `search` occurs, in any case, in the row's label, name or value. "" matches all. */
gboolean clg_row_matches(const ClgRow *row, const char *search);
