/* Peak 32-bit integer multiply-adds. */
#include "worker/bench/arithmetic.h"

static gboolean prepare(ClgBench *bench, GError **error)
{
    static const ClgArithmetic arithmetic = {
        .number = "uint", .sum = "uint", .native_width = CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, .wraps = TRUE};

    return clg_arithmetic_prepare(bench, &arithmetic, error);
}

const ClgBenchClass clg_bench_int32 = CLG_ARITHMETIC_CLASS(prepare);
