#include "worker/bench/arithmetic.h"

enum {
    USUAL_STEPS = 4096,
    /* Twelve chains hide the latency of two units, and fit a processor's sixteen vector registers. */
    CPU_CHAINS = 12,
    GPU_CHAINS = 4
};

/* With a third operand, a GPU's registers cannot feed its double-precision units. */
static guint32 multiply_add(guint32 x, guint32 a)
{
    return x * a + a;
}

static guint32 start_of(const ClgBench *bench, guint index)
{
    return clg_random_word(~bench->seed, index) % 256;
}

static void fill_starts(ClgBench *bench, gpointer chunk, guint64 first, gsize count)
{
    for (gsize i = 0; i < count; i++)
        ((guint32 *)chunk)[i] = start_of(bench, i);
}

static void follow_chains(ClgBench *bench, const ClgArithmetic *arithmetic, guint count, guint steps)
{
    ClgChains *chains = bench->state;

    for (guint i = 0; i < (guint)CLG_ARITHMETIC_KINDS << chains->width_bits; i++) {
        guint32 start = start_of(bench, i), x[CPU_CHAINS];

        for (guint chain = 0; chain < CPU_CHAINS; chain++)
            x[chain] = (start) + chain;
        for (guint step = 0; step < steps; step++)
            for (guint chain = 0; chain < CPU_CHAINS; chain++)
                x[chain] = arithmetic->follow ? arithmetic->follow(x[chain], chains->multiplier)
                                              : multiply_add(x[chain], chains->multiplier);
        for (guint chain = 0; chain < count; chain++)
            chains->sums[i] += x[chain];
    }
}

static guint choose_width(const ClgBench *bench, const ClgArithmetic *arithmetic)
{
    guint64 native = arithmetic->native_width && bench->shape == CLG_SHAPE_CPU
                         ? clg_session_get_number(bench->session, arithmetic->native_width, sizeof(cl_uint))
                         : 1;
    return CLAMP(native, MAX(arithmetic->least_width, 1), CLG_ARITHMETIC_MAX_WIDTH);
}

gboolean clg_arithmetic_prepare(ClgBench *bench, const ClgArithmetic *arithmetic, GError **error)
{
    ClgChains *chains = bench->state;
    gboolean cpu = bench->shape == CLG_SHAPE_CPU;
    guint count = cpu ? CPU_CHAINS : GPU_CHAINS, unrolled = cpu ? 4 : 128;
    guint steps = arithmetic->steps ? arithmetic->steps : USUAL_STEPS;
    guint group = clg_bench_plan_work_group(bench, cpu ? 1 : 128);

    chains->width_bits = clg_floor_log2(choose_width(bench, arithmetic));
    chains->multiplier = arithmetic->wraps ? bench->seed | 1 : 1;
    chains->turns = steps / unrolled;
    guint width = 1U << chains->width_bits;
    guint64 group_operations =
        (guint64)group * width * count * steps * (arithmetic->operations ? arithmetic->operations : 2);
    chains->groups = MAX(bench->size / group_operations, 1);
    bench->work = 1e-9 * (double)(group_operations * chains->groups);
    clg_bench_note(bench, "vector", width);
    clg_bench_note(bench, "chains", count);

    g_autofree char *definitions = g_strdup_printf(
        "#define NUMBER %s\n#define SUM %s\n#define WIDTH %.0u\n#define STEP(x, a) %s\n"
        "#define CHAINS %u\n#define UNROLLED %u\n#define KINDS %d",
        arithmetic->number, arithmetic->sum, width > 1 ? width : 0,
        arithmetic->step ? arithmetic->step : "((x) * (a) + (a))", count, unrolled, CLG_ARITHMETIC_KINDS);
    if (!clg_bench_build_kernel(bench, definitions, "arithmetic.cl", "chains", error))
        return FALSE;
    follow_chains(bench, arithmetic, count, steps);
    chains->starts = clg_bench_make_input(bench, CLG_ARITHMETIC_KINDS * width, fill_starts, error);
    return chains->starts && clg_bench_make_result(bench, chains->groups * group * width, error);
}

gboolean clg_arithmetic_execute(ClgBench *bench, GError **error)
{
    const ClgChains *chains = bench->state;
    return clg_bench_launch(bench, bench->kernel, chains->groups, error, {chains->starts}, {bench->result},
                            {.number = bench->seed}, {.number = chains->multiplier},
                            {.number = chains->turns});
}

static guint32 expected_sum(const ClgBench *bench, guint64 index)
{
    const ClgChains *chains = bench->state;
    guint kind = clg_random_word(bench->seed, index >> chains->width_bits) % CLG_ARITHMETIC_KINDS;
    return chains->sums[kind << chains->width_bits | (index & ((1U << chains->width_bits) - 1))];
}

gboolean clg_arithmetic_check(ClgBench *bench, GError **error)
{
    return clg_bench_expect(bench, expected_sum, error);
}
