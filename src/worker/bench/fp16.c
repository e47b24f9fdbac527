/* Peak half-precision multiply-adds. Chains are short, since a half holds whole numbers only up to 2048. */
#include "worker/bench/arithmetic.h"

static gboolean prepare(ClgBench *bench, GError **error)
{
    static const ClgArithmetic arithmetic = {.number = "half",
                                             .sum = "float",
                                             .native_width = CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF,
                                             .least_width = 2,
                                             .steps = 512};

    if (!clg_session_has_extension(bench->session, "cl_khr_fp16"))
        return clg_bench_unsupported(error, _("The device has no half precision."));
    return clg_arithmetic_prepare(bench, &arithmetic, error);
}

const ClgBenchClass clg_bench_fp16 = CLG_ARITHMETIC_CLASS(prepare);
