/* Writes random words over a buffer. */
#include "worker/bench/memory.h"

static gboolean prepare(ClgBench *bench, GError **error)
{
    const ClgSweep *sweep = bench->state;
    return clg_sweep_prepare(bench, "write_words", 2, error) &&
           clg_bench_make_result(bench, sweep->words, error);
}

static gboolean execute(ClgBench *bench, GError **error)
{
    const ClgSweep *sweep = bench->state;

    /* Only the last sweep has the seed that the check expects. */
    for (guint left = sweep->sweeps; left-- > 0;)
        if (!clg_bench_launch(bench, bench->kernel, sweep->blocks, error, {bench->result},
                              {.number = bench->seed + left}))
            return FALSE;
    return TRUE;
}

const ClgBenchClass clg_bench_memory_write = {sizeof(ClgSweep), prepare, execute, clg_bench_poison,
                                              clg_bench_expect_random};
