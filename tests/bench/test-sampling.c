/* Which executions count, on made-up times. */
#include "support.h"
#include "worker/bench/sampling.h"

typedef struct Device Device;
struct Device {
    double (*time_of)(Device *device);
    double seconds; /* when nothing disturbs it */
    double spent;
    guint executions, fails_at, kept_at;
    GRand *random;
    gboolean disturbed;
};

static gboolean execute(gpointer data, double *seconds, GError **error)
{
    Device *device = data;

    device->spent += *seconds = device->time_of(device);
    return ++device->executions != device->fails_at;
}

static void note_kept(gpointer data)
{
    ((Device *)data)->kept_at = ((Device *)data)->executions;
}

static double search(Device *device)
{
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));

    g_assert_true(clg_sample_fastest_stretch(&(ClgSampler){execute, note_kept, device}, samples, NULL));
    g_assert_cmpuint(samples->len, >=, 3);
    return clg_median(&g_array_index(samples, double, 0), samples->len);
}

static double steady(Device *device)
{
    return device->seconds;
}

/* Slow two thirds of the time, in spells of some twenty executions. */
static double bursty(Device *device)
{
    if (g_rand_int_range(device->random, 0, device->disturbed ? 20 : 10) == 0)
        device->disturbed = !device->disturbed;
    return device->seconds * (device->disturbed ? g_rand_double_range(device->random, 1.1, 1.6) : 1);
}

static double with_flukes(Device *device)
{
    return device->seconds * (device->executions % 7 == 0 ? 0.5 : 1);
}

static double settling(Device *device)
{
    return device->seconds * (device->executions < 30 ? 1.1 : 1);
}

static void test_bursts_are_missed(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint exact = 0;

    for (int i = 0; i < 200; i++) {
        Device device = {bursty, g_rand_double_range(random, 2e-4, 6e-4), .random = random,
                         .disturbed = TRUE};
        exact += search(&device) == device.seconds;
    }
    g_assert_cmpuint(exact, >=, 180);
}

static void test_flukes_do_not_count(void)
{
    g_assert_cmpfloat(search(&(Device){with_flukes, 1e-5}), ==, 1e-5);
    g_assert_cmpfloat(search(&(Device){with_flukes, 4e-3}), ==, 4e-3);
}

static void test_cache_settles(void)
{
    Device device = {settling, 3e-3};

    g_assert_cmpfloat(search(&device), ==, 3e-3);
    g_assert_cmpuint(device.kept_at, ==, 33);
}

static void test_time_is_bounded(void)
{
    const double times[] = {1e-6, 1e-3, 1e-2, 1};

    for (gsize i = 0; i < G_N_ELEMENTS(times); i++) {
        Device device = {steady, times[i]};
        search(&device);
        g_assert_cmpfloat(device.spent, <=, 0.16 + 3 * device.seconds);
    }
}

static void test_failure_ends_it(void)
{
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(double));
    Device device = {steady, 1e-3, .fails_at = 8};

    g_assert_false(clg_sample_fastest_stretch(&(ClgSampler){execute, NULL, &device}, samples, NULL));
    g_assert_cmpuint(device.executions, ==, 8);
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/sampling/bursts-of-other-work-are-missed", test_bursts_are_missed);
    g_test_add_func("/sampling/a-lone-fast-execution-does-not-count", test_flukes_do_not_count);
    g_test_add_func("/sampling/a-cache-has-time-to-settle", test_cache_settles);
    g_test_add_func("/sampling/the-search-is-bounded", test_time_is_bounded);
    g_test_add_func("/sampling/a-failure-ends-the-search", test_failure_ends_it);
    return g_test_run();
}
