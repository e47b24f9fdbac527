#include "history/compare.h"
#include "runs.h"

typedef struct {
    ClgRun *before;
    ClgRun *after;
    ClgComparison *comparison;
} Fixture;

static void set_up(Fixture *f, gconstpointer data)
{
    f->before = clg_test_run("Device", "3.1", 0.00472);
    f->after = clg_test_run("Device", "7.1", 0.00472);
}

static void tear_down(Fixture *f, gconstpointer data)
{
    clg_run_unref(f->before);
    clg_run_unref(f->after);
    clg_comparison_unref(f->comparison);
}

static void assert_says(Fixture *f, const char *sentence)
{
    g_clear_pointer(&f->comparison, clg_comparison_unref);
    f->comparison = clg_compare(f->before, f->after, NULL, NULL);
    assert_holds(f->comparison->sentence, sentence);
}

static ClgComparedResult *compared(Fixture *f, guint index)
{
    return f->comparison->results->pdata[index];
}

static void set_time(ClgRun *run, guint index, double time)
{
    set_rounds(result_of(run, index), (double[]){time, time, time, time, time}, 5);
}

static void test_sentence(Fixture *f, gconstpointer data)
{
    assert_says(f, "Driver 7.1 against 3.1: 4 tests are unchanged.");
    g_assert_false(clg_comparison_has_problem(f->comparison) || f->comparison->advice ||
                   f->comparison->caveat);

    set_time(f->after, 0, 0.004);
    result_of(f->after, 3)->status = CLG_STATUS_WRONG;
    set_text(&result_of(f->after, 3)->message, "Line 1 differs.");
    assert_says(f, "Driver 7.1 against 3.1: sort is 18% faster, printf is broken, 2 tests are unchanged.");
    g_assert_true(clg_comparison_has_problem(f->comparison));
    assert_holds(compared(f, 3)->note, "Line 1 differs.");
    g_assert_cmpfloat(compared(f, 3)->interval.speedup, ==, 0);
}

static void test_slower_and_fixed(Fixture *f, gconstpointer data)
{
    set_time(f->after, 1, 0.006);
    result_of(f->before, 3)->status = CLG_STATUS_CRASHED;
    assert_says(f, "fft 1024 is 3.0 times as slow, printf is fixed");
    g_assert_true(clg_comparison_has_problem(f->comparison));
}

static void test_different_work(Fixture *f, gconstpointer data)
{
    result_of(f->after, 0)->size *= 2;
    result_of(f->after, 1)->revision++;
    set_text(&result_of(f->after, 2)->plan, "shape=gpu");
    g_ptr_array_remove_index(f->after->results, 3);
    assert_says(f, ": 1 test is unchanged, 3 tests are not comparable.");
    assert_holds(compared(f, 0)->note, "1048576 keys");
    assert_holds(compared(f, 2)->note, "to “shape=gpu”");
    g_assert_false(clg_comparison_has_problem(f->comparison));
}

static void test_early_crash(Fixture *f, gconstpointer data)
{
    ClgResult *crashed = clg_result_new("fft");

    crashed->status = CLG_STATUS_CRASHED;
    g_ptr_array_remove_range(f->after->results, 1, 2);
    g_ptr_array_add(f->after->results, crashed);
    assert_says(f, "fft 1024 is broken, fft 32768 is broken, 2 tests are unchanged.");
}

static void test_lost_feature(Fixture *f, gconstpointer data)
{
    result_of(f->after, 3)->status = CLG_STATUS_UNSUPPORTED;
    assert_says(f, "printf is broken");
    set_text(&f->after->identity.machine, "fedcba9876543210");
    assert_says(
        f, "Device (machine fedcba9) with driver 7.1 against Device (machine 0123456) with driver 3.1: 3 "
           "tests are unchanged, 1 test is not comparable.");
    assert_holds(f->comparison->caveat, "two different devices");
}

static ClgResult *add_cases(ClgRun *run, const char *wrong)
{
    ClgResult *result = clg_result_new("printf-conformance");
    result->status = CLG_STATUS_WRONG;
    result->wrong_cases = g_strsplit(wrong, " ", -1);
    g_ptr_array_add(run->results, result);
    return result;
}

static void test_by_case(Fixture *f, gconstpointer data)
{
    add_cases(f->before, "%a %s");
    ClgResult *after = add_cases(f->after, "%s %a");
    assert_says(f, "5 tests are unchanged");
    set_text(&after->wrong_cases[1], NULL);
    assert_says(f, "printf-conformance is fixed");
    set_text(&after->wrong_cases[0], "%F");
    assert_says(f, "printf-conformance is broken");
    g_assert_cmpstr(compared(f, 4)->note, ==, "Now wrong: %F. Now right: %a, %s.");
}

static void test_advice_on_drift(Fixture *f, gconstpointer data)
{
    set_rounds(result_of(f->after, 0), (double[]){0.00472, 0.0049, 0.0051, 0.0052, 0.0054}, 5);
    set_text(&result_of(f->before, 0)->test, "upload");
    set_text(&result_of(f->after, 0)->test, "upload");
    assert_says(f, "inconclusive");
    assert_holds(f->comparison->advice, "vary too much");
}

static void test_advice(Fixture *f, gconstpointer data)
{
    set_rounds(result_of(f->after, 0), (double[]){0.0052, 0.007, 0.008, 0.009, 0.009}, 5);
    assert_says(f, "1 test is inconclusive");
    assert_holds(f->comparison->advice, "run them again");
    set_rounds(result_of(f->before, 0), (double[]){0.005}, 1);
    assert_says(f, "1 test is inconclusive");
    assert_holds(f->comparison->advice, "run them again");
    set_rounds(result_of(f->after, 0), (double[]){0.0052, 0.0052, 0.0052, 0.0052, 0.0052}, 5);
    assert_says(f, "1 test is inconclusive");
    assert_holds(f->comparison->advice, "The earlier run");
}

static void test_what_else_changed(Fixture *f, gconstpointer data)
{
    ClgValues *before = f->before->inventory->conditions, *after = f->after->inventory->conditions;

    clg_values_set_string(before, "power", "mains");
    clg_values_set_string(after, "power", "battery");
    clg_values_set_string(before, "load", "0.10");
    clg_values_set_string(after, "load", "0.60");
    clg_values_set_string(after, "governor", "powersave");
    clg_values_set(clg_run_get_device(f->after)->properties, "CL_DEVICE_MAX_COMPUTE_UNITS",
                   g_variant_new_uint64(1));
    assert_says(f, "unchanged");
    g_assert_cmpuint(f->comparison->conditions->len, ==, 1);
    g_assert_cmpstr(((ClgOtherChange *)f->comparison->conditions->pdata[0])->after, ==, "battery");
    g_assert_cmpuint(f->comparison->capabilities->len, ==, 2);
    clg_values_set_string(after, "load", "2.60");
    assert_says(f, "unchanged");
    g_assert_cmpuint(f->comparison->conditions->len, ==, 2);
}

static void slow_the_clock(Fixture *f, double clock, double slowdown)
{
    for (guint i = 0; i < f->after->results->len; i++) {
        result_of(f->before, i)->pace = 1e-9;
        result_of(f->after, i)->pace = 1e-9 * clock;
        set_time(f->after, i, slowdown * clg_result_seconds(result_of(f->before, i)));
    }
}

static void test_slow_clock(Fixture *f, gconstpointer data)
{
    slow_the_clock(f, 1.01, 1.1);
    assert_says(f, "slower");
    g_assert_cmpuint(f->comparison->conditions->len, ==, 0);
    slow_the_clock(f, 1.1, 1.1);
    assert_says(f, "4 tests are inconclusive");
    assert_holds(f->comparison->advice, "run them again");
    g_assert_cmpstr(((ClgOtherChange *)f->comparison->conditions->pdata[0])->after, ==, "91%");
    slow_the_clock(f, 1.1, 1.3);
    assert_says(f, "slower");
}

/* Another machine's clock is part of what is compared, and so is what a driver does to it under `ab`. */
static void test_clock_that_counts(Fixture *f, gconstpointer data)
{
    slow_the_clock(f, 1.1, 1.1);
    set_text(&f->before->paired, f->after->id);
    assert_says(f, "slower");
    set_text(&f->before->paired, NULL);
    set_text(&f->before->identity.machine, "another");
    assert_says(f, "slower");
}

static void test_names_differ(Fixture *f, gconstpointer data)
{
    set_text(&f->after->identity.platform, "rusticl");
    assert_says(f, "Driver rusticl 7.1 against Example Platform 3.1:");
    g_assert_null(f->comparison->caveat);
    set_text(&f->after->identity.platform, f->before->identity.platform);
    set_text(&f->after->identity.driver_version, "3.1");
    assert_says(f, "against 3.1 (build ");
    set_text(&f->after->identity.build_id, f->before->identity.build_id);
    f->after->created = f->before->created;
    assert_says(f, "Driver 3.1 (after) against 3.1 (before):");
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
#define ADD(path, test) g_test_add("/compare/" path, Fixture, NULL, set_up, test, tear_down)
    ADD("one-sentence-comes-first", test_sentence);
    ADD("slower-is-a-problem", test_slower_and_fixed);
    ADD("different-work-is-not-comparable", test_different_work);
    ADD("a-crash-before-any-size-is-broken", test_early_crash);
    ADD("a-lost-feature-is-broken-only-on-one-device", test_lost_feature);
    ADD("conformance-is-compared-by-case", test_by_case);
    ADD("inconclusive-says-what-to-do", test_advice);
    ADD("more-rounds-do-not-cure-drift", test_advice_on_drift);
    ADD("what-else-changed-is-listed", test_what_else_changed);
    ADD("a-slow-clock-is-not-a-slower-driver", test_slow_clock);
    ADD("unless-it-belongs-to-the-comparison", test_clock_that_counts);
    ADD("the-sides-have-different-names", test_names_differ);
    return g_test_run();
}
