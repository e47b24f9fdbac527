/* What the writers that draw with Cairo share. */
#pragma once

#include "report/chart/chart.h"

/* A cairo_write_func_t that appends to a GString. */
cairo_status_t clg_picture_collect(void *string, const unsigned char *data, unsigned int length);
/* Finishes and destroys `surface`, and gives what it wrote to `out`, which is freed. */
GBytes *clg_picture_finish(cairo_surface_t *surface, GString *out, GError **error);

GBytes *clg_picture_svg(const ClgChart *chart, double width, GError **error);
GBytes *clg_picture_png(const ClgChart *chart, GError **error);
