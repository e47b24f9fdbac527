/* Atomic additions to counters in global memory. */
#include "worker/bench/data.h"

enum {
    COUNTERS = 1 << 16,
    TURNS = 64
};

static gboolean prepare(ClgBench *bench, GError **error)
{
    g_autofree char *definitions = g_strdup_printf("#define COUNTERS %d\n#define TURNS %d", COUNTERS, TURNS);

    clg_bench_plan_work_group(bench, 256);
    bench->work = 1e-9 * (double)bench->size;
    return clg_bench_build_kernel(bench, definitions, "atomics.cl", "add_to_counters", error) &&
           clg_bench_make_result(bench, COUNTERS, error) && clg_bench_poison(bench, error);
}

static gboolean execute(ClgBench *bench, GError **error)
{
    return clg_bench_launch(bench, bench->kernel, bench->size / TURNS / bench->planned_work_group, error,
                            {bench->result}, {.number = bench->seed});
}

/* The poison leaves each counter at -1. */
static guint32 expected_count(const ClgBench *bench, guint64 counter)
{
    return (guint32)(bench->size / COUNTERS) * (clg_random_word(bench->seed, counter) | 1) - 1;
}

static gboolean check(ClgBench *bench, GError **error)
{
    return clg_bench_expect(bench, expected_count, error);
}

const ClgBenchClass clg_bench_atomics = {0, prepare, execute, clg_bench_poison, check};
