#include "running.h"

#include "driver/probe.h"

ClgRun *run_tests(const char *driver, const char *tests, guint64 size, ClgSuiteOptions options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ClgInventory) inventory = clg_probe(&(ClgProbeOptions){.driver = driver}, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GPtrArray) devices = clg_inventory_select(inventory, "1", &error);
    g_assert_no_error(error);
    g_autoptr(GPtrArray) chosen = clg_tests_parse(tests, NULL);
    g_autoptr(GArray) sizes = options.sizes = g_array_new(FALSE, FALSE, sizeof size);

    if (size)
        g_array_append_val(sizes, size);
    options.tests = chosen;
    options.rounds = options.rounds == UNTIL_CONFIRMED ? 0 : MAX(options.rounds, 1);
    g_autoptr(GPtrArray) runs = clg_suite_run(devices, &options, NULL, &error);
    g_assert_no_error(error);
    return clg_run_ref(runs->pdata[0]);
}

ClgResult *first_result(const ClgRun *run)
{
    g_assert_cmpuint(run->results->len, >, 0);
    return run->results->pdata[0];
}

void assert_passed(const ClgRun *run)
{
    guint scored = 0;

    for (guint i = 0; i < run->results->len; i++) {
        const ClgResult *result = run->results->pdata[i];
        g_autofree char *name = clg_result_format_name(result);

        g_test_message("%s: %s", name, result->plan ? result->plan : "");
        if (clg_result_is_problem(result))
            g_error("%s: %s\n%s", name, result->message, result->log ? result->log : "");
        scored += clg_result_has_score(result);
    }
    g_assert_cmpuint(scored, >, 0);
}
