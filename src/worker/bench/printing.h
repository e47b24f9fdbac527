/* What the printf tests share. Drivers print to this process's standard output, so it is redirected: to
 * nowhere while executions are timed, and to memory for the one that is checked. */
#pragma once

#include "worker/bench/bench.h"

typedef struct {
    int original; /* the descriptor that standard output was, or 0 */
} ClgPrinting;

/* Fails as unsupported on a device that has no printf or no 64-bit integers. */
gboolean clg_printing_prepare(ClgBench *bench, GError **error);
gboolean clg_printing_capture(ClgBench *bench, GError **error);
/* The captured lines that start with `prefix`; a driver may print its own among them. */
GPtrArray *clg_printing_read_lines(const char *prefix);
void clg_printing_clear(gpointer state);
