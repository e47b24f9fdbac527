#include "driver/calm.h"
#include "driver/stopping.h"
#include "support.h"

/* A made-up machine: each round takes `round_seconds`, and the test's time in it comes from `time_in`. */
typedef struct {
    double (*time_in)(guint round);
    double round_seconds;
    const char *test; /* NULL for the sort */
    ClgStanding standing;
    gboolean crowded;
    gboolean usually_calm;
    guint throttled_rounds;
} Machine;

static const ClgStanding cpu = {.sides = 1, .on_processor = TRUE}, gpu = {.sides = 1};

static double steady(guint round)
{
    return 1;
}

/* Calm, but the fastest round is never confirmed. */
static double lucky_once(guint round)
{
    return round ? 1.05 : 1;
}

/* Confirmed at once, but from then on far behind. */
static double restless(guint round)
{
    return round < 3 ? 1 : 1.3;
}

static double restless_for_a_while(guint round)
{
    return round < 30 ? restless(round) : 1;
}

static guint count_rounds(Machine machine)
{
    g_autoptr(ClgResult) result = clg_result_new(machine.test ? machine.test : "sort");
    g_autoptr(GArray) climates = g_array_new(FALSE, FALSE, sizeof(ClgClimate));
    const ClgJob job = {result, .usual_pace = 1, .usually_calm = machine.usually_calm, .climates = climates};
    ClgStanding *standing = &machine.standing;

    standing->first_round = machine.round_seconds;
    for (; clg_stopping_wants_round(standing, &job, machine.crowded); standing->round++) {
        g_assert_cmpuint(standing->round, <, 1000);
        clg_result_add_round(result, &(double){machine.time_in(standing->round)}, 1);
        clg_calm_note_round(result, climates,
                            (ClgClimate){.pace = standing->round < machine.throttled_rounds ? 1.1 : 1});
        result->pace = clg_calm_pace_reached(climates, CLG_AGREEING_ROUNDS);
        standing->elapsed += machine.round_seconds;
    }
    return standing->round;
}

static void test_steady(void)
{
    g_assert_cmpuint(count_rounds((Machine){steady, 1, .standing = gpu}), ==, 7);
    g_assert_cmpuint(count_rounds((Machine){steady, 1, .standing = cpu}), ==, 9);
    g_assert_cmpuint(count_rounds((Machine){steady, 0.125, .standing = cpu}), ==, 20);
    g_assert_cmpuint(count_rounds((Machine){steady, 30, "fp32", cpu}), ==, CLG_MIN_ROUNDS);
}

static void test_counted_rounds(void)
{
    ClgStanding counted = cpu;

    counted.counted_rounds = 12;
    g_assert_cmpuint(count_rounds((Machine){restless, 1, .standing = counted}), ==, 12);
    g_assert_cmpuint(count_rounds((Machine){steady, 30, .standing = counted}), ==, 12);
}

static void test_unconfirmed(void)
{
    g_assert_cmpuint(count_rounds((Machine){lucky_once, 0.5, .standing = gpu}), ==, 15);
    g_assert_cmpuint(count_rounds((Machine){lucky_once, 0.25, .standing = cpu}), ==, 40);
    g_assert_cmpuint(count_rounds((Machine){lucky_once, 1, .standing = cpu}), ==, 18);
    g_assert_cmpuint(count_rounds((Machine){lucky_once, 2, .standing = cpu}), ==, 15);
    g_assert_cmpuint(count_rounds((Machine){lucky_once, 2, "fp32", cpu}), ==, 9);
}

static void test_slow_clock(void)
{
    g_assert_cmpuint(count_rounds((Machine){steady, 1, .standing = cpu, .throttled_rounds = 10}), ==, 13);
    g_assert_cmpuint(count_rounds((Machine){steady, 1, .standing = cpu, .throttled_rounds = 99}), ==, 18);
}

static void test_unrest(void)
{
    const ClgStanding pair = {.sides = 2, .on_processor = TRUE};

    g_assert_cmpuint(count_rounds((Machine){restless, 1, .standing = cpu}), ==, 18);
    g_assert_cmpuint(count_rounds((Machine){restless, 1, .standing = cpu, .usually_calm = TRUE}), ==, 60);
    g_assert_cmpuint(count_rounds((Machine){restless_for_a_while, 1, .standing = cpu, .usually_calm = TRUE}),
                     ==, 35);
    g_assert_cmpuint(count_rounds((Machine){restless, 1, .standing = gpu, .usually_calm = TRUE}), ==, 7);
    g_assert_cmpuint(count_rounds((Machine){restless, 1, .standing = pair, .usually_calm = TRUE}), ==, 9);
}

static void test_crowd(void)
{
    g_assert_cmpuint(count_rounds((Machine){steady, 1, .standing = cpu, .crowded = TRUE}), ==, 18);
    g_assert_cmpuint(
        count_rounds((Machine){restless, 1, .standing = cpu, .crowded = TRUE, .usually_calm = TRUE}), ==, 18);
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/stopping/a-steady-test-stays-for-the-least-time", test_steady);
    g_test_add_func("/stopping/counted-rounds-are-all-there-is", test_counted_rounds);
    g_test_add_func("/stopping/an-unconfirmed-figure-goes-on-to-its-limit", test_unconfirmed);
    g_test_add_func("/stopping/a-slow-clock-is-waited-out", test_slow_clock);
    g_test_add_func("/stopping/so-is-a-restless-spell", test_unrest);
    g_test_add_func("/stopping/a-crowd-only-briefly", test_crowd);
    return g_test_run();
}
