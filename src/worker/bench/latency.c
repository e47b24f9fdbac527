/* One launch of one work-item, from the call until the queue has finished. */
#include "worker/bench/data.h"

static gboolean prepare(ClgBench *bench, GError **error)
{
    clg_bench_plan_work_group(bench, 1);
    return clg_bench_build_kernel(bench, "", "latency.cl", "store_word", error) &&
           clg_bench_make_result(bench, 1, error);
}

static gboolean execute(ClgBench *bench, GError **error)
{
    return clg_bench_launch(bench, bench->kernel, 1, error, {bench->result},
                            {.number = clg_random_word(bench->seed, 0)});
}

const ClgBenchClass clg_bench_latency = {0, prepare, execute, clg_bench_poison, clg_bench_expect_random};
