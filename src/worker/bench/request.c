#include "worker/requests.h"

gboolean clg_handle_bench(ClgSession *session, GVariant *request, GError **error)
{
    g_set_error_literal(error, CLG_STATUS_ERROR, CLG_STATUS_FAILED, "No benchmark is built in yet.");
    return FALSE;
}
