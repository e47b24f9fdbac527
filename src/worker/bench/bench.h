/* What a benchmark implements, and what it is given. */
#pragma once

#include "worker/session.h"

enum {
    CLG_LAUNCH_BITS = 26 /* more keys or points than this in a launch could wake a display's watchdog */
};

typedef struct {
    guint compute_units;
    guint work_group; /* the device's limit, or less after an override or a step down */
    guint vector;     /* floats in one of the device's native vectors */
    gboolean is_processor;
    gboolean emulates_gpu; /* a processor that runs work-items in the lanes of its vectors */
    guint64 local_bytes;
    guint64 max_allocation;
    guint64 global_bytes;
} ClgLimits;

typedef struct {
    ClgSession *session;
    ClgLimits limits;
    ClgShape shape; /* never automatic */
    guint64 size;
    guint64 batch;
    guint32 seed;
    const char *build_options; /* or NULL */
    gboolean stepwise;         /* wait for each launch, so that each has a deadline of its own */
    gpointer state;            /* the benchmark's own, zeroed before prepare */
    /* For a benchmark with one kernel and one output, which then needs no state and no poison of its own. */
    cl_kernel kernel;
    cl_mem result;
    guint64 result_words;
    guint32 *expected; /* a table for its check, freed with the state */

    /* What the benchmark reports. */
    double work;   /* see ClgResult */
    GString *plan; /* see clg_bench_note() */
    char *output;
    GStrv wrong_cases;

    double pace; /* as the samples ended, on a processor: see pace.h */

    /* What the planner learns from a refusal. */
    guint planned_work_group;
    guint kernel_work_group;
} ClgBench;

typedef gboolean (*ClgBenchFunc)(ClgBench *bench, GError **error);

typedef struct {
    gsize state_size;
    ClgBenchFunc prepare; /* plans, builds, allocates and fills the input */
    ClgBenchFunc execute; /* enqueues one whole execution, which is timed until the queue has finished */
    ClgBenchFunc poison;  /* spoils the output, so that only the next execution can make it right */
    ClgBenchFunc check;   /* after that execution */
    void (*clear)(gpointer state); /* optional; the session releases what it made */
    gboolean slow;                 /* an execution is so long that the checked one is a round's only sample */
} ClgBenchClass;

#define CLG_TEST(symbol, ...) extern const ClgBenchClass clg_bench_##symbol;
#include "model/tests.def"
#undef CLG_TEST

/* Each sets `error` and gives FALSE. */
gboolean clg_bench_wrong(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean clg_bench_unsupported(GError **error, const char *reason);

/* Adds "name=value" to the plan. */
void clg_bench_note(ClgBench *bench, const char *name, guint64 value);
/* Plans work-groups of `wanted` items or, if the limit is lower, the largest power of two within it. */
guint clg_bench_plan_work_group(ClgBench *bench, guint wanted);

/* Builds `definitions` (the plan's constants), kernels/`file` and `instances` (or NULL), in that order.
 * GROUP is defined as the planned work-group size. */
cl_program clg_bench_build(ClgBench *bench, const char *definitions, const char *file, const char *instances,
                           GError **error);
/* Fails, so that the plan steps down, if this kernel cannot take the planned work-group. */
cl_kernel clg_bench_kernel(ClgBench *bench, cl_program program, const char *name, GError **error);

/* Builds a file and keeps one kernel of it in `bench`. */
gboolean clg_bench_build_kernel(ClgBench *bench, const char *definitions, const char *file, const char *name,
                                GError **error);

/* A kernel's argument: a buffer if `memory` is set, else a uint. */
typedef struct {
    cl_mem memory;
    cl_uint number;
} ClgArgument;

/* Enqueues `groups` work-groups of the planned size. */
gboolean clg_bench_launch_on(ClgBench *bench, cl_command_queue queue, cl_kernel kernel, gsize groups,
                             const ClgArgument *arguments, guint count, GError **error);
#define clg_bench_launch(bench, kernel, groups, error, ...)                                                  \
    clg_bench_launch_on(bench, (bench)->session->queue, kernel, groups, (ClgArgument[]){__VA_ARGS__},        \
                        sizeof((ClgArgument[]){__VA_ARGS__}) / sizeof(ClgArgument), error)

static inline guint clg_floor_log2(guint64 number)
{
    return 63 - __builtin_clzll(number);
}

static inline guint clg_ceil_log2(guint64 number)
{
    return number > 1 ? clg_floor_log2(number - 1) + 1 : 0;
}
