/* Moves a benchmark's data to and from the device a chunk at a time, so that the host never holds all of it.
 */
#pragma once

#include "worker/bench/bench.h"

/* For the host's loops over gigabytes: the oldest x86-64 vectors cannot multiply 32-bit words. */
#ifdef __x86_64__
#define CLG_WIDE_LOOP __attribute__((target_clones("avx2", "default")))
#else
#define CLG_WIDE_LOOP
#endif

/* The word at `index` of the stream that `seed` names. kernels/common.cl has the same function. */
static inline guint32 clg_random_word(guint32 seed, guint32 index)
{
    guint32 word = (index + seed) * 0x9e3779b1U;
    word = (word ^ word >> 16) * 0x85ebca6bU;
    return word ^ word >> 13;
}

/* `first` and `count` are in 32-bit words; a chunk starts at a multiple of 2^18. */
typedef void (*ClgFillFunc)(ClgBench *bench, gpointer chunk, guint64 first, gsize count);
typedef gboolean (*ClgInspectFunc)(ClgBench *bench, gconstpointer chunk, guint64 first, gsize count,
                                   GError **error);

/* The words of the benchmark's own seed. */
void clg_fill_random(ClgBench *bench, gpointer chunk, guint64 first, gsize count);
gboolean clg_inspect_random(ClgBench *bench, gconstpointer chunk, guint64 first, gsize count, GError **error);
guint32 clg_sum_random(guint32 seed, guint32 first, guint32 count);

/* A new buffer of the session's, filled. */
cl_mem clg_bench_make_input(ClgBench *bench, guint64 words, ClgFillFunc fill, GError **error);

/* The buffer that an execution writes, kept in `bench`. */
gboolean clg_bench_make_result(ClgBench *bench, guint64 words, GError **error);
/* Sets its every bit, which is NaN in each floating-point type. */
gboolean clg_bench_poison(ClgBench *bench, GError **error);
gboolean clg_bench_inspect(ClgBench *bench, ClgInspectFunc inspect, GError **error);
/* Compares it with what `expected` gives for each word. */
gboolean clg_bench_expect(ClgBench *bench, guint32 (*expected)(const ClgBench *bench, guint64 index),
                          GError **error);
/* Compares it with the words of the benchmark's own seed. */
gboolean clg_bench_expect_random(ClgBench *bench, GError **error);
