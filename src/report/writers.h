/* One writer for each format, registered in export.c. Only PDF, HTML and the pictures start Pango. */
#pragma once

#include "report/document.h"
#include "report/export.h"

/* Wrapped to `width` columns, or not at all if that is 0, which suits a pipe. `colour` adds ANSI codes. */
char *clg_write_terminal(const ClgDocument *document, guint width, gboolean colour);

GBytes *clg_write_pdf(const ClgReport *report, GError **error);
GBytes *clg_write_html(const ClgReport *report, GError **error);
GBytes *clg_write_markdown(const ClgReport *report, GError **error);
GBytes *clg_write_text(const ClgReport *report, GError **error);
GBytes *clg_write_csv(const ClgReport *report, GError **error);
GBytes *clg_write_json(const ClgReport *report, GError **error);
GBytes *clg_write_png(const ClgReport *report, GError **error);
GBytes *clg_write_svg(const ClgReport *report, GError **error);
GBytes *clg_write_clgauge(const ClgReport *report, GError **error);
