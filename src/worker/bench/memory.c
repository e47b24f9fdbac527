#include "worker/bench/memory.h"

gboolean clg_sweep_prepare(ClgBench *bench, const char *name, guint gpu_turns, GError **error)
{
    ClgSweep *sweep = bench->state;
    gboolean cpu = bench->shape == CLG_SHAPE_CPU;
    guint group = clg_bench_plan_work_group(bench, cpu ? 1 : 256), turns = cpu ? 1024 : gpu_turns;
    g_autofree char *definitions = g_strdup_printf("#define TURNS %u\n#define WIDE %d", turns, cpu);
    guint64 bytes = MIN(bench->size, CLG_MAX_SWEPT_BUFFER);

    sweep->words = bytes / sizeof(guint32);
    sweep->block_words = group * turns * (cpu ? 16 : 4);
    sweep->blocks = sweep->words / sweep->block_words;
    sweep->sweeps = bench->size / bytes;
    bench->work = 1e-9 * (double)bench->size;
    clg_bench_note(bench, "sweeps", sweep->sweeps);

    cl_program program = clg_bench_build(bench, definitions, "memory.cl", NULL, error);
    sweep->writer = program ? clg_bench_kernel(bench, program, "write_words", error) : NULL;
    bench->kernel = sweep->writer ? clg_bench_kernel(bench, program, name, error) : NULL;
    return bench->kernel != NULL;
}

gboolean clg_sweep_make_source(ClgBench *bench, GError **error)
{
    ClgSweep *sweep = bench->state;

    sweep->source = clg_session_buffer(bench->session, sweep->words * sizeof(guint32), error);
    clg_enter(CLG_STAGE_LAUNCH);
    return sweep->source &&
           clg_bench_launch(bench, sweep->writer, sweep->blocks, error, {sweep->source},
                            {.number = bench->seed}) &&
           clg_session_finish(bench->session, error);
}
