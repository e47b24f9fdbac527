/* One device with its context and queue, and the OpenCL calls that every request needs. */
#pragma once

#include "worker/channel.h"

#include <CL/cl.h>

/* Errors of this domain carry a ClgStatus as their code. */
#define CLG_STATUS_ERROR clg_status_error_quark()
GQuark clg_status_error_quark(void);

/* "CL_INVALID_VALUE" for -30; NULL for a code that the core specification lacks. */
const char *clg_cl_error_name(cl_int code);
/* TRUE for CL_SUCCESS; otherwise sets a failure that names `call` and the code. */
gboolean clg_cl_check(cl_int code, const char *call, GError **error);

typedef struct {
    cl_platform_id platform;
    cl_device_id device;
    cl_context context;
    cl_command_queue queue;
    char *build_log;  /* of the latest build, or NULL */
    GPtrArray *owned; /* programs, kernels and buffers, until clg_session_release() */
} ClgSession;

/* The session owns what these return. clg_session_build() enters the build stage. */
cl_program clg_session_build(ClgSession *session, const char *source, const char *options, GError **error);
cl_kernel clg_session_kernel(ClgSession *session, cl_program program, const char *name, GError **error);
cl_mem clg_session_buffer(ClgSession *session, gsize bytes, GError **error);
void clg_session_release(ClgSession *session);

gboolean clg_session_write(ClgSession *session, cl_mem buffer, gsize offset, gsize bytes, const void *data,
                           GError **error);
gboolean clg_session_read(ClgSession *session, cl_mem buffer, gsize offset, gsize bytes, void *data,
                          GError **error);
gboolean clg_session_finish(ClgSession *session, GError **error);

/* The host's monotonic clock, in seconds. */
double clg_now(void);
