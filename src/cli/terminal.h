/* Standard output and error. Any thread may write to the latter. */
#pragma once

#include "report/document.h"

/* Wrapped and coloured if standard output is a terminal. */
char *clg_terminal_render(const ClgDocument *document);
/* FALSE if standard output could not take it. */
gboolean clg_terminal_print(const char *text);

/* A line on standard error. */
void clg_terminal_note(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* Rewrites the progress line, if standard error is a terminal. NULL takes it away. */
void clg_terminal_show_progress(const char *text);
