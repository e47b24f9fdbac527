/* Recording and the upgrade notice, on PoCL. */
#include "driver/probe.h"
#include "history/record.h"
#include "history/upgrade.h"
#include "runs.h"

static ClgInventory *live;

static ClgRecording *record(const ClgRun *repeat, gboolean save)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) tests = clg_tests_parse("printf", NULL);
    ClgSuiteOptions options = {.tests = repeat ? NULL : tests, .rounds = 1, .repeat = repeat};
    ClgRecording *recording = clg_recording_run(live->devices, &options, NULL, save, NULL, &error);

    g_assert_no_error(error);
    g_assert_cmpuint(recording->runs->len, ==, 1);
    g_assert_true(clg_result_has_score(result_of(recording->runs->pdata[0], 0)));
    return recording;
}

static ClgUpgrade *check(const ClgInventory *inventory, ClgUpgradeState state, const char *sentence)
{
    g_autoptr(ClgHistory) history = clg_store_load();
    ClgUpgrade *upgrade = clg_upgrade_check(history, inventory, live->devices->pdata[0]);

    assert_holds(upgrade->sentence, sentence);
    g_assert_cmpint(upgrade->state, ==, state);
    return upgrade;
}

static void test_upgrade(void)
{
    empty_store();
    clg_upgrade_free(check(live, CLG_UPGRADE_NO_BASELINE, "no earlier run"));

    g_autoptr(ClgRecording) unsaved = record(NULL, FALSE);
    ClgRun *old = unsaved->runs->pdata[0];
    g_assert_null(old->file);
    set_text(&old->identity.driver_version, "0.9");
    save_all(unsaved->runs);
    g_autoptr(ClgUpgrade) changed = check(live, CLG_UPGRADE_CHANGED, "The driver changed from 0.9 to ");
    g_assert_null(changed->guess);

    g_autoptr(ClgRecording) again = record(changed->before, TRUE);
    assert_holds(again->comparison->sentence, "against 0.9: 1 test is inconclusive.");
    clg_upgrade_free(check(live, CLG_UPGRADE_MEASURED, "both been measured"));
    g_free(clg_store_delete(old, NULL));
    clg_upgrade_free(check(live, CLG_UPGRADE_BASELINE, "as a baseline"));
}

static void test_failed_save(void)
{
    g_autofree char *store = clg_store_get_folder();
    g_autofree char *elsewhere = clg_test_folder();

    empty_store();
    g_assert_true(g_file_set_contents(store, "in the way", -1, NULL));
    g_autoptr(ClgRecording) recording = record(NULL, TRUE);
    ClgRun *run = recording->runs->pdata[0];
    assert_holds(recording->save_error->message, "Not a directory");
    g_assert_null(run->file);

    g_assert_true(clg_recording_save_in(recording, elsewhere, NULL));
    empty_store();
    g_autoptr(GPtrArray) imported = clg_store_import(run->file, NULL, NULL, NULL);
    g_assert_cmpuint(imported->len, ==, 1);
}

/* PoCL once more, passing for another build. */
static ClgInventory *probe_second_build(void)
{
    ClgInventory *inventory = clg_probe(&(ClgProbeOptions){0}, NULL, NULL);
    set_text(&((ClgDriver *)inventory->drivers->pdata[0])->build_id, "0123456789");
    return inventory;
}

static void test_ab(void)
{
    g_autoptr(ClgInventory) other = probe_second_build();
    g_autoptr(ClgInventory) both = clg_inventory_new();
    g_autoptr(GPtrArray) pair = clg_ab_choose(live, other, NULL, NULL);
    g_autoptr(GPtrArray) tests = clg_tests_parse("printf", NULL);
    g_autoptr(GError) error = NULL;

    g_assert_null(clg_ab_choose(live, other, "no such device", &error));
    g_assert_error(error, CLG_ERROR, CLG_ERROR_NO_DEVICE);
    clg_inventory_add_driver(both, live->drivers->pdata[0]);
    clg_inventory_add_driver(both, other->drivers->pdata[0]);
    g_autoptr(GPtrArray) partners = clg_ab_find_partners(both, pair->pdata[0]);
    g_assert_true(partners->len == 1 && partners->pdata[0] == pair->pdata[1]);

    empty_store();
    g_autoptr(ClgRecording) recording =
        clg_recording_run_ab(pair->pdata[0], pair->pdata[1], &(ClgSuiteOptions){.tests = tests, .rounds = 1},
                             NULL, TRUE, NULL, NULL);
    g_autoptr(ClgHistory) history = clg_store_load();
    g_autoptr(GPtrArray) chosen = clg_compare_choose(history, NULL, NULL, NULL, NULL);
    assert_holds(recording->comparison->after_name, "(build 0123456)");
    g_assert_cmpstr(((ClgComparison *)chosen->pdata[0])->sentence, ==, recording->comparison->sentence);

    /* The other build ran last, but has been replaced only once it is gone. */
    clg_upgrade_free(check(both, CLG_UPGRADE_MEASURED, "both been measured"));
    clg_upgrade_free(check(live, CLG_UPGRADE_CHANGED, "changed from"));
}

static void test_rung_is_reused(void)
{
    g_autoptr(GPtrArray) tests = clg_tests_parse("sort", NULL);
    g_autoptr(ClgRecording) earlier = record(NULL, FALSE);
    g_autoptr(ClgRun) small = clg_test_run("", "", 1);
    ClgResult *sort = clg_result_copy(result_of(small, 0));

    sort->rung = 1;
    sort->size = clg_test_find("sort")->ladder[0];
    g_ptr_array_add(((ClgRun *)earlier->runs->pdata[0])->results, sort);
    empty_store();
    save_all(earlier->runs);
    g_autoptr(ClgRecording) later = clg_recording_run(
        live->devices, &(ClgSuiteOptions){.tests = tests, .rounds = 1}, NULL, FALSE, NULL, NULL);
    g_assert_cmpuint(result_of(later->runs->pdata[0], 0)->size, ==, sort->size);
}

static void test_cancelled(void)
{
    g_autoptr(GCancellable) cancellable = g_cancellable_new();

    empty_store();
    g_cancellable_cancel(cancellable);
    g_autoptr(ClgRecording) recording =
        clg_recording_run(live->devices, &(ClgSuiteOptions){0}, NULL, TRUE, cancellable, NULL);
    g_assert_cmpuint(recording->runs->len, ==, 0);
    clg_upgrade_free(check(live, CLG_UPGRADE_NO_BASELINE, "no earlier run"));
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    live = clg_probe(&(ClgProbeOptions){0}, NULL, NULL);
    g_assert_cmpuint(live->devices->len, ==, 1);
    g_test_add_func("/record/an-upgrade-is-noticed-and-compared", test_upgrade);
    g_test_add_func("/record/results-survive-a-failed-save", test_failed_save);
    g_test_add_func("/record/two-drivers-alternate", test_ab);
    g_test_add_func("/record/the-rung-is-reused", test_rung_is_reused);
    g_test_add_func("/record/a-run-cancelled-at-once-is-not-saved", test_cancelled);
    int status = g_test_run();
    clg_inventory_unref(live);
    return status;
}
