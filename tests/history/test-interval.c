#include "history/interval.h"
#include "runs.h"

#include <math.h>

/* One sort under one driver in 42 fresh processes on a busy 2-core virtual machine: medians, in ms. */
static const double recorded[] = {
    6.50, 4.09, 4.08, 4.86, 4.06, 6.32, 4.08, 4.15, 6.42, 4.10, 4.07, 4.04, 6.33, 4.15,
    4.04, 4.39, 4.11, 6.36, 4.07, 4.04, 4.12, 4.11, 6.45, 4.63, 4.14, 4.85, 4.09, 4.10,
    6.43, 6.41, 7.47, 4.48, 4.85, 4.05, 4.09, 4.76, 6.38, 6.46, 6.51, 4.30, 4.04, 5.41,
};

enum {
    GROUP = 7,
    TRIALS = 1000,
    RESULTS = 15
};

static ClgResult *result_from(const double *rounds, guint count)
{
    ClgResult *result = clg_result_new("sort");
    set_rounds(result, rounds, count);
    return result;
}

/* From 8 to 15 rounds, until the figure is confirmed. With fewer, the slow rounds of so busy a machine too
 * often confirm one another. */
static ClgResult *resample(GRand *random, double slowdown)
{
    ClgResult *result = clg_result_new("sort");

    while (result->rounds->len < 8 || (result->rounds->len < 15 && !clg_result_is_confirmed(result))) {
        double round = slowdown * recorded[g_rand_int_range(random, 0, G_N_ELEMENTS(recorded))];
        clg_result_add_round(result, &round, 1);
    }
    return result;
}

static ClgInterval trial(GRand *random, double slowdown)
{
    g_autoptr(ClgResult) before = resample(random, 1);
    g_autoptr(ClgResult) after = resample(random, slowdown);
    return clg_interval(before, after, (ClgCircumstances){0}, RESULTS);
}

static gboolean is_alarm(ClgInterval interval)
{
    return interval.verdict == CLG_CHANGE_FASTER || interval.verdict == CLG_CHANGE_SLOWER;
}

/* Their medians differ by 32%. */
static void test_recorded_groups(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(recorded); i += GROUP) {
        for (gsize j = 0; j < G_N_ELEMENTS(recorded); j += GROUP) {
            g_autoptr(ClgResult) before = result_from(recorded + i, GROUP);
            g_autoptr(ClgResult) after = result_from(recorded + j, GROUP);
            ClgInterval interval = clg_interval(before, after, (ClgCircumstances){0}, 1);
            g_assert_false(is_alarm(interval));
            g_assert_true(interval.low < 1 && interval.high > 1);
        }
    }
}

static void test_unchanged_driver(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint alarmed = 0, unchanged = 0;

    for (int i = 0; i < TRIALS; i++) {
        gboolean alarm = FALSE;
        for (int j = 0; j < RESULTS; j++) {
            ClgInterval interval = trial(random, 1);
            alarm |= is_alarm(interval);
            unchanged += interval.verdict == CLG_CHANGE_UNCHANGED;
        }
        alarmed += alarm;
    }
    g_test_message("%u false alarms, %u unchanged", alarmed, unchanged);
    g_assert_cmpuint(alarmed, <=, TRIALS / 40);
    g_assert_cmpuint(unchanged, >=, TRIALS * RESULTS * 8 / 10);
}

static void test_slower_driver(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    guint found = 0;

    for (int i = 0; i < TRIALS; i++) {
        ClgInterval interval = trial(random, 1.1);
        found += interval.verdict == CLG_CHANGE_SLOWER && interval.low <= 1 / 1.1 && interval.high >= 1 / 1.1;
    }
    g_test_message("%u found", found);
    g_assert_cmpuint(found, >=, TRIALS * 9 / 10);
}

static ClgInterval steady(double speedup, guint rounds, gboolean paired)
{
    const double ones[] = {1, 1, 1, 1, 1}, times[] = {speedup, speedup, speedup, speedup, speedup};
    g_autoptr(ClgResult) before = result_from(times, rounds);
    g_autoptr(ClgResult) after = result_from(ones, 5);
    return clg_interval(before, after, (ClgCircumstances){.paired = paired}, 1);
}

static void test_too_few_rounds(void)
{
    for (guint rounds = 1; rounds <= 2; rounds++)
        for (int power = -3; power <= 3; power++)
            g_assert_cmpint(steady(ldexp(1, power), rounds, TRUE).verdict, ==, CLG_CHANGE_INCONCLUSIVE);
    g_assert_cmpint(steady(2, 3, FALSE).verdict, ==, CLG_CHANGE_FASTER);
    g_assert_cmpfloat(steady(1, 3, FALSE).low, <, steady(1, 5, FALSE).low);
}

static void test_floor(void)
{
    g_assert_cmpint(steady(1.03, 5, FALSE).verdict, ==, CLG_CHANGE_INCONCLUSIVE);
    g_assert_cmpint(steady(1.03, 5, TRUE).verdict, ==, CLG_CHANGE_UNCHANGED);
}

static void test_floor_of_a_pair(void)
{
    g_assert_cmpfloat(steady(1.01, 5, TRUE).low, <, 1);
    g_assert_cmpfloat(steady(0.99, 5, TRUE).high, >, 1);
    g_assert_cmpint(steady(1.051, 5, TRUE).verdict, ==, CLG_CHANGE_FASTER);
}

/* Whatever a drifting machine can cause holds 1 in its interval, and a larger speedup never has a lower one.
 */
static void test_drift_is_in_the_interval(void)
{
    ClgInterval previous = {0};

    for (int thousandths = 900; thousandths <= 1100; thousandths++) {
        ClgInterval interval = steady(thousandths / 1000.0, 5, FALSE);

        g_assert_cmpint(interval.low <= 1 + 1e-9 && interval.high >= 1 - 1e-9, ==,
                        thousandths >= 948 && thousandths <= 1055);
        g_assert_true(interval.low >= previous.low - 1e-9 && interval.high >= previous.high - 1e-9);
        previous = interval;
    }
}

static ClgInterval under_clock(double clock, double slowdown)
{
    g_autoptr(ClgResult) before = result_from((double[]){1, 1, 1, 1, 1}, 5);
    g_autoptr(ClgResult) after = result_from((double[]){slowdown, slowdown, slowdown, slowdown, slowdown}, 5);

    before->pace = 1e-9;
    after->pace = 1e-9 * clock;
    return clg_interval(before, after, (ClgCircumstances){.one_clock = TRUE}, 4);
}

static void test_clock_moves_the_interval(void)
{
    g_assert_cmpint(under_clock(1, 1.03).verdict, ==, CLG_CHANGE_INCONCLUSIVE);
    g_assert_cmpint(under_clock(1.03, 1.03).verdict, ==, CLG_CHANGE_UNCHANGED);
    g_assert_cmpint(under_clock(1 / 1.03, 1 / 1.03).verdict, ==, CLG_CHANGE_UNCHANGED);
    g_assert_cmpint(under_clock(1, 1.06).verdict, ==, CLG_CHANGE_INCONCLUSIVE);
    g_assert_cmpint(under_clock(1 / 1.04, 1.06).verdict, ==, CLG_CHANGE_SLOWER);
}

/* A test may follow the clock fully, or not at all; and the driver may be what lowered it. */
static void test_clock_hides_nothing(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);

    for (int i = 0; i < TRIALS; i++) {
        double clock = g_rand_double_range(random, 0.8, 1.25);
        double slowdown = g_rand_double_range(random, 0.8, 1.25);
        ClgInterval interval = under_clock(clock, slowdown);

        g_assert_cmpfloat(interval.low, <=, fmin(1, clock) / slowdown + 1e-9);
        g_assert_cmpfloat(interval.high, >=, fmax(1, clock) / slowdown - 1e-9);
    }
}

/* One round that is 4% quicker than all the others moves the speedup, but not the interval off the truth. */
static void test_lucky_round(void)
{
    g_autoptr(ClgResult) before = result_from((double[]){1, 1, 1, 1, 1}, 5);
    g_autoptr(ClgResult) after = result_from((double[]){1.056, 1.1, 1.1, 1.1, 1.1}, 5);
    ClgInterval interval = clg_interval(before, after, (ClgCircumstances){0}, 1);

    g_assert_cmpfloat(interval.low, <, 1 / 1.1);
    g_assert_cmpfloat(interval.high, >, 1 / 1.056);
}

/* The six fastest rounds of two runs of one sort under one driver, in ms, as the host drifted. */
static void test_drift(void)
{
    g_autoptr(ClgResult) before = result_from((double[]){3.783, 3.830, 3.831, 3.861, 3.877, 3.896}, 6);
    g_autoptr(ClgResult) after = result_from((double[]){4.023, 4.060, 4.061, 4.070, 4.071, 4.096}, 6);

    g_assert_cmpint(clg_interval(before, after, (ClgCircumstances){0}, 4).verdict, ==,
                    CLG_CHANGE_INCONCLUSIVE);
    g_assert_cmpint(clg_interval(before, after, (ClgCircumstances){.paired = TRUE}, 4).verdict, ==,
                    CLG_CHANGE_SLOWER);
}

/* Modelled on two runs of one sort under one driver, in ms: for three rounds, the host was faster. */
static void test_lucky_spell(void)
{
    g_autoptr(ClgResult) lucky = result_from((double[]){1.155, 1.206, 1.483, 1.9, 1.92, 1.93, 1.95}, 7);
    g_autoptr(ClgResult) usual = result_from((double[]){1.889, 1.891, 1.897, 1.92, 1.93, 1.95, 1.97}, 7);
    g_autoptr(ClgResult) worse = result_from((double[]){2.5, 2.5, 2.5, 2.5, 2.5}, 5);

    g_assert_cmpint(clg_interval(lucky, usual, (ClgCircumstances){0}, 4).verdict, ==,
                    CLG_CHANGE_INCONCLUSIVE);
    g_assert_cmpint(clg_interval(usual, lucky, (ClgCircumstances){0}, 4).verdict, ==,
                    CLG_CHANGE_INCONCLUSIVE);
    g_assert_cmpint(clg_interval(lucky, worse, (ClgCircumstances){0}, 4).verdict, ==, CLG_CHANGE_SLOWER);
}

static ClgChange against_steady_rounds(const ClgResult *before, double seconds, guint rounds)
{
    g_autoptr(ClgResult) after = clg_result_new("sort");

    while (after->rounds->len < rounds)
        clg_result_add_round(after, &seconds, 1);
    return clg_interval(before, after, (ClgCircumstances){0}, 4).verdict;
}

/* An FFT under one driver, in µs: a run that went on until three lucky rounds agreed. */
static void test_rare_luck(void)
{
    const double rounds[] = {204, 232, 292, 239, 229, 224, 224, 229, 226, 240, 230, 237, 257, 226,
                             254, 233, 229, 233, 244, 244, 235, 222, 224, 224, 221, 203, 228, 206};
    g_autoptr(ClgResult) lucky = result_from(rounds, G_N_ELEMENTS(rounds));

    g_assert_true(clg_result_is_confirmed(lucky));
    g_assert_cmpint(against_steady_rounds(lucky, 226, 9), ==, CLG_CHANGE_INCONCLUSIVE);
    g_assert_cmpint(against_steady_rounds(lucky, 226, 60), ==, CLG_CHANGE_SLOWER);
    g_assert_cmpint(against_steady_rounds(lucky, 250, 9), ==, CLG_CHANGE_SLOWER);
}

/* An FFT, in µs, while another guest of the host mostly shared its cores. A run that was spared that had
 * every chance to be as fast. */
static void test_spared_run(void)
{
    const double rounds[] = {441, 436, 329, 445, 452, 333, 438, 447, 431, 334, 449, 440, 338, 444, 435};
    g_autoptr(ClgResult) disturbed = result_from(rounds, G_N_ELEMENTS(rounds));
    g_autoptr(ClgResult) unlucky = result_from((double[]){443, 437, 455, 448, 434, 441, 450, 439}, 8);

    g_assert_cmpint(against_steady_rounds(disturbed, 366, 8), ==, CLG_CHANGE_SLOWER);
    g_assert_cmpint(clg_interval(disturbed, unlucky, (ClgCircumstances){0}, 4).verdict, ==,
                    CLG_CHANGE_INCONCLUSIVE);
}

static ClgChange judge_upload(const char *test, const double *later, gboolean paired)
{
    g_autoptr(ClgResult) before = result_from((double[]){6.33, 6.54, 7.37, 6.88, 6.87}, 5);
    g_autoptr(ClgResult) after = result_from(later, 5);

    set_text(&before->test, test);
    set_text(&after->test, test);
    return clg_interval(before, after, (ClgCircumstances){.paired = paired}, 19).verdict;
}

/* Two runs of one upload under one driver, in ms, while other guests used more or less of the host's memory.
 */
static void test_exposed_drift(void)
{
    const double later[] = {8.40, 8.41, 8.81, 8.33, 8.39}, far_later[] = {13.0, 13.1, 13.2, 13.1, 13.0};

    g_assert_cmpint(judge_upload("upload", later, FALSE), ==, CLG_CHANGE_INCONCLUSIVE);
    g_assert_cmpint(judge_upload("upload", far_later, FALSE), ==, CLG_CHANGE_SLOWER);
    g_assert_cmpint(judge_upload("upload", later, TRUE), ==, CLG_CHANGE_SLOWER);
    g_assert_cmpint(judge_upload("fp32", later, FALSE), ==, CLG_CHANGE_SLOWER);
}

/* A download under one driver on both sides of a pair, in ms. Repeated, the same rounds are no chance. */
static void test_exposed_pair(void)
{
    const double slow[] = {6.51, 6.64, 6.63, 6.58, 7.48}, fast[] = {6.12, 6.13, 6.14, 6.33, 6.64};
    g_autoptr(ClgResult) before = clg_result_new("download");
    g_autoptr(ClgResult) after = clg_result_new("download");

    for (guint round = 0; round < 100; round++) {
        clg_result_add_round(before, &slow[round % 5], 1);
        clg_result_add_round(after, &fast[round % 5], 1);
        if (round == 4)
            g_assert_false(is_alarm(clg_interval(before, after, (ClgCircumstances){.paired = TRUE}, 4)));
    }
    g_assert_true(is_alarm(clg_interval(before, after, (ClgCircumstances){.paired = TRUE}, 4)));
}

static void test_steady_memory_keeps_its_edge(void)
{
    g_autoptr(ClgResult) before = result_from((double[]){1.935, 1.937, 1.936, 1.941, 1.938}, 5);
    g_autoptr(ClgResult) after = result_from((double[]){2.129, 2.131, 2.130, 2.135, 2.132}, 5);

    set_text(&before->test, "memory-read");
    set_text(&after->test, "memory-read");
    g_assert_cmpint(clg_interval(before, after, (ClgCircumstances){0}, 19).verdict, ==, CLG_CHANGE_SLOWER);
}

static void test_wide_spread(void)
{
    g_autoptr(ClgResult) result = result_from((double[]){1, 1.1, 1.2, 1.3, 1.4}, 5);
    g_assert_cmpint(clg_interval(result, result, (ClgCircumstances){0}, 1).verdict, ==,
                    CLG_CHANGE_INCONCLUSIVE);
}

static void test_distant_processors(void)
{
    g_autoptr(ClgRun) before = clg_test_run("device", "1", 0.0039);
    g_autoptr(ClgRun) after = clg_test_run("device", "2", 0.0044);
    const ClgResult *earlier = before->results->pdata[0], *later = after->results->pdata[0];

    before->yardstick = 40e-9;
    after->yardstick = 50e-9;
    g_assert_cmpint(clg_interval(earlier, later, clg_circumstances_of(before, after), 4).verdict, ==,
                    CLG_CHANGE_SLOWER);
    after->yardstick = 230e-9;
    g_assert_cmpint(clg_interval(earlier, later, clg_circumstances_of(before, after), 4).verdict, ==,
                    CLG_CHANGE_INCONCLUSIVE);
}

static void test_distant_processors_write_faster(void)
{
    g_autoptr(ClgResult) apart = result_from((double[]){1, 1, 1, 1, 1}, 5);
    g_autoptr(ClgResult) together = result_from((double[]){2, 2, 2, 2, 2}, 5);
    const ClgCircumstances moved = {.before.distant = TRUE};

    g_assert_cmpint(clg_interval(apart, together, moved, 1).verdict, ==, CLG_CHANGE_SLOWER);
    set_text(&apart->test, "memory-write");
    set_text(&together->test, "memory-write");
    g_assert_cmpint(clg_interval(apart, together, moved, 1).verdict, ==, CLG_CHANGE_INCONCLUSIVE);
}

static ClgChange judge_crowded(double seconds, gboolean paired)
{
    g_autoptr(ClgRun) before = clg_test_run("device", "1", 1);
    g_autoptr(ClgRun) after = clg_test_run("device", "2", seconds);

    after->crowded = TRUE;
    set_text(&before->paired, paired ? after->id : NULL);
    return clg_interval(result_of(before, 0), result_of(after, 0), clg_circumstances_of(before, after), 4)
        .verdict;
}

static void test_crowd(void)
{
    g_assert_cmpint(judge_crowded(1.33, FALSE), ==, CLG_CHANGE_INCONCLUSIVE);
    g_assert_cmpint(judge_crowded(0.75, FALSE), ==, CLG_CHANGE_FASTER);
    g_assert_cmpint(judge_crowded(1.33, TRUE), ==, CLG_CHANGE_SLOWER);
}

/* The sort of a run during which the host's other guests were at work, in ms. Calm, it takes 3.9. */
static void test_unrest(void)
{
    const double restless[] = {4.47, 4.91, 5.89, 5.55, 5.51, 5.26, 6.96, 4.48,
                               4.34, 4.46, 4.32, 5.73, 5.29, 5.15, 5.14, 5.71};
    g_autoptr(ClgRun) before = clg_test_run("device", "1", 1);
    g_autoptr(ClgRun) after = clg_test_run("device", "2", 1);
    ClgResult *earlier = result_of(before, 0), *later = result_of(after, 0);

    CLG_EACH (ClgResult, result, after->results)
        set_rounds(result, restless, G_N_ELEMENTS(restless));
    set_rounds(earlier, (double[]){3.9, 3.9, 3.9, 3.9, 3.9}, 5);
    g_assert_cmpint(clg_interval(earlier, later, (ClgCircumstances){0}, 4).verdict, ==, CLG_CHANGE_SLOWER);
    g_assert_cmpint(clg_interval(earlier, later, clg_circumstances_of(before, after), 4).verdict, ==,
                    CLG_CHANGE_INCONCLUSIVE);
    set_rounds(earlier, (double[]){2, 2, 2, 2, 2}, 5);
    g_assert_cmpint(clg_interval(earlier, later, clg_circumstances_of(before, after), 4).verdict, ==,
                    CLG_CHANGE_SLOWER);
}

/* The verdict on a sort that is `slowdown` times as slow at the same clock, where the clock sagged under an
 * FFT. */
static ClgChange judge_uneven(double sag, double slowdown, const char *machine)
{
    g_autoptr(ClgRun) before = clg_test_run("device", "1", 1);
    g_autoptr(ClgRun) after = clg_test_run("device", "2", slowdown);

    for (guint i = 0; i < before->results->len; i++)
        result_of(before, i)->pace = result_of(after, i)->pace = 1e-9;
    result_of(after, 1)->pace *= sag;
    set_text(&before->identity.machine, "one");
    set_text(&after->identity.machine, machine);
    return clg_interval(result_of(before, 0), result_of(after, 0), clg_circumstances_of(before, after), 4)
        .verdict;
}

static void test_uneven_clock(void)
{
    g_assert_cmpint(judge_uneven(1.02, 1.15, "one"), ==, CLG_CHANGE_SLOWER);
    g_assert_cmpint(judge_uneven(1.08, 1.15, "one"), ==, CLG_CHANGE_INCONCLUSIVE);
    g_assert_cmpint(judge_uneven(1.08, 1.15, "another"), ==, CLG_CHANGE_SLOWER);
    g_assert_cmpint(judge_uneven(1.08, 0.85, "one"), ==, CLG_CHANGE_FASTER);
    g_assert_cmpint(judge_uneven(1.08, 1, "one"), ==, CLG_CHANGE_UNCHANGED);
    g_assert_cmpint(judge_uneven(2, 1.4, "one"), ==, CLG_CHANGE_SLOWER);
}

static void test_restless_run_says_so(void)
{
    g_autoptr(ClgRun) run = clg_test_run("device", "1", 1);

    g_assert_null(clg_run_describe_doubt(run));
    CLG_EACH (ClgResult, result, run->results)
        set_rounds(result, (double[]){1, 1, 1, 1.3, 1.3, 1.3, 1.3}, 7);
    g_autofree char *doubt = clg_run_describe_doubt(run);
    assert_holds(doubt, "much slower");
    g_assert_true(clg_is_poor_baseline(run, NULL));
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/interval/recorded-noise-is-no-change", test_recorded_groups);
    g_test_add_func("/interval/an-unchanged-driver-rarely-alarms", test_unchanged_driver);
    g_test_add_func("/interval/ten-percent-slower-is-found", test_slower_driver);
    g_test_add_func("/interval/two-rounds-decide-nothing", test_too_few_rounds);
    g_test_add_func("/interval/separate-runs-have-a-floor", test_floor);
    g_test_add_func("/interval/a-pair-has-a-lower-one", test_floor_of_a_pair);
    g_test_add_func("/interval/what-drift-can-cause-is-in-the-interval", test_drift_is_in_the_interval);
    g_test_add_func("/interval/a-known-clock-moves-the-interval", test_clock_moves_the_interval);
    g_test_add_func("/interval/but-hides-no-difference", test_clock_hides_nothing);
    g_test_add_func("/interval/a-lucky-round-does-not-hide-the-truth", test_lucky_round);
    g_test_add_func("/interval/a-drifting-host-is-no-change", test_drift);
    g_test_add_func("/interval/nor-is-a-lucky-spell", test_lucky_spell);
    g_test_add_func("/interval/nor-is-luck-too-rare-for-the-other-run", test_rare_luck);
    g_test_add_func("/interval/but-disturbed-rounds-hide-no-slowdown", test_spared_run);
    g_test_add_func("/interval/scattered-transfers-drift-far", test_exposed_drift);
    g_test_add_func("/interval/steady-ones-do-not", test_steady_memory_keeps_its_edge);
    g_test_add_func("/interval/a-pair-needs-rounds-to-see-through-scatter", test_exposed_pair);
    g_test_add_func("/interval/rounds-that-disagree-alike-show-nothing", test_wide_spread);
    g_test_add_func("/interval/distant-processors-are-not-a-slower-driver", test_distant_processors);
    g_test_add_func("/interval/nor-a-faster-one-in-memory", test_distant_processors_write_faster);
    g_test_add_func("/interval/a-crowd-is-not-a-slower-driver", test_crowd);
    g_test_add_func("/interval/nor-is-a-restless-host", test_unrest);
    g_test_add_func("/interval/nor-one-whose-clock-sags-under-some-tests", test_uneven_clock);
    g_test_add_func("/interval/a-restless-run-says-so", test_restless_run_says_so);
    return g_test_run();
}
