/* The sort and the FFT are right at any size, batch, shape and work-group limit. */
#include "running.h"

enum {
    SEED = 20270102
};

static const guint limits[] = {0, 1, 12, 128};

static void check(const char *test, guint64 size, guint64 batch, ClgShape shape, guint limit)
{
    g_autoptr(ClgRun) run =
        run_tests(clg_test_pocl(), test, size,
                  (ClgSuiteOptions){.batch = batch, .shape = shape, .max_work_group = limit});
    const ClgResult *result = first_result(run);

    assert_passed(run);
    g_assert_cmpuint(result->size, ==, size);
    g_assert_cmpuint(result->batch, ==, batch);
    g_assert_null(result->message);
    g_assert_nonnull(strstr(result->plan, clg_shapes[shape].word));
    guint64 group = g_ascii_strtoull(strstr(result->plan, "work-group=") + strlen("work-group="), NULL, 10);
    g_assert_cmpuint(group, <=, limit ? limit : G_MAXUINT);
}

/* `-m thorough` takes many more cases, from g_test's own seed. */
static GRand *new_random(guint *cases)
{
    *cases = g_test_thorough() ? 60 : 8;
    return g_rand_new_with_seed(g_test_thorough() ? (guint32)g_test_rand_int() : SEED);
}

static void test_sort_edges(void)
{
    static const guint64 counts[] = {1, 2, 7, 9, 63, 65};

    for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
        check("sort", counts[i], 0, CLG_SHAPE_CPU, 0);
        check("sort", counts[i], 0, CLG_SHAPE_GPU, 0);
    }
}

static void test_sort_any_count(void)
{
    guint cases;
    g_autoptr(GRand) random = new_random(&cases);

    for (guint i = 0; i < cases; i++) {
        guint64 power = 1U << g_rand_int_range(random, 7, 20);
        guint64 count =
            g_rand_int_range(random, 0, 4) ? power + g_rand_int_range(random, 1, (gint32)power) : power;
        check("sort", count, 0, i % 2 ? CLG_SHAPE_CPU : CLG_SHAPE_GPU, limits[i / 2 % G_N_ELEMENTS(limits)]);
    }
}

static void test_fft_edges(void)
{
    static const guint64 lengths[] = {2, 32, 64};

    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
        check("fft", lengths[i], 3, CLG_SHAPE_CPU, 0);
        check("fft", lengths[i], 1025, CLG_SHAPE_GPU, 0);
    }
}

static void test_fft_any_length(void)
{
    guint cases;
    g_autoptr(GRand) random = new_random(&cases);

    for (guint i = 0; i < cases; i++) {
        guint bits = g_rand_int_range(random, 2, 20);
        check("fft", 1U << bits, g_rand_int_range(random, 1, bits > 15 ? 4 : 70),
              i % 2 ? CLG_SHAPE_CPU : CLG_SHAPE_GPU, limits[i / 2 % G_N_ELEMENTS(limits)]);
    }
}

static void test_fft_three_passes(void)
{
    check("fft", 1 << 21, 1, CLG_SHAPE_CPU, 0);
    check("fft", 1 << 21, 1, CLG_SHAPE_GPU, 64);
}

static void test_fft_doubled_tiles(void)
{
    check("fft", 1 << 13, 3, CLG_SHAPE_GPU, 0);
    check("fft", 1 << 19, 3, CLG_SHAPE_GPU, 128);
    check("fft", 1 << 21, 1, CLG_SHAPE_GPU, 0);
}

static void test_small_device(void)
{
    g_setenv("POCL_MAX_WORK_GROUP_SIZE", "12", TRUE);
    g_autoptr(ClgRun) run = run_tests(clg_test_pocl(), "sort,fft,printf", 4096,
                                      (ClgSuiteOptions){.batch = 3, .shape = CLG_SHAPE_GPU});
    g_unsetenv("POCL_MAX_WORK_GROUP_SIZE");

    assert_passed(run);
    g_assert_nonnull(strstr(first_result(run)->plan, "work-group=8 "));
}

static void test_emulated_gpu(void)
{
    static const guint64 lengths[] = {2048, 8192}; /* six rounds; two passes */

    g_setenv("RUSTICL_ENABLE", "llvmpipe", TRUE);
    for (gsize i = 0; i < G_N_ELEMENTS(lengths); i++) {
        g_autoptr(ClgRun) run =
            run_tests("/etc/OpenCL/vendors/rusticl.icd", "fft", lengths[i], (ClgSuiteOptions){.batch = 3});
        assert_passed(run);
        g_assert_nonnull(strstr(first_result(run)->plan, "radix=4"));
    }
    g_unsetenv("RUSTICL_ENABLE");
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/sort/sorts-a-few-keys", test_sort_edges);
    g_test_add_func("/sort/sorts-any-count", test_sort_any_count);
    g_test_add_func("/fft/transforms-short-lengths", test_fft_edges);
    g_test_add_func("/fft/transforms-any-length-and-batch", test_fft_any_length);
    g_test_add_func("/fft/transforms-in-three-passes", test_fft_three_passes);
    g_test_add_func("/fft/transforms-tiles-larger-than-local-memory", test_fft_doubled_tiles);
    g_test_add_func("/plans/fit-a-small-device-unasked", test_small_device);
    g_test_add_func("/plans/take-small-butterflies-on-llvmpipe", test_emulated_gpu);
    return g_test_run();
}
