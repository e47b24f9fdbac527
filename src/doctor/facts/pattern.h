/* Regular expressions over text that may be absent, or not UTF-8. */
#pragma once

#include <glib.h>

/* The first group of a regular expression in `text`, where ^ and $ match at each line; NULL for NULL. */
char *clg_text_capture(const char *text, const char *pattern);
/* Whether `text` holds a match, in any case; FALSE for NULL. */
gboolean clg_text_matches(const char *text, const char *pattern);
