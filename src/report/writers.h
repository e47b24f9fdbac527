/* A document in each format. Text, Markdown and the terminal never start Pango. */
#pragma once

#include "report/document.h"

/* Wrapped to `width` columns, or not at all if that is 0, which suits a pipe. `colour` adds ANSI codes. */
char *clg_write_terminal(const ClgDocument *document, guint width, gboolean colour);

/* These two are for pasting into a bug report: they leave out detail to stay within GitHub's limit. */
GBytes *clg_write_text(const ClgDocument *document);
GBytes *clg_write_markdown(const ClgDocument *document);

GBytes *clg_write_html(const ClgDocument *document);
GBytes *clg_write_pdf(const ClgDocument *document);
