#pragma once

#include "model/property/rows.h"

/* Takes `label` and `text`. The array owns the row. */
ClgRow *clg_rows_add(GPtrArray *rows, const char *name, char *label, const char *meaning, char *text);

/* Sums up the hundreds of image formats: one row for the channel types that an order supports alike. */
void clg_rows_add_image_formats(GPtrArray *rows, const ClgValues *properties);

/* One image type's formats, or some of them: "R, RG (read only): FLOAT, HALF_FLOAT; …". */
char *clg_image_formats_describe(const char *const *formats);
