/* Text measured in a terminal's columns. It must be valid UTF-8. */
#pragma once

#include <glib.h>

/* The width of the widest line. */
guint clg_text_width(const char *text);

/* The lines (char *, at least one) of `text`, none wider than `width`; 0 keeps them as they are. */
GPtrArray *clg_text_wrap(const char *text, guint width);
/* The same, but a word that is too wide stays whole, so that a path can be copied. */
GPtrArray *clg_text_flow(const char *text, guint width);

/* `text`, or if it has more than `limit` characters, its two ends around "[…]". */
char *clg_text_shorten(const char *text, long limit);
