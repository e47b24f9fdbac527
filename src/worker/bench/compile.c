/* From source that the driver has never seen to its first result: some drivers finish compiling at the
 * launch. */
#include "worker/bench/data.h"

enum {
    COUNT = 1024
};

static gboolean prepare(ClgBench *bench, GError **error)
{
    clg_bench_plan_work_group(bench, 64);
    return clg_bench_make_result(bench, 1, error);
}

static gboolean execute(ClgBench *bench, GError **error)
{
    g_autofree char *definitions =
        g_strdup_printf("#define COUNT %d\n#define SEED 0x%08xu", COUNT, ++bench->seed);
    return clg_bench_build_kernel(bench, definitions, "compile.cl", "sum_words", error) &&
           clg_bench_launch(bench, bench->kernel, 1, error, {bench->result});
}

static guint32 expected_sum(const ClgBench *bench, guint64 index)
{
    return clg_sum_random(bench->seed, 0, COUNT);
}

static gboolean check(ClgBench *bench, GError **error)
{
    return clg_bench_expect(bench, expected_sum, error);
}

const ClgBenchClass clg_bench_compile = {0, prepare, execute, clg_bench_poison, check, .slow = TRUE};
