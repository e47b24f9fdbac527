#include "worker/bench/fft-plan.h"

#include "worker/bench/fft-reference.h"

enum {
    LANES = 8,
    MOST_KEPT_BITS = 6, /* of the numbers that an item keeps between rounds */
    /* Two queues' chunks fit a large GPU's cache, and each takes longer to transform than to launch. */
    CACHED_POINTS = 704 << 10
};

static guint largest_tile(const ClgFftPlan *plan, const ClgBench *bench)
{
    /* Padding takes an eighth at most. */
    return clg_floor_log2(bench->limits.local_bytes * 7 / 8 / (2 * sizeof(float) << plan->lane_bits));
}

static void split_evenly(ClgFftPlan *plan, guint most_bits, guint fewest_passes)
{
    plan->passes = CLAMP((plan->length_bits + most_bits - 1) / most_bits, fewest_passes, CLG_FFT_MAX_PASSES);
    for (guint i = 0; i < plan->passes; i++)
        plan->pass_bits[i] = (plan->length_bits + i) / plan->passes;
}

/* A doubled tile costs registers. That pays where it saves a pass, or where a tile would be under 8 columns
 * wide. */
static gboolean doubling_pays(const ClgBench *bench, guint bits, guint tile)
{
    gboolean fits_registers = tile >= 9 && bench->limits.work_group >= 2U << (tile - MOST_KEPT_BITS);
    return fits_registers && (bits == tile + 1 || (bits > 2 * (tile - 3) && bits <= 2 * (tile - 1)));
}

static void plan_for_gpu(ClgFftPlan *plan, ClgBench *bench)
{
    guint bits = plan->length_bits, tile = MIN(largest_tile(plan, bench), 12);
    /* llvmpipe unrolls no butterfly beyond radix 4, and runs a rolled one ten times slower. */
    guint most_radix_bits = bench->limits.emulates_gpu ? 2 : 4;

    plan->halved = !bench->limits.emulates_gpu && doubling_pays(bench, bits, tile);
    tile += plan->halved;
    /* Four adjacent columns are the least that fills a sector of memory. */
    split_evenly(plan, bits <= tile ? tile : tile - 2, 1);
    plan->tile_bits = bits <= tile ? MAX(bits, MIN(tile, 10)) : tile;
    /* With two rounds or more, neighbouring items read neighbouring points. */
    plan->radix_bits =
        CLAMP((bits + 1) / 2, MIN(bits, 2), most_radix_bits + (plan->halved && plan->passes == 1));
    if (plan->passes > 1) {
        plan->chunk = ((CACHED_POINTS - 1) >> bits) + 1;
        plan->queues = MIN(CLG_FFT_MAX_QUEUES, (bench->batch + plan->chunk - 1) / plan->chunk);
    }
    clg_bench_plan_work_group(bench, MIN(1U << (plan->tile_bits - plan->radix_bits), 256));
}

static void plan_for_cpu(ClgFftPlan *plan, ClgBench *bench)
{
    guint bits = plan->length_bits, units = bench->limits.compute_units;

    clg_bench_plan_work_group(bench, 1);
    if (bits < 6) {
        /* Too short for eight columns of eight: one butterfly does it all. */
        split_evenly(plan, bits, 1);
        plan->radix_bits = bits;
        plan->tile_bits = MIN(largest_tile(plan, bench), 10);
        return;
    }
    plan->lane_bits = 3;
    plan->radix_bits = bits <= 8 ? MAX((bits + 1) / 2, 3) : 3;
    split_evenly(plan, MIN(largest_tile(plan, bench), 10), 2);
    guint longest = 0;
    for (guint i = 0; i < plan->passes; i++)
        longest = MAX(longest, plan->pass_bits[i]);
    plan->tile_bits = MIN(largest_tile(plan, bench), bits <= 12 ? longest : longest + 2);
    plan->whole = bits <= 12 || bench->batch % units == 0 || bench->batch >= 8 * units;
    if (!plan->whole)
        plan->chunk = MAX((1ULL << 19) >> bits, 1);
}

void clg_fft_plan(ClgFftPlan *plan, ClgBench *bench)
{
    *plan = (ClgFftPlan){.length_bits = clg_floor_log2(bench->size), .queues = 1};
    plan->chunk = 1ULL << (CLG_LAUNCH_BITS - plan->length_bits);
    if (bench->shape == CLG_SHAPE_CPU)
        plan_for_cpu(plan, bench);
    else
        plan_for_gpu(plan, bench);

    for (guint i = 0; i < plan->passes; i++)
        g_string_append_printf(bench->plan, i ? "x%u" : " passes=%u", 1U << plan->pass_bits[i]);
    clg_bench_note(bench, "tile", 1U << (plan->tile_bits + plan->lane_bits));
    clg_bench_note(bench, "radix", 1U << plan->radix_bits);
    if (plan->passes > 1 && !plan->whole)
        clg_bench_note(bench, "chunk", MIN(plan->chunk, bench->batch));
    if (plan->queues > 1)
        clg_bench_note(bench, "queues", plan->queues);
}

gsize clg_fft_count_groups(const ClgFftPlan *plan, guint64 transforms)
{
    guint transform_bits = plan->length_bits - plan->lane_bits;

    if (plan->whole || (plan->passes > 1 && transform_bits < plan->tile_bits))
        return transforms;
    return ((transforms << transform_bits) + (1U << plan->tile_bits) - 1) >> plan->tile_bits;
}

cl_program clg_fft_build(const ClgFftPlan *plan, ClgBench *bench, GError **error)
{
    g_autofree char *rest =
        g_strconcat(clg_session_get_source(bench->session, plan->lane_bits ? "fft-cpu.cl" : "fft-gpu.cl"),
                    clg_session_get_source(bench->session, "fft-passes.cl"), NULL);
    guint digits = 0;

    for (guint i = 0; i < plan->passes; i++)
        digits |= plan->pass_bits[i] << 4 * i;
    g_autofree char *definitions =
        g_strdup_printf("#define LENGTH_BITS %u\n#define PASSES %u\n#define PASS_BITS 0x%x\n"
                        "#define TILE_BITS %u\n#define RADIX_BITS %u\n#define LANE_BITS %u\n#define WHOLE "
                        "%d\n#define HALVED %d",
                        plan->length_bits, plan->passes, digits, plan->tile_bits, plan->radix_bits,
                        plan->lane_bits, plan->whole, plan->halved);
    return clg_bench_build(bench, definitions, "fft.cl", rest, error);
}

/* In the order in which the pass's first round wants them. */
static void append_pass_twiddles(GArray *table, const ClgFftPlan *plan, guint done_bits, guint bits)
{
    static const guint in_lane[LANES] = {0, 1, 4, 5, 2, 3, 6, 7};
    guint rounds = (bits + plan->radix_bits - 1) / plan->radix_bits,
          round_bits = (bits + rounds - 1) / rounds;
    g_auto(ClgRoots) roots = clg_roots_make(done_bits + bits);

    for (guint frequency = 0; frequency < 1U << done_bits; frequency += LANES) {
        for (guint i = 0; i < 1U << bits; i++) {
            guint row = i >> round_bits | (i & ((1U << round_bits) - 1)) << (bits - round_bits);
            float element[2 * LANES];
            for (guint lane = 0; lane < LANES; lane++) {
                ClgComplex root = clg_roots_get(&roots, row * (frequency + in_lane[lane]));
                element[lane] = (float)root.re;
                element[LANES + lane] = (float)root.im;
            }
            g_array_append_vals(table, element, G_N_ELEMENTS(element));
        }
    }
}

cl_mem clg_fft_upload_table(const ClgFftPlan *plan, ClgBench *bench, GError **error)
{
    g_autoptr(GArray) table = g_array_new(FALSE, FALSE, sizeof(float));
    g_auto(ClgRoots) roots = clg_roots_make(plan->tile_bits);

    for (guint turn = 0; turn < (plan->lane_bits ? 1U << plan->tile_bits : 1); turn++) {
        ClgComplex root = clg_roots_get(&roots, turn);
        g_array_append_vals(table, ((float[]){(float)root.re, (float)root.im}), 2);
    }
    for (guint i = 1, done_bits = plan->pass_bits[0]; plan->lane_bits && i < plan->passes;
         done_bits += plan->pass_bits[i++])
        append_pass_twiddles(table, plan, done_bits, plan->pass_bits[i]);

    gsize bytes = table->len * sizeof(float);
    cl_mem buffer = clg_session_buffer(bench->session, bytes, error);
    return buffer && clg_session_write(bench->session, buffer, 0, bytes, table->data, error) ? buffer : NULL;
}
