/* Text measured in a terminal's columns. It must be valid UTF-8. */
#pragma once

#include <glib.h>

/* The width of the widest line. */
guint clg_text_width(const char *text);

/* The lines (char *, at least one) of `text`, none wider than `width`; 0 keeps them as they are. */
GPtrArray *clg_text_wrap(const char *text, guint width);
