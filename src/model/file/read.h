/* The one way in which clgauge reads a file that someone else made: never more than it asks for, so that a
 * huge file or an endless pipe costs nothing. Asking for one byte past a limit shows whether the file is
 * within it. */
#pragma once

#include "model/base.h"

/* Appends to `data` until it has `length` bytes or the file ends. FALSE, with errno set, on failure. */
gboolean clg_file_read_more(int fd, GString *data, gsize length);
/* A file's first `length` bytes. NULL, with errno set, on failure. */
GBytes *clg_file_read(const char *path, gsize length);
