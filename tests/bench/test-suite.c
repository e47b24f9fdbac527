/* Rounds, the ladder, and checks that can fail. */
#include "running.h"

static ClgRun *run_with_fault(const char *fault, const char *tests, guint64 size, ClgSuiteOptions options)
{
    g_setenv("CLGAUGE_FAULT", fault, TRUE);
    return run_tests(g_getenv("CLGAUGE_FAULT_DRIVER"), tests, size, options);
}

static void test_every_test_passes(void)
{
    g_autoptr(ClgRun) run = run_tests(clg_test_pocl(), "all", 0, (ClgSuiteOptions){0});
    g_autoptr(GPtrArray) tests = clg_tests_in_set(CLG_SET_FULL);

    assert_passed(run);
    g_assert_cmpuint(run->results->len, ==, tests->len + 1);
}

static void test_every_check_fails(gconstpointer fault)
{
    g_autoptr(ClgRun) run = run_with_fault(fault, "all", 0, (ClgSuiteOptions){0});
    gboolean corrupts = g_str_equal(fault, "corrupt");

    for (guint i = 0; i < run->results->len; i++) {
        const ClgResult *result = run->results->pdata[i];
        /* printf reads nothing back, and a transfer launches nothing. */
        gboolean untouched =
            corrupts ? g_str_equal(result->test, "printf") : strstr(result->test, "load") != NULL;

        g_test_message("%s", result->test);
        if (result->status != CLG_STATUS_UNSUPPORTED)
            g_assert_cmpint(result->status, ==, untouched ? CLG_STATUS_OK : CLG_STATUS_WRONG);
        g_assert_true(result->status == CLG_STATUS_OK || clg_result_value(result) == 0);
    }
}

static void test_rung_is_reused(void)
{
    g_autoptr(ClgRun) earlier = clg_test_run("device", "1", 0.004);
    g_autoptr(GPtrArray) history = g_ptr_array_new();

    first_result(earlier)->rung = 1;
    g_ptr_array_add(history, earlier);
    g_autoptr(ClgRun) run =
        run_tests(clg_test_pocl(), "sort", 0, (ClgSuiteOptions){.earlier = history, .rounds = 3});

    assert_passed(run);
    g_assert_cmpuint(first_result(run)->size, ==, clg_test_find("sort")->ladder[0]);
    g_assert_cmpuint(first_result(run)->rounds->len, ==, 3);
    g_assert_cmpuint(first_result(run)->samples->len, ==, 3);
}

static void test_slow_device_stays_low(void)
{
    g_autoptr(ClgRun) run = run_with_fault("slow=200", "fp32", 0, (ClgSuiteOptions){.timeout = 600});

    assert_passed(run);
    g_assert_cmpuint(first_result(run)->rung, <=, 2);
}

static void test_plan_steps_down(void)
{
    g_autoptr(ClgRun) run = run_with_fault(
        "work-group=40", "fft", 1024, (ClgSuiteOptions){.batch = 3, .shape = CLG_SHAPE_GPU, .rounds = 2});

    assert_passed(run);
    g_assert_nonnull(strstr(first_result(run)->plan, "work-group=32 "));
    g_assert_nonnull(strstr(first_result(run)->message, "stepped down"));
}

static void test_last_step_fails_with_log(void)
{
    g_autoptr(ClgRun) run =
        run_with_fault("refuse-build", "sort", 4096, (ClgSuiteOptions){.shape = CLG_SHAPE_GPU, .rounds = 5});

    g_assert_cmpint(first_result(run)->status, ==, CLG_STATUS_FAILED);
    g_assert_nonnull(first_result(run)->log);
    g_assert_nonnull(strstr(first_result(run)->plan, "work-group=1 "));
}

static void test_conformance_names_cases(void)
{
    g_autoptr(ClgRun) run = run_with_fault("misprint", "printf-conformance", 0, (ClgSuiteOptions){0});
    const char *const *wrong = (const char *const *)first_result(run)->wrong_cases;

    g_assert_cmpint(first_result(run)->status, ==, CLG_STATUS_WRONG);
    g_assert_true(g_strv_contains(wrong, "%lu"));
    g_assert_false(g_strv_contains(wrong, "%d"));
}

static gpointer spin(gpointer stop)
{
    while (!g_atomic_int_get((gint *)stop))
        continue;
    return NULL;
}

static void test_crowd_is_noticed(void)
{
    g_autoptr(GPtrArray) threads = g_ptr_array_new_with_free_func((GDestroyNotify)(GCallback)g_thread_join);
    static gint stop;

    for (guint i = 0; i < g_get_num_processors(); i++)
        g_ptr_array_add(threads, g_thread_new("crowd", spin, &stop));
    g_autoptr(ClgRun) run = run_tests(clg_test_pocl(), "sort", 4096, (ClgSuiteOptions){.rounds = 3});
    g_atomic_int_set(&stop, TRUE);
    g_autofree char *doubt = clg_run_describe_doubt(run);

    g_assert_true(run->crowded);
    g_assert_nonnull(strstr(doubt, "busy"));
}

static void count_rounds(const ClgSuiteProgress *progress, gpointer count)
{
    *(guint *)count += g_str_has_prefix(progress->doing, "Round");
}

/* No processor is as fast as this history says, so the run waits for as long as it may. */
static void test_slow_clock_is_awaited(void)
{
    g_autoptr(GPtrArray) history = clg_run_array_new();
    guint rounds = 0;

    g_ptr_array_add(history, clg_test_run("device", "1", 0.004));
    first_result(history->pdata[0])->pace = 1e-12;
    g_autoptr(ClgRun) run = run_tests(
        clg_test_pocl(), "sort", 4096,
        (ClgSuiteOptions){
            .earlier = history, .rounds = UNTIL_CONFIRMED, .on_progress = count_rounds, .data = &rounds});
    run->crowded = FALSE; /* other tests run beside this one */
    g_autofree char *doubt = clg_run_describe_doubt(run);

    g_assert_true(rounds >= 40 || run->duration > 18);
    /* A multiplication takes a few cycles of some gigahertz. */
    g_assert_cmpfloat(first_result(run)->pace, >, 1e-10);
    g_assert_cmpfloat(first_result(run)->pace, <, 1e-7);
    g_assert_nonnull(strstr(doubt, "clock"));
}

static void test_many_lines(void)
{
    g_autoptr(ClgRun) earlier = clg_test_run("device", "1", 0.004);
    g_autoptr(GPtrArray) history = g_ptr_array_new();

    ((ClgResult *)earlier->results->pdata[3])->rung = 2;
    g_ptr_array_add(history, earlier);
    g_autoptr(ClgRun) run = run_tests(clg_test_pocl(), "printf", 0, (ClgSuiteOptions){.earlier = history});

    assert_passed(run);
    g_assert_true(g_str_has_suffix(first_result(run)->output,
                                   "number 5000000002\n[4092 more lines]\n"
                                   "Hello from (255, 0) of (256, 1), number 20000000255"));
}

static void test_short_run_blames_its_rounds(void)
{
    g_autoptr(ClgRun) run = run_tests(clg_test_pocl(), "sort", 4096, (ClgSuiteOptions){.rounds = 1});
    run->crowded = FALSE; /* other tests run beside this one */
    g_autofree char *doubt = clg_run_describe_doubt(run);

    g_assert_nonnull(strstr(doubt, "too few rounds"));
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/suite/every-test-passes-on-pocl", test_every_test_passes);
    g_test_add_data_func("/suite/one-wrong-element-fails-every-test", "corrupt", test_every_check_fails);
    g_test_add_data_func("/suite/dropped-launches-fail-every-kernel", "drop-launches",
                         test_every_check_fails);
    g_test_add_func("/suite/a-short-run-blames-its-rounds", test_short_run_blames_its_rounds);
    g_test_add_func("/suite/an-earlier-rung-is-reused", test_rung_is_reused);
    g_test_add_func("/suite/a-slow-device-stays-on-a-low-rung", test_slow_device_stays_low);
    g_test_add_func("/suite/a-refused-plan-steps-down", test_plan_steps_down);
    g_test_add_func("/suite/the-last-step-fails-with-the-log", test_last_step_fails_with_log);
    g_test_add_func("/suite/conformance-names-the-wrong-cases", test_conformance_names_cases);
    g_test_add_func("/suite/other-programs-are-noticed", test_crowd_is_noticed);
    g_test_add_func("/suite/a-slow-clock-is-awaited-and-named", test_slow_clock_is_awaited);
    g_test_add_func("/suite/a-long-output-is-shown-in-short", test_many_lines);
    return g_test_run();
}
