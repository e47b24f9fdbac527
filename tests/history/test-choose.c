#include "history/compare.h"
#include "runs.h"

static GPtrArray *choose(GPtrArray *runs, const char *before, const char *after, GError **error)
{
    g_autoptr(ClgHistory) history = clg_history_new(runs, NULL);
    return clg_compare_choose(history, NULL, before, after, error);
}

static void assert_chooses(GPtrArray *runs, const char *before, const char *after, guint earlier, guint later)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) comparisons = choose(runs, before, after, &error);

    g_assert_no_error(error);
    g_assert_cmpuint(comparisons->len, ==, 1);
    const ClgComparison *comparison = comparisons->pdata[0];
    g_assert_cmpstr(comparison->before->id, ==, ((ClgRun *)runs->pdata[earlier])->id);
    g_assert_cmpstr(comparison->after->id, ==, ((ClgRun *)runs->pdata[later])->id);
}

static void assert_refuses(GPtrArray *runs, const char *before, const char *after, const char *message)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(choose(runs, before, after, &error));
    g_assert_cmpint(error->code, !=, CLG_ERROR_FAILED);
    assert_holds(error->message, message);
}

static void test_default(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    assert_refuses(runs, NULL, NULL, "no run to compare");
    add_run(runs, "Device", "2.0", 1);
    add_run(runs, "Device", "2.0", 1);
    assert_refuses(runs, NULL, NULL, "only with driver 2.0");
    set_rounds(result_of(add_run(runs, "Device", "2.0", 1), 0), (double[]){1}, 1);
    g_ptr_array_set_size(add_run(runs, "Device", "2.0", 1)->results, 1);
    add_run(runs, "Device", "1.0", 1);
    add_run(runs, "Device", "1.0", 1);
    /* Neither the hasty run nor the partial one. */
    assert_chooses(runs, NULL, NULL, 1, 5);

    add_run(runs, "Device", "1.0", 1)->identity.ordinal = 1;
    assert_chooses(runs, NULL, NULL, 1, 5);
    add_run(runs, "Device", "1.0", 1)->identity.ordinal = 1;
    assert_refuses(runs, NULL, NULL, "only with driver 1.0");
}

static void test_unhampered_baseline(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    add_run(runs, "Device", "1.0", 1)->yardstick = 45e-9;
    add_run(runs, "Device", "1.0", 1)->yardstick = 220e-9;
    add_run(runs, "Device", "2.0", 1)->yardstick = 45e-9;
    assert_chooses(runs, NULL, NULL, 0, 2);
    ClgRun *second = runs->pdata[1];
    second->yardstick = 45e-9;
    assert_chooses(runs, NULL, NULL, 1, 2);
    second->throttled = TRUE;
    assert_chooses(runs, NULL, NULL, 0, 2);
}

static void test_named(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();
    ClgRun *first = add_run(runs, "Device", "3.1+debian", 1);

    add_run(runs, "Device", "3.10", 1);
    ClgRun *third = add_run(runs, "Device", "7.1", 1);
    set_text(&add_run(runs, "Device", "7.1", 1)->label, "patched");
    assert_chooses(runs, "3.1", "7.1", 0, 3);
    assert_chooses(runs, "7.1", "3.10", 3, 1);
    assert_chooses(runs, "7.1", "7.1", 2, 3);
    assert_chooses(runs, third->id, "patched", 2, 3);
    assert_refuses(runs, "4", "7.1", "“4” is neither");
    assert_refuses(runs, "7.1", "gone.clgauge", "No such file");
    save_all(runs);
    assert_chooses(runs, third->file, first->file, 2, 0);
    assert_chooses(runs, first->file, "7.1", 0, 3);
}

static void test_each_device(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    for (guint ordinal = 0; ordinal < 3; ordinal++) {
        add_run(runs, "Device", "1.0", 1)->identity.ordinal = ordinal;
        add_run(runs, "Device", ordinal ? "2.0" : "1.5", 1)->identity.ordinal = ordinal;
    }
    g_autoptr(GPtrArray) comparisons = choose(runs, "1.0", "2.0", NULL);
    g_assert_cmpuint(comparisons->len, ==, 2);
    for (guint i = 0; i < comparisons->len; i++)
        g_assert_null(((ClgComparison *)comparisons->pdata[i])->caveat);
    assert_refuses(runs, "1.5", "2.0", "No device has a run on both sides");
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/choose/the-newest-run-against-the-driver-before", test_default);
    g_test_add_func("/choose/a-baseline-from-distant-processors-comes-last", test_unhampered_baseline);
    g_test_add_func("/choose/versions-labels-ids-and-files", test_named);
    g_test_add_func("/choose/two-versions-compare-each-device", test_each_device);
    return g_test_run();
}
