/* What the peak arithmetic tests share. kernels/arithmetic.cl explains the method. */
#pragma once

#include "worker/bench/data.h"

/* A field left zero takes what a multiply-add needs. */
typedef struct {
    const char *number;
    const char *sum;
    cl_device_info native_width; /* 0 for an operation that takes only scalars */
    guint least_width;
    guint steps;    /* in a chain */
    gboolean wraps; /* an integer type, which takes a random multiplier; others stay exact only with 1 */
    const char *step;
    guint32 (*follow)(guint32 x, guint32 a); /* the same step on the host */
    guint operations;                        /* that a step counts as */
} ClgArithmetic;

enum {
    CLG_ARITHMETIC_KINDS = 8,
    CLG_ARITHMETIC_MAX_WIDTH = 16
};

typedef struct {
    cl_mem starts;
    guint width_bits;
    guint turns;
    gsize groups;
    guint32 multiplier;
    guint32 sums[CLG_ARITHMETIC_KINDS * CLG_ARITHMETIC_MAX_WIDTH];
} ClgChains;

gboolean clg_arithmetic_prepare(ClgBench *bench, const ClgArithmetic *arithmetic, GError **error);
gboolean clg_arithmetic_execute(ClgBench *bench, GError **error);
gboolean clg_arithmetic_check(ClgBench *bench, GError **error);

/* clang-format off */
#define CLG_ARITHMETIC_CLASS(prepare) \
    {sizeof(ClgChains), prepare, clg_arithmetic_execute, clg_bench_poison, clg_arithmetic_check}
/* clang-format on */
