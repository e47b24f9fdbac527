#include "worker/bench/sort-plan.h"

enum {
    BANK_BITS = 5,
    MAX_STEPS = 256
};

/* Bits are those of a place in the tile. */
typedef struct {
    guint bit;
    gboolean begins_stage;
} Step;

typedef struct {
    Step steps[MAX_STEPS];
    guint count;
    guint low;
    gboolean is_first;
} Schedule;

static guint32 low_mask(guint count)
{
    return (1U << count) - 1;
}

static void add_steps(Schedule *schedule, guint above, guint lowest, gboolean begins_stage)
{
    for (guint bit = above; bit-- > lowest;)
        schedule->steps[schedule->count++] = (Step){bit, begins_stage && bit + 1 == above};
}

static guint32 fill_registers(const ClgSortPlan *plan, guint32 registers)
{
    for (guint bit = plan->tile_bits; bit > 0 && (guint)__builtin_popcount(registers) < plan->register_bits;)
        registers |= 1U << --bit;
    return registers;
}

static guint32 choose_neighbours(const ClgSortPlan *plan, guint32 registers)
{
    guint32 neighbours = 0;

    for (guint residue = 0; residue < BANK_BITS; residue++) {
        guint bit = residue;
        while (registers >> bit & 1)
            bit += BANK_BITS;
        neighbours |= 1U << bit;
    }
    return neighbours & low_mask(plan->tile_bits);
}

static void write_round(GString *text, const ClgSortPlan *plan, const Schedule *schedule, guint from,
                        guint to, guint32 touched, gboolean is_last)
{
    guint32 registers = fill_registers(plan, touched);
    gboolean is_first = text->len == 0;
    gboolean in_order = plan->lane_bits || is_first || is_last;

    g_string_append_printf(text, "\n  ROUND(0x%xu, 0x%xu, %d, %d,%s", registers,
                           in_order ? 0 : choose_neighbours(plan, registers), is_first, is_last,
                           is_first && schedule->is_first ? " BEGIN" : "");
    for (const Step *step = schedule->steps + from; step < schedule->steps + to; step++) {
        if (step->begins_stage)
            g_string_append_printf(text, " TURN(%u)", step->bit);
        g_string_append_printf(text, " STEP(%u)", step->bit);
    }
    g_string_append_c(text, ')');
}

static char *write_rounds(const ClgSortPlan *plan, const Schedule *schedule)
{
    GString *text = g_string_new(NULL);
    /* A GPU reads and writes global memory quickly only if neighbouring items hold neighbouring keys. */
    gboolean scattered = plan->lane_bits || plan->tile_bits < plan->register_bits + BANK_BITS;
    guint32 across_items = scattered ? 0 : low_mask(BANK_BITS);

    for (guint next = 0;;) {
        guint32 touched = 0, barred = text->len == 0 ? across_items : 0;
        guint from = next;

        for (; next < schedule->count; next++) {
            guint32 wider = touched | 1U << schedule->steps[next].bit;
            if (wider & barred || (guint)__builtin_popcount(wider) > plan->register_bits)
                break;
            touched = wider;
        }
        gboolean is_last = next == schedule->count && !(touched & across_items);
        write_round(text, plan, schedule, from, next, touched, is_last);
        if (is_last)
            return g_string_free(text, FALSE);
    }
}

/* Tiles are numbered in the order of their first elements, so those with real keys come first. */
static guint count_tiles(const ClgSortPlan *plan, guint low, guint gap, guint32 last)
{
    guint span_bits = plan->tile_bits + gap;
    return (last >> span_bits << gap) + MIN((last & low_mask(span_bits)) >> low, low_mask(gap)) + 1;
}

static void add_pass(ClgSortPlan *plan, GPtrArray *kinds, const Schedule *schedule, guint gap, guint stage,
                     guint32 last)
{
    g_autofree char *rounds = write_rounds(plan, schedule);
    g_autofree char *kind = g_strdup_printf("%u,%s", schedule->low, rounds);
    ClgSortPass pass = {.gap = gap, .stage = stage, .tiles = count_tiles(plan, schedule->low, gap, last)};

    if (!g_ptr_array_find_with_equal_func(kinds, kind, g_str_equal, &pass.kernel)) {
        pass.kernel = plan->kernels++;
        g_string_append_printf(plan->instances, "PASS(pass_%u, %s)\n", pass.kernel, kind);
        g_ptr_array_add(kinds, g_steal_pointer(&kind));
    }
    g_array_append_val(plan->passes, pass);
}

static void schedule_passes(ClgSortPlan *plan, guint32 last)
{
    g_autoptr(GPtrArray) kinds = g_ptr_array_new_with_free_func(g_free);
    guint tile = plan->tile_bits;
    Schedule schedule = {.low = tile, .is_first = TRUE};

    for (guint stage = 1; stage <= tile; stage++)
        add_steps(&schedule, stage, 0, TRUE);
    add_pass(plan, kinds, &schedule, 0, 0, last);

    /* `left` steps of `stage` remain: those on its lowest `left` bits. */
    for (guint stage = tile, left = 0; left > 0 || stage < plan->element_bits;) {
        guint at_start = stage, top = left;

        schedule = (Schedule){.low = plan->run_bits};
        if (left > tile) {
            add_steps(&schedule, tile, schedule.low, FALSE);
        } else {
            /* Finish this stage, and spend the rest of the tile on the start of the next. */
            add_steps(&schedule, left, 0, FALSE);
            schedule.low = stage == plan->element_bits ? tile : MAX(left, plan->run_bits);
            top = schedule.low == tile ? tile : ++stage;
            add_steps(&schedule, tile, schedule.low, TRUE);
        }
        left = schedule.low == tile ? 0 : top - (tile - schedule.low);
        add_pass(plan, kinds, &schedule, top - tile, at_start, last);
    }
}

static void choose_geometry(ClgSortPlan *plan, ClgBench *bench)
{
    gboolean cpu = bench->shape == CLG_SHAPE_CPU;
    guint lane_bits = plan->lane_bits = cpu ? 3 : 0;
    guint bits = plan->element_bits = MAX(clg_ceil_log2(bench->size), lane_bits + 3) - lane_bits;
    /* Padding takes a sixteenth at most. */
    guint fits = clg_floor_log2(bench->limits.local_bytes * 15 / 16 / (sizeof(guint32) << lane_bits));
    guint unit_bits = clg_ceil_log2(bench->limits.compute_units);
    /* A small sort takes smaller tiles, to have one for most compute units. */
    guint shared = MAX((int)bits - (int)unit_bits + !cpu, cpu ? 9 : 12);

    plan->tile_bits = MIN(MIN(bits, fits), MIN(shared, 13));
    plan->register_bits = cpu ? 3 : CLAMP((int)plan->tile_bits - 8, 3, 5);
    plan->run_bits = MIN(cpu ? 4 : 5, plan->tile_bits / 2);
    clg_bench_plan_work_group(bench, cpu ? 1 : MIN(1U << (plan->tile_bits - plan->register_bits), 256));
}

void clg_sort_plan(ClgSortPlan *plan, ClgBench *bench)
{
    choose_geometry(plan, bench);
    plan->passes = g_array_new(FALSE, FALSE, sizeof(ClgSortPass));
    plan->instances = g_string_new(NULL);
    schedule_passes(plan, (bench->size - 1) >> plan->lane_bits);
    plan->definitions = g_strdup_printf(
        "#define LANE_BITS %u\n#define TILE_BITS %u\n#define REGISTER_BITS %u\n#define RAGGED %d",
        plan->lane_bits, plan->tile_bits, plan->register_bits,
        bench->size != 1ULL << (plan->element_bits + plan->lane_bits));
    clg_bench_note(bench, "tile", 1U << (plan->tile_bits + plan->lane_bits));
    clg_bench_note(bench, "registers", 1U << (plan->register_bits + plan->lane_bits));
    clg_bench_note(bench, "passes", plan->passes->len);
}

void clg_sort_plan_clear(ClgSortPlan *plan)
{
    g_array_unref(plan->passes);
    g_free(plan->definitions);
    g_string_free(plan->instances, TRUE);
}
