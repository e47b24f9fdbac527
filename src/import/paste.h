/* Undoes what terminals, mail and forums do to a dump. */
#pragma once

#include "import/field.h"

/* `text` without carriage returns, no-break spaces, colours, quoting, code fences and log times. */
char *clg_paste_clean(const char *text);

/* The lines of a cleaned text, without trailing blanks, and joined again where a terminal wrapped them. Each
 * ends in a newline, unless the text's last line did not. */
char *clg_paste_unwrap(const char *text, ClgLayout layout);

/* A copy of the line at `*cursor` without its trailing blanks, and moves on; NULL at the end. */
char *clg_paste_next_line(const char **cursor);
/* Whether the line is the command that printed the dump. */
gboolean clg_paste_is_prompt(const char *line);
