/* Copies one buffer to another with a kernel. */
#include "worker/bench/memory.h"

static gboolean prepare(ClgBench *bench, GError **error)
{
    const ClgSweep *sweep = bench->state;

    if (!clg_sweep_prepare(bench, "copy_words", 1, error))
        return FALSE;
    bench->work *= 2;
    return clg_sweep_make_source(bench, error) && clg_bench_make_result(bench, sweep->words, error);
}

static gboolean execute(ClgBench *bench, GError **error)
{
    const ClgSweep *sweep = bench->state;

    for (guint i = 0; i < sweep->sweeps; i++)
        if (!clg_bench_launch(bench, bench->kernel, sweep->blocks, error, {sweep->source}, {bench->result}))
            return FALSE;
    return TRUE;
}

const ClgBenchClass clg_bench_memory_copy = {sizeof(ClgSweep), prepare, execute, clg_bench_poison,
                                             clg_bench_expect_random};
