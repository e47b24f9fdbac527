/* The one way in which clgauge writes a file. */
#pragma once

#include "model/base.h"

/* Writes atomically and durably: after a failure or a crash, an existing file is whole. A link is followed,
 * and a pipe or device is written to, not replaced. The error (CLG_ERROR_FAILED) names path and cause. */
gboolean clg_file_write(const char *path, GBytes *contents, GError **error);
