#include "worker/bench/data.h"

enum {
    CHUNK_WORDS = 1 << 18,
    WORD = sizeof(guint32)
};

CLG_WIDE_LOOP void clg_fill_random(ClgBench *bench, gpointer chunk, guint64 first, gsize count)
{
    guint32 *words = chunk, seed = bench->seed + (guint32)first;
    for (gsize i = 0; i < count; i++)
        words[i] = clg_random_word(seed, i);
}

CLG_WIDE_LOOP guint32 clg_sum_random(guint32 seed, guint32 first, guint32 count)
{
    guint32 sum = 0;
    for (guint32 i = 0; i < count; i++)
        sum += clg_random_word(seed + first, i);
    return sum;
}

static gboolean wrong_word(GError **error, guint64 index, guint32 actual, guint32 expected)
{
    return clg_bench_wrong(error, _("Element %llu of the output is 0x%08x; it should be 0x%08x."),
                           (unsigned long long)index, actual, expected);
}

CLG_WIDE_LOOP gboolean clg_inspect_random(ClgBench *bench, gconstpointer chunk, guint64 first, gsize count,
                                          GError **error)
{
    const guint32 *words = chunk;
    guint32 seed = bench->seed + (guint32)first, differences = 0;

    /* Without a branch this loop is vectorised. */
    for (gsize i = 0; i < count; i++)
        differences |= words[i] ^ clg_random_word(seed, i);
    for (gsize i = 0; differences && i < count; i++)
        if (words[i] != clg_random_word(seed, i))
            return wrong_word(error, first + i, words[i], clg_random_word(seed, i));
    return TRUE;
}

static gboolean fill_buffer(ClgBench *bench, cl_mem buffer, guint64 words, ClgFillFunc fill, GError **error)
{
    g_autofree guint32 *chunk = g_new(guint32, CHUNK_WORDS);

    for (guint64 first = 0; first < words; first += CHUNK_WORDS) {
        gsize count = MIN(CHUNK_WORDS, words - first);
        fill(bench, chunk, first, count);
        if (!clg_session_write(bench->session, buffer, first * WORD, count * WORD, chunk, error))
            return FALSE;
    }
    return TRUE;
}

cl_mem clg_bench_make_input(ClgBench *bench, guint64 words, ClgFillFunc fill, GError **error)
{
    cl_mem buffer = clg_session_buffer(bench->session, words * WORD, error);

    clg_enter(CLG_STAGE_CHECK);
    return buffer && fill_buffer(bench, buffer, words, fill, error) ? buffer : NULL;
}

gboolean clg_bench_make_result(ClgBench *bench, guint64 words, GError **error)
{
    bench->result_words = words;
    bench->result = clg_session_buffer(bench->session, words * WORD, error);
    return bench->result != NULL;
}

gboolean clg_bench_expect(ClgBench *bench, guint32 (*expected)(const ClgBench *bench, guint64 index),
                          GError **error)
{
    g_autofree guint32 *words = g_new0(guint32, bench->result_words);

    if (!clg_session_read(bench->session, bench->result, 0, bench->result_words * WORD, words, error))
        return FALSE;
    for (guint64 i = 0; i < bench->result_words; i++)
        if (words[i] != expected(bench, i))
            return wrong_word(error, i, words[i], expected(bench, i));
    return TRUE;
}

gboolean clg_bench_inspect(ClgBench *bench, ClgInspectFunc inspect, GError **error)
{
    cl_mem buffer = bench->result;
    guint64 words = bench->result_words;
    g_autofree guint32 *chunk = g_new0(guint32, CHUNK_WORDS);

    for (guint64 first = 0; first < words; first += CHUNK_WORDS) {
        gsize count = MIN(CHUNK_WORDS, words - first);
        if (!clg_session_read(bench->session, buffer, first * WORD, count * WORD, chunk, error) ||
            !inspect(bench, chunk, first, count, error))
            return FALSE;
    }
    return TRUE;
}

static void fill_ones(ClgBench *bench, gpointer chunk, guint64 first, gsize count)
{
    memset(chunk, 0xff, count * WORD);
}

gboolean clg_bench_poison(ClgBench *bench, GError **error)
{
    cl_mem buffer = bench->result;
    guint64 words = bench->result_words;
    /* One chunk from the host, doubled on the device: OpenCL 1.1 has no call that fills a buffer. */
    guint64 done = MIN(words, CHUNK_WORDS);

    if (!fill_buffer(bench, buffer, done, fill_ones, error))
        return FALSE;
    for (; done < words; done *= 2)
        if (!clg_cl_check(clEnqueueCopyBuffer(bench->session->queue, buffer, buffer, 0, done * WORD,
                                              MIN(done, words - done) * WORD, 0, NULL, NULL),
                          "clEnqueueCopyBuffer", error))
            return FALSE;
    return clg_session_finish(bench->session, error);
}

gboolean clg_bench_expect_random(ClgBench *bench, GError **error)
{
    return clg_bench_inspect(bench, clg_inspect_random, error);
}
