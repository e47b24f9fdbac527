/* The user's .cl file, and the compiler's complaints about it. */
#pragma once

#include "model/base.h"

/* The file as UTF-8 with plain line ends, under a #line directive that makes the compiler use its name. */
char *clg_source_read(const char *path, GError **error);

/* `log` with the numbered line of `source` under each complaint about the file at `path`. */
char *clg_source_annotate_log(const char *source, const char *path, const char *log);
