#include "driver/calm.h"
#include "driver/crowd.h"
#include "support.h"

static ClgCalm expect_after(const double *yardsticks, guint count)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    for (guint i = 0; i < count; i++) {
        ClgRun *run = clg_run_new();
        run->yardstick = yardsticks[i];
        g_ptr_array_add(runs, run);
    }
    return clg_calm_expect(runs, TRUE);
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

static void test_needed_rounds_are_waited_for(void)
{
    ClgCalm calm = clg_calm_expect(NULL, TRUE);
    const double near = 41e-9, distant = 200e-9;

    calm.waited = calm.patience;
    g_assert_false(clg_calm_is_worth_a_wait(&calm, distant));
    calm.needed = distant;
    g_assert_false(clg_calm_is_worth_a_wait(&calm, distant));
    calm.needed = near;
    g_assert_true(clg_calm_is_worth_a_wait(&calm, distant));
    g_assert_false(clg_calm_is_worth_a_wait(&calm, near));
    calm.waited = 30;
    g_assert_false(clg_calm_is_worth_a_wait(&calm, distant));
}

static void test_distant_rounds_are_dropped(void)
{
    const double taken_at[] = {200, 220, 45, 210, 0, 50}, kept[] = {3, 5, 6};
    const guint counts[] = {1, 2, 1, 1, 2, 3};
    g_autoptr(ClgResult) result = clg_result_new("sort");
    g_autoptr(GArray) climates = g_array_new(FALSE, FALSE, sizeof(ClgClimate));

    for (guint i = 0; i < G_N_ELEMENTS(taken_at); i++) {
        clg_result_add_round(result, &(double){i + 1}, 1);
        clg_calm_note_round(result, climates, (ClgClimate){taken_at[i]});
        /* A closer round that this test sat out must cost it nothing. */
        clg_calm_note_round(result, climates, (ClgClimate){1});
        clg_calm_sift_rounds(result, climates);
        g_assert_cmpuint(result->samples->len, ==, counts[i]);
    }
    g_assert_cmpmem(result->rounds->data, result->rounds->len * sizeof(double), kept, sizeof kept);
}

static void test_pace_reached(void)
{
    const ClgClimate rounds[] = {{.pace = 5}, {.pace = 0}, {.pace = 2}, {.pace = 9}, {.pace = 3}};
    g_autoptr(GArray) climates = g_array_new(FALSE, FALSE, sizeof(ClgClimate));

    g_assert_cmpfloat(clg_calm_pace_reached(climates, 3), ==, 0);
    g_array_append_vals(climates, rounds, G_N_ELEMENTS(rounds));
    g_assert_cmpfloat(clg_calm_pace_reached(climates, 1), ==, 2);
    g_assert_cmpfloat(clg_calm_pace_reached(climates, 3), ==, 5);
    g_assert_cmpfloat(clg_calm_pace_reached(climates, 8), ==, 9);
}

static void test_usual_pace(void)
{
    const double paces[] = {1, 1, 1, 1, 2, 0, 0, 4, 4, 4, 4, 9};
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    for (guint i = 0; i < G_N_ELEMENTS(paces); i++) {
        g_ptr_array_add(runs, clg_test_run("device", "1", 1));
        ((ClgResult *)clg_runs_newest(runs)->results->pdata[0])->pace = paces[i];
    }
    g_assert_cmpfloat(clg_calm_usual_pace(runs, "sort"), ==, 4);
    g_assert_cmpfloat(clg_calm_usual_pace(runs, "fp64"), ==, 0);
    g_assert_cmpfloat(clg_calm_usual_pace(NULL, "sort"), ==, 0);
}

static void add_rounds(ClgResult *result, double seconds, guint count)
{
    while (count-- > 0)
        clg_result_add_round(result, &seconds, 1);
}

static void test_unrest_ends(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    g_assert_false(clg_calm_is_usual(runs, "sort"));
    g_ptr_array_add(runs, clg_test_run("device", "1", 1));
    ClgResult *sort = clg_runs_newest(runs)->results->pdata[0];
    add_rounds(sort, 1.3, 30);
    g_assert_cmpfloat_with_epsilon(clg_result_unrest(sort), 0.3, 0.02);
    g_assert_false(clg_calm_is_usual(runs, "sort"));
    add_rounds(sort, 1.01, 3);
    g_assert_cmpfloat(clg_result_unrest(sort), >, 0);
    add_rounds(sort, 1.01, 2);
    g_assert_cmpfloat(clg_result_unrest(sort), ==, 0);
    g_assert_true(clg_calm_is_usual(runs, "sort"));
}

static void test_own_work_is_no_crowd(void)
{
    const ClgCrowdMark start = {0, 100, 2}, end = {G_USEC_PER_SEC, 102, 2}, large = {G_USEC_PER_SEC, 164, 64};

    g_assert_false(clg_crowd_was_there(&start, &end, 1.9));
    g_assert_true(clg_crowd_was_there(&start, &end, 1.3));
    g_assert_false(clg_crowd_was_there(&start, &large, 63));
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/calm/a-run-expects-the-best-of-the-last-eight", test_expects_recent_best);
    g_test_add_func("/calm/the-wait-ends-with-its-patience", test_wait_ends);
    g_test_add_func("/calm/but-goes-on-where-a-needed-round-would-be-dropped",
                    test_needed_rounds_are_waited_for);
    g_test_add_func("/calm/distant-rounds-give-way-to-closer-ones", test_distant_rounds_are_dropped);
    g_test_add_func("/calm/a-pace-counts-once-enough-rounds-reach-it", test_pace_reached);
    g_test_add_func("/calm/the-usual-pace-is-the-middle-of-the-last-eight", test_usual_pace);
    g_test_add_func("/calm/unrest-ends-with-five-calm-rounds", test_unrest_ends);
    g_test_add_func("/calm/our-own-work-is-no-crowd", test_own_work_is_no_crowd);
    return g_test_run();
}
