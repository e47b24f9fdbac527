/* Peak double-precision multiply-adds. */
#include "worker/bench/arithmetic.h"

static gboolean prepare(ClgBench *bench, GError **error)
{
    static const ClgArithmetic arithmetic = {
        .number = "double", .sum = "double", .native_width = CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE};

    if (!clg_session_has_extension(bench->session, "cl_khr_fp64"))
        return clg_bench_unsupported(error, _("The device has no double precision."));
    return clg_arithmetic_prepare(bench, &arithmetic, error);
}

const ClgBenchClass clg_bench_fp64 = CLG_ARITHMETIC_CLASS(prepare);
