/* One device with its context and queue, and the OpenCL calls that every request needs. */
#pragma once

#include "model/result.h"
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
    GVariant *sources; /* the files of kernels/, by name */
    char *build_log;   /* of the latest build, or NULL */
    /* Owned until clg_session_release(). */
    GPtrArray *programs;
    GPtrArray *kernels;
    GPtrArray *memories;
    GPtrArray *buffers;
    GPtrArray *spares; /* buffers that were released, until one is wanted again or is in the way */
} ClgSession;

/* Opens the device that `request` names by its "platform" and "device" positions. */
gboolean clg_session_open(ClgSession *session, GVariant *request, GError **error);
void clg_session_close(ClgSession *session);

/* A string that the device reports; empty if it does not. */
char *clg_session_get_string(const ClgSession *session, cl_device_info name);
/* A number of `width` bytes, 4 or 8, that the device reports; 0 if it does not. */
guint64 clg_session_get_number(const ClgSession *session, cl_device_info name, gsize width);
gboolean clg_session_has_version(const ClgSession *session, const char *least);
gboolean clg_session_has_extension(const ClgSession *session, const char *extension);

/* The text of kernels/`name`. */
const char *clg_session_get_source(const ClgSession *session, const char *name);

/* The session owns what these return. clg_session_build() enters the build stage. */
cl_program clg_session_build(ClgSession *session, const char *source, const char *options, GError **error);
cl_kernel clg_session_kernel(ClgSession *session, cl_program program, const char *name, GError **error);
cl_mem clg_session_buffer(ClgSession *session, gsize bytes, GError **error);
/* Hands the session a buffer or image that the caller made. */
cl_mem clg_session_own_memory(ClgSession *session, cl_mem memory);
void clg_session_release(ClgSession *session);

gboolean clg_session_write(ClgSession *session, cl_mem buffer, gsize offset, gsize bytes, const void *data,
                           GError **error);
gboolean clg_session_read(ClgSession *session, cl_mem buffer, gsize offset, gsize bytes, void *data,
                          GError **error);
gboolean clg_session_finish(ClgSession *session, GError **error);

/* The host's monotonic clock, in seconds. */
double clg_now(void);
