/* Reads a buffer and sums each block of it. */
#include "worker/bench/memory.h"

static gboolean prepare(ClgBench *bench, GError **error)
{
    const ClgSweep *sweep = bench->state;
    return clg_sweep_prepare(bench, "read_words", 16, error) && clg_sweep_make_source(bench, error) &&
           clg_bench_make_result(bench, sweep->blocks * sweep->sweeps, error);
}

static gboolean execute(ClgBench *bench, GError **error)
{
    const ClgSweep *sweep = bench->state;

    for (guint i = 0; i < sweep->sweeps; i++)
        if (!clg_bench_launch(bench, bench->kernel, sweep->blocks, error, {sweep->source}, {bench->result},
                              {.number = i * sweep->blocks}))
            return FALSE;
    return TRUE;
}

static guint32 expected_sum(const ClgBench *bench, guint64 index)
{
    return bench->expected[index % ((const ClgSweep *)bench->state)->blocks];
}

static gboolean check(ClgBench *bench, GError **error)
{
    const ClgSweep *sweep = bench->state;

    bench->expected = g_new(guint32, sweep->blocks);
    for (gsize i = 0; i < sweep->blocks; i++)
        bench->expected[i] = clg_sum_random(bench->seed, i * sweep->block_words, sweep->block_words);
    return clg_bench_expect(bench, expected_sum, error);
}

const ClgBenchClass clg_bench_memory_read = {sizeof(ClgSweep), prepare, execute, clg_bench_poison, check};
