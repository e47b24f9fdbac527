/* bench, ab, history, compare and import. */
#include "history/store.h"
#include "session.h"

#define SHORT "--test sort --size 4096 --rounds 1"

static char *save_made_up_run(const char *device, const char *version, double seconds)
{
    g_autoptr(ClgRun) run = clg_test_run(device, version, seconds);
    g_autofree char *folder = clg_test_folder();

    g_assert_true(clg_store_save(run, folder, NULL));
    return g_strdup(run->file);
}

static void assert_history(const char *path, const char *expected)
{
    g_autoptr(ClgTestCli) history = clg_test_cli("history --json");
    assert_json(history, path, expected);
}

static void test_bench_saves_what_was_asked_for(void)
{
    clg_test_forget_runs();
    g_autoptr(ClgTestCli) bench = clg_test_cli(
        "LC_ALL=C bench --test sort,fft --size 64 --size 256 --batch 3 --rounds 1 --label größer --json");

    g_assert_cmpint(bench->status, ==, 0);
    assert_holds(bench->err, "This takes about");
    assert_json(bench, "$.runs[0].results[*].status", "ok,ok,ok,ok");
    assert_json(bench, "$.runs[0].results[*].size", "64,256,64,256");
    assert_json(bench, "$.runs[0].results[*].batch", "null,null,3,3");
    g_assert_true(g_file_test(clg_test_get(bench, "$.runs[0].file"), G_FILE_TEST_IS_REGULAR));
    assert_history("$.runs[*].label", "größer");
}

static void test_a_size_out_of_range_is_refused_before_anything_runs(void)
{
    static const char *const refused[] = {"--test fft --size 1000", "--test sort --size 0",
                                          "--test sort --size 999999999999",
                                          "--test fft --batch 999999999999"};

    clg_test_forget_runs();
    for (gsize i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_autoptr(ClgTestCli) bench = clg_test_cli("bench %s --json", refused[i]);
        g_assert_cmpint(bench->status, ==, 2);
        g_assert_null(strstr(bench->err, "This takes"));
    }
    assert_history("$.runs", "[]");
}

static void test_a_run_can_be_kept_out_of_the_history(void)
{
    clg_test_forget_runs();
    g_autofree char *folder = clg_test_folder();
    g_autoptr(ClgTestCli) unsaved = clg_test_cli("bench " SHORT " --no-save --json");
    g_autoptr(ClgTestCli) elsewhere = clg_test_cli("bench " SHORT " --save-in %s --json", folder);

    assert_json(unsaved, "$.runs[0].file", "null");
    g_assert_true(g_str_has_prefix(clg_test_get(elsewhere, "$.runs[0].file"), folder));
    assert_history("$.runs", "[]");
}

static void test_a_run_that_cannot_be_saved_is_shown_and_rescued(void)
{
    clg_test_forget_runs();
    g_autofree char *not_a_folder = clg_test_file("file", "", 0);
    g_autofree char *temporary = clg_test_folder();
    g_autoptr(ClgTestCli) bench =
        clg_test_cli("XDG_DATA_HOME=%s TMPDIR=%s bench " SHORT " --json", not_a_folder, temporary);

    g_assert_cmpint(bench->status, ==, 1);
    assert_json(bench, "$.runs[0].results[0].status", "ok");
    assert_json(bench, "$.runs[0].file", "null");
    assert_holds(bench->err, temporary);

    g_autoptr(ClgTestCli) import = clg_test_cli("import %s", clg_test_get(bench, "$.rescued[0].file"));
    g_assert_cmpint(import->status, ==, 0);
    assert_history("$.runs[*].results[*].size", "4096");
}

static void test_ab_finds_a_driver_that_computes_wrongly(void)
{
    g_autoptr(ClgTestCli) ab = clg_test_cli("CLGAUGE_FAULT=corrupt ab %s %s " SHORT " --no-save --json",
                                            clg_test_pocl(), g_getenv("CLGAUGE_FAULT_DRIVER"));

    g_assert_cmpint(ab->status, ==, 1);
    assert_json(ab, "$.results[*].verdict", "broken");
    assert_json(ab, "$.results[*].speedup", "null");
}

static void test_compare_exits_1_for_a_slower_driver(void)
{
    clg_test_forget_runs();
    g_autofree char *old = save_made_up_run("Example", "1.0", 0.010);
    g_autofree char *new = save_made_up_run("Example", "2.0", 0.020);
    g_autofree char *folder = clg_test_folder();
    g_autoptr(ClgTestCli) nothing = clg_test_cli("compare --json");
    g_autoptr(ClgTestCli) files = clg_test_cli("compare %s %s --json", new, old);
    g_autoptr(ClgTestCli) import = clg_test_cli("import %s %s", old, new);
    g_autoptr(ClgTestCli) newest = clg_test_cli("compare --json");
    g_autoptr(ClgTestCli) versions = clg_test_cli("compare 1.0 2.0 --device exam");
    g_autoptr(ClgTestCli) export = clg_test_cli("export --compare --output %s/chart.svg", folder);

    g_assert_cmpint(nothing->status, ==, 2);
    g_assert_cmpint(files->status, ==, 0);
    assert_json(files, "$.results[0].verdict", "faster");
    g_assert_cmpint(import->status, ==, 0);
    g_assert_cmpint(newest->status, ==, 1);
    assert_json(newest, "$.results[0].verdict", "slower");
    g_assert_cmpint(versions->status, ==, 1);
    assert_holds(versions->out, "2.0 against 1.0");
    g_assert_cmpint(export->status, ==, 0);
}

static void test_import_goes_on_past_a_bad_file_and_adds_a_run_once(void)
{
    clg_test_forget_runs();
    g_autofree char *good = save_made_up_run("Example", "1.0", 0.01);
    g_autofree char *bad = clg_test_file("bad.clgauge", "nonsense", -1);
    g_autoptr(ClgTestCli) import = clg_test_cli("import %s %s %s", bad, good, good);

    g_assert_cmpint(import->status, ==, 2);
    assert_holds(import->err, "bad.clgauge");
    assert_holds(import->out, "1 run was added");
    assert_history("$.runs[*].driver_version", "1.0");
}

static void test_a_run_is_labelled_deleted_and_brought_back(void)
{
    clg_test_forget_runs();
    g_autofree char *file = save_made_up_run("Example", "1.0", 0.01);
    g_autoptr(ClgTestCli) import = clg_test_cli("import %s --json", file);
    g_autofree char *id = g_strndup(clg_test_get(import, "$.runs[0].id"), 8);
    g_autoptr(ClgTestCli) label = clg_test_cli("history --label 'cold boot' %s --json", id);
    g_autoptr(ClgTestCli) filtered = clg_test_cli("history --filter warm --json");
    g_autoptr(ClgTestCli) delete = clg_test_cli("history --delete %s --json", id);
    g_autoptr(ClgTestCli) back = clg_test_cli("import %s", clg_test_get(delete, "$.deleted.file"));

    assert_json(label, "$.runs[*].label", "cold boot");
    assert_json(filtered, "$.runs", "[]");
    assert_json(delete, "$.runs", "[]");
    g_assert_cmpint(back->status, ==, 0);
    assert_history("$.runs[*].driver_version", "1.0");
}

static void test_the_user_corrects_which_device_made_a_run(void)
{
    clg_test_forget_runs();
    g_autofree char *old = save_made_up_run("Alpha", "1.0", 0.01);
    g_autofree char *new = save_made_up_run("Omega", "2.0", 0.01);
    g_autoptr(ClgTestCli) import = clg_test_cli("import %s %s --json", old, new);
    g_auto(GStrv) ids = g_strsplit(clg_test_get(import, "$.runs[*].id"), ",", 2);
    g_autoptr(ClgTestCli) merge = clg_test_cli("history --merge %s %s --device Omega --json", ids[1], ids[0]);
    g_autoptr(ClgTestCli) split = clg_test_cli("history --split %s --device Omega --json", ids[1]);

    assert_json(merge, "$.runs[*].device", "Alpha,Omega");
    assert_json(split, "$.runs[*].device", "Omega");
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/runs/bench-saves-what-was-asked-for", test_bench_saves_what_was_asked_for);
    g_test_add_func("/runs/a-size-out-of-range-is-refused-before-anything-runs",
                    test_a_size_out_of_range_is_refused_before_anything_runs);
    g_test_add_func("/runs/a-run-can-be-kept-out-of-the-history", test_a_run_can_be_kept_out_of_the_history);
    g_test_add_func("/runs/a-run-that-cannot-be-saved-is-shown-and-rescued",
                    test_a_run_that_cannot_be_saved_is_shown_and_rescued);
    g_test_add_func("/runs/ab-finds-a-driver-that-computes-wrongly",
                    test_ab_finds_a_driver_that_computes_wrongly);
    g_test_add_func("/runs/compare-exits-1-for-a-slower-driver", test_compare_exits_1_for_a_slower_driver);
    g_test_add_func("/runs/import-goes-on-past-a-bad-file-and-adds-a-run-once",
                    test_import_goes_on_past_a_bad_file_and_adds_a_run_once);
    g_test_add_func("/runs/a-run-is-labelled-deleted-and-brought-back",
                    test_a_run_is_labelled_deleted_and_brought_back);
    g_test_add_func("/runs/the-user-corrects-which-device-made-a-run",
                    test_the_user_corrects_which_device_made_a_run);
    return g_test_run();
}
