/* Runs a kernel that the user wrote. The front end has already matched the arguments to it. */
#pragma once

#include "worker/session.h"

/* Sends a "dump" record if the request asks for one, and a "time" record. */
gboolean clg_launch_user_kernel(ClgSession *session, cl_kernel kernel, GVariant *request, GError **error);
