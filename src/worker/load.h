/* Brings a driver into this process. */
#pragma once

#include "model/base.h"

/* Opens `library` itself, since the loaders hide why that fails, and then starts the loader. With NULL it
 * only starts the loader. Sends a "driver" record ("path" and "build-id", or "load-error") and a "loader"
 * record. */
gboolean clg_load(const char *library, GError **error);
