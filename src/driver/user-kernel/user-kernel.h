/* Builds and runs a kernel that the user wrote, in a worker. Everything is given as the user typed it. */
#pragma once

#include "model/inventory.h"
#include "model/result.h"

enum {
    CLG_KERNEL_SOURCE_LIMIT = 4 << 20, /* bytes of a .cl file */
    CLG_KERNEL_OUTPUT_LIMIT = 1 << 20, /* bytes of printf output that are kept */
    CLG_KERNEL_DUMP_LIMIT = 1 << 16,   /* numbers of a buffer that are shown */
};

/* A string that is NULL or empty takes its default. */
typedef struct {
    const char *path;    /* of the .cl file; read anew at each run */
    const char *name;    /* by default the file's only kernel */
    const char *options; /* for the compiler */
    const char *global;  /* "1024" or "64,64"; by default the shortest buffer's length, or else 16 */
    const char *local;   /* by default what the kernel requires, or else the driver's choice */
    /* Separated by white space: "uint:16 buffer:float:1024:zero local:4096". A buffer's fill is zero (the
     * default), count or random. */
    const char *arguments;
    const char *dump; /* a buffer argument, by its name or its position from 0; by default none */
    double timeout;   /* 0 for the stages' own deadlines */
} ClgKernelJob;

typedef struct {
    ClgStatus status; /* ok, failed, crashed or hung */
    /* The job does not fit the file: a wrong name, wrong arguments. The status is failed, and the message
     * lists the file's kernels or what the kernel expects. The CLI exits with 2. */
    gboolean misfit;
    char *message;   /* never NULL: what happened, the time included; may have several lines */
    GStrv kernels;   /* the file's kernels; empty if it did not build */
    char *name;      /* the kernel that was chosen, or NULL */
    char *suggested; /* `arguments` that would fit that kernel, or NULL */
    char *build_log; /* with the numbered source line under each complaint; may be empty */
    char *output;    /* what the kernel printed, ending in a note if it was cut; may be empty */
    char *chatter;   /* what the driver printed, if the status is not ok; may be empty */
    double seconds;  /* of one execution; 0 unless the status is ok */
    /* The dumped buffer, or NULL in all three. */
    char *dump_name;
    GStrv dump_values; /* each number as text, the same in every locale */
    char *dump;        /* for people, in a fixed-width font: rows of numbers, ending in a note if cut */
} ClgKernelResult;

void clg_kernel_result_free(ClgKernelResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgKernelResult, clg_kernel_result_free)

/* Refuses what can be refused without a device: an unreadable file (CLG_ERROR_UNREADABLE), or sizes or
 * arguments that do not parse (CLG_ERROR_USAGE). */
gboolean clg_kernel_check(const ClgKernelJob *job, GError **error);

/* Blocks. Fails as clg_kernel_check() does, or when cancelled; all else is part of the result. */
ClgKernelResult *clg_kernel_run(const ClgDevice *device, const ClgKernelJob *job, GCancellable *cancellable,
                                GError **error);
