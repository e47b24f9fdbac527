/* Peak single-precision multiply-adds. */
#include "worker/bench/arithmetic.h"

static gboolean prepare(ClgBench *bench, GError **error)
{
    static const ClgArithmetic arithmetic = {
        .number = "float", .sum = "float", .native_width = CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT};

    return clg_arithmetic_prepare(bench, &arithmetic, error);
}

const ClgBenchClass clg_bench_fp32 = CLG_ARITHMETIC_CLASS(prepare);
