/* What a worker can be asked. A handler streams records; an error that it returns fails the whole request. */
#pragma once

#include "worker/session.h"

/* For each platform in turn, a "platform" record and its "property" records; then, for each of its devices, a
 * "device" record and its "property" records. A property has "name", and "value" or "error". */
gboolean clg_handle_probe(GVariant *request, GError **error);

gboolean clg_handle_trial(ClgSession *session, GVariant *request, GError **error);
gboolean clg_handle_bench(ClgSession *session, GVariant *request, GError **error);
gboolean clg_handle_kernel(ClgSession *session, GVariant *request, GError **error);
