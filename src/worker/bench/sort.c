/* The bitonic sort. The first pass reads the input and writes the output, so the input stays unsorted. */
#include "worker/bench/data.h"
#include "worker/bench/sort-plan.h"

enum {
    MAX_KERNELS = 64
};

typedef struct {
    ClgSortPlan plan;
    cl_kernel kernels[MAX_KERNELS];
    cl_mem input;
    guint64 fingerprint; /* of the input, whatever its order */
    guint64 seen;
    guint32 previous;
} Sort;

static guint64 mix(guint64 key)
{
    key = (key + 1) * 0x9e3779b97f4a7c15U;
    return (key ^ key >> 29) * 0xbf58476d1ce4e5b9U;
}

CLG_WIDE_LOOP static void fill_keys(ClgBench *bench, gpointer chunk, guint64 first, gsize count)
{
    Sort *sort = bench->state;
    guint32 *keys = chunk;
    guint64 fingerprint = 0;

    /* The top of a 64-bit mix, so that some keys repeat, as truly random ones do. */
    for (gsize i = 0; i < count; i++) {
        keys[i] = mix(((guint64)bench->seed << 32) + first + i) >> 32;
        fingerprint += first + i < bench->size ? mix(keys[i]) : 0;
    }
    sort->fingerprint += fingerprint;
}

static gboolean prepare(ClgBench *bench, GError **error)
{
    Sort *sort = bench->state;

    clg_sort_plan(&sort->plan, bench);
    bench->work = (double)bench->size / 1e6;
    cl_program program =
        clg_bench_build(bench, sort->plan.definitions, "sort.cl", sort->plan.instances->str, error);
    if (!program)
        return FALSE;
    for (guint i = 0; i < sort->plan.kernels; i++) {
        g_autofree char *name = g_strdup_printf("pass_%u", i);
        sort->kernels[i] = clg_bench_kernel(bench, program, name, error);
        if (!sort->kernels[i])
            return FALSE;
    }

    guint64 words = (((bench->size - 1) >> sort->plan.lane_bits) + 1) << sort->plan.lane_bits;
    sort->input = clg_bench_make_input(bench, words, fill_keys, error);
    return sort->input && clg_bench_make_result(bench, words, error);
}

static gboolean execute(ClgBench *bench, GError **error)
{
    const Sort *sort = bench->state;
    guint most = 1U << (CLG_LAUNCH_BITS - sort->plan.tile_bits - sort->plan.lane_bits);

    for (guint i = 0; i < sort->plan.passes->len; i++) {
        const ClgSortPass *pass = &g_array_index(sort->plan.passes, ClgSortPass, i);
        /* Each pass starts at the end where the last one stopped, which is still in the cache. */
        gboolean backwards = i % 2;

        for (guint done = 0; done < pass->tiles; done += most)
            if (!clg_bench_launch(bench, sort->kernels[pass->kernel], MIN(most, pass->tiles - done), error,
                                  {i ? bench->result : sort->input}, {bench->result},
                                  {.number = backwards ? pass->tiles - 1 - done : done},
                                  {.number = backwards ? G_MAXUINT32 : 1}, {.number = pass->gap},
                                  {.number = bench->size - 1}, {.number = pass->stage}))
                return FALSE;
    }
    return TRUE;
}

static gboolean inspect_keys(ClgBench *bench, gconstpointer chunk, guint64 first, gsize count, GError **error)
{
    Sort *sort = bench->state;
    const guint32 *keys = chunk;

    for (gsize i = 0; i < count && first + i < bench->size; i++) {
        if (keys[i] < sort->previous)
            return clg_bench_wrong(error, _("The keys are out of order: key %llu is %u, after %u."),
                                   (unsigned long long)first + i, keys[i], sort->previous);
        sort->previous = keys[i];
        sort->seen += mix(keys[i]);
    }
    return TRUE;
}

static gboolean check(ClgBench *bench, GError **error)
{
    Sort *sort = bench->state;

    if (!clg_bench_inspect(bench, inspect_keys, error))
        return FALSE;
    return sort->seen == sort->fingerprint ||
           clg_bench_wrong(error, _("The sorted keys are not the keys that went in."));
}

static void clear(gpointer state)
{
    clg_sort_plan_clear(&((Sort *)state)->plan);
}

const ClgBenchClass clg_bench_sort = {sizeof(Sort), prepare, execute, clg_bench_poison, check, clear};
