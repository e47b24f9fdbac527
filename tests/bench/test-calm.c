#include "driver/calm.h"
#include "support.h"

static ClgCalm expect_after(const double *yardsticks, guint count)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    for (guint i = 0; i < count; i++) {
        ClgRun *run = clg_run_new();
        run->yardstick = yardsticks[i];
        g_ptr_array_add(runs, run);
    }
    return clg_calm_expect(runs);
}

static void test_expects_recent_best(void)
{
    const double yardsticks[] = {1, 5, 4, 0, 3, 6, 7, 8, 9};

    g_assert_cmpfloat(expect_after(yardsticks, 8).expected, ==, 1);
    g_assert_cmpfloat(expect_after(yardsticks, 9).expected, ==, 3);
    g_assert_cmpfloat(expect_after(yardsticks, 0).patience, <, expect_after(yardsticks, 1).patience);
}

static void test_wait_ends(void)
{
    ClgCalm hopeless = {.expected = 1e-15, .patience = 0.25}, easy = {.expected = 1, .patience = 0.25};
    double yardstick;

    g_assert_false(clg_calm_wait(&easy, &yardstick));
    while (clg_calm_wait(&hopeless, &yardstick))
        g_assert_cmpfloat(hopeless.waited, <, 0.4);
    /* With one processor, or a busy one, there is no yardstick to wait for. */
    g_assert_true(hopeless.waited >= hopeless.patience || yardstick == 0);
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/calm/a-run-expects-the-best-of-the-last-eight", test_expects_recent_best);
    g_test_add_func("/calm/the-wait-ends-with-its-patience", test_wait_ends);
    return g_test_run();
}
