/* Peak dot products of four packed bytes, each counted as four multiplications and four additions. */
#include "worker/bench/arithmetic.h"

static guint32 follow(guint32 x, guint32 a)
{
    guint32 sum = x;
    for (guint shift = 0; shift < 32; shift += 8)
        sum += (x >> shift & 0xff) * (a >> shift & 0xff);
    return sum;
}

static gboolean prepare(ClgBench *bench, GError **error)
{
    static const ClgArithmetic arithmetic = {.number = "uint",
                                             .sum = "uint",
                                             .wraps = TRUE,
                                             .step = "((x) + dot_4x8packed_uu_uint(x, a))",
                                             .follow = follow,
                                             .operations = 8};

    if (!clg_session_has_extension(bench->session, "cl_khr_integer_dot_product"))
        return clg_bench_unsupported(error, _("The device has no 8-bit dot products."));
    /* Drivers declare the extension's functions only in OpenCL C 3.0, which no other kernel needs. */
    bench->build_options = clg_session_has_version(bench->session, "3.0") ? "-cl-std=CL3.0" : NULL;
    return clg_arithmetic_prepare(bench, &arithmetic, error);
}

const ClgBenchClass clg_bench_int8_dot = CLG_ARITHMETIC_CLASS(prepare);
