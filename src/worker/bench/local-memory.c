/* Reads a small table in local memory over and over. */
#include "worker/bench/data.h"

enum {
    TURNS = 1023, /* no multiple of a span, so that sums depend on where an item starts */
    READS = 16,
    SPAN_WORDS = 1024
};

typedef struct {
    cl_mem table;
    guint width;
    gsize groups;
} LocalReads;

static gboolean prepare(ClgBench *bench, GError **error)
{
    LocalReads *reads = bench->state;
    gboolean cpu = bench->shape == CLG_SHAPE_CPU;
    guint group = clg_bench_plan_work_group(bench, cpu ? 1 : 256);

    if (bench->limits.local_bytes < 2 * SPAN_WORDS * sizeof(guint32))
        return clg_bench_unsupported(error, _("The device has less than 8 KiB of local memory."));
    reads->width = cpu ? 16 : 4;
    guint64 group_bytes = (guint64)group * TURNS * READS * reads->width * sizeof(guint32);
    reads->groups = MAX(bench->size / group_bytes, 1);
    bench->work = 1e-9 * (double)(group_bytes * reads->groups);

    g_autofree char *definitions =
        g_strdup_printf("#define Words uint%u\n#define SPAN %u\n#define TURNS %d\n#define READS %d",
                        reads->width, SPAN_WORDS / reads->width, TURNS, READS);
    if (!clg_bench_build_kernel(bench, definitions, "local-memory.cl", "read_local", error))
        return FALSE;
    reads->table = clg_bench_make_input(bench, 2 * SPAN_WORDS, clg_fill_random, error);
    return reads->table && clg_bench_make_result(bench, reads->groups * group * reads->width, error);
}

static gboolean execute(ClgBench *bench, GError **error)
{
    const LocalReads *reads = bench->state;
    return clg_bench_launch(bench, bench->kernel, reads->groups, error, {reads->table}, {bench->result},
                            {.number = 1});
}

static guint32 expected_sum(const ClgBench *bench, guint64 index)
{
    return bench->expected[index % SPAN_WORDS];
}

static gboolean check(ClgBench *bench, GError **error)
{
    const LocalReads *reads = bench->state;
    guint32 one_turn[SPAN_WORDS] = {0};

    bench->expected = g_new0(guint32, SPAN_WORDS);
    for (guint word = 0; word < SPAN_WORDS; word++)
        for (guint i = 0; i < READS; i++)
            one_turn[word] += clg_random_word(bench->seed, word + i * (SPAN_WORDS / READS));
    for (guint word = 0; word < SPAN_WORDS; word++)
        for (guint turn = 0; turn < TURNS; turn++)
            bench->expected[word] += one_turn[(word + turn * reads->width) % SPAN_WORDS];
    return clg_bench_expect(bench, expected_sum, error);
}

const ClgBenchClass clg_bench_local_memory = {sizeof(LocalReads), prepare, execute, clg_bench_poison, check};
