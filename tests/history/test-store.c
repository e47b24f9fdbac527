#include "history/search.h"
#include "model/file/file.h"
#include "model/file/write.h"
#include "runs.h"

#include <glib/gstdio.h>

static GPtrArray *store_two(void)
{
    GPtrArray *runs = clg_run_array_new();

    empty_store();
    add_run(runs, "Device", "1.0", 0.004);
    add_run(runs, "Device", "2.0", 0.003);
    save_all(runs);
    return runs;
}

static guint count_runs(const char *filter)
{
    g_autoptr(ClgHistory) history = clg_store_load();
    g_autoptr(ClgHistory) filtered = clg_history_filter(history, filter);
    return filtered->runs->len;
}

static char *read_text(const char *path)
{
    char *text = NULL;
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static void test_missing_folder(void)
{
    empty_store();
    g_autoptr(ClgHistory) history = clg_store_load();
    g_assert_cmpuint(history->runs->len + history->damaged->len, ==, 0);
}

static void test_labels(void)
{
    g_autoptr(GPtrArray) runs = store_two();
    ClgRun *run = runs->pdata[0];
    g_autofree char *before = read_text(run->file);

    g_assert_true(clg_store_set_label(run, "Überholt\n[x]", NULL));
    g_autofree char *after = read_text(run->file);
    g_autoptr(ClgHistory) history = clg_store_load();
    g_autoptr(ClgRun) whole = clg_store_load_whole(history->runs->pdata[0], NULL);
    g_assert_cmpstr(before, ==, after);
    g_assert_cmpstr(whole->label, ==, "Überholt\n[x]");
    g_assert_nonnull(clg_run_get_device(whole));
    g_assert_cmpuint(count_runs("FFT überholt"), ==, 1);
    g_assert_cmpuint(count_runs("2.0 überholt"), ==, 0);
    g_autofree char *folder = clg_store_get_folder();
    g_autofree char *note = g_strdup_printf("%s/%s.label", folder, run->id);
    g_assert_true(g_file_set_contents(note, "\uFEFF[label]\rtext=überholt, mailed \r\n", -1, NULL));
    g_assert_cmpuint(count_runs("mailed"), ==, 1);
    g_assert_true(clg_store_set_label(run, NULL, NULL));
    g_assert_cmpuint(count_runs("überholt"), ==, 0);
}

static void test_reload(void)
{
    g_autoptr(GPtrArray) runs = store_two();
    g_autoptr(ClgHistory) earlier = clg_store_load();

    g_assert_true(clg_store_set_label(runs->pdata[0], "new", NULL));
    g_assert_true(clg_store_save(add_run(runs, "Device", "3.0", 1), NULL, NULL));
    g_autoptr(ClgHistory) later = clg_store_reload(earlier);
    g_assert_cmpuint(later->runs->len, ==, 3);
    g_assert_true(later->runs->pdata[1] == earlier->runs->pdata[1]);
    g_assert_cmpstr(((ClgRun *)later->runs->pdata[0])->label, ==, "new");
    g_assert_null(((ClgRun *)earlier->runs->pdata[0])->label);

    g_free(clg_store_delete(runs->pdata[1], NULL));
    g_autoptr(ClgHistory) last = clg_store_reload(later);
    g_assert_cmpuint(last->runs->len, ==, 2);
}

static void test_find_run(void)
{
    g_autoptr(GPtrArray) runs = store_two();
    g_autoptr(ClgHistory) history = clg_store_load();
    g_autoptr(GError) error = NULL;
    ClgRun *run = runs->pdata[1];
    g_autofree char *start = g_strndup(run->id, 8);

    g_assert_true(clg_history_find_run(history, run->file, NULL) == history->runs->pdata[1]);
    g_assert_true(clg_history_find_run(history, start, NULL) == history->runs->pdata[1]);
    g_assert_null(clg_history_find_run(history, "", &error));
    g_assert_error(error, CLG_ERROR, CLG_ERROR_USAGE);
}

static void test_delete(void)
{
    g_autoptr(GPtrArray) runs = store_two();
    ClgRun *run = runs->pdata[0];

    g_assert_true(clg_store_set_label(run, "precious", NULL));
    g_free(clg_store_delete(run, NULL));
    g_assert_cmpuint(count_runs(""), ==, 1);
    g_assert_true(clg_store_undo_delete(run, NULL));
    g_assert_cmpuint(count_runs("precious"), ==, 1);

    g_autofree char *deleted = clg_store_delete(run, NULL);
    g_ptr_array_unref(clg_store_import(deleted, NULL, NULL, NULL));
    g_assert_cmpuint(count_runs("precious"), ==, 1);
}

static void test_damaged_files(void)
{
    g_autoptr(GPtrArray) runs = store_two();
    ClgRun *run = runs->pdata[0];
    g_autofree char *cut = read_text(run->file);
    g_autofree char *pipe = g_strconcat(run->file, ".pipe.clgauge", NULL);
    g_autofree char *label = g_strconcat(run->file, ".z.label", NULL);

    cut[strlen(cut) / 2] = '\0';
    g_assert_true(g_file_set_contents(run->file, cut, -1, NULL));
    g_assert_true(g_file_set_contents(label, "?", -1, NULL));
    g_assert_no_errno(mkfifo(pipe, 0600));
    g_autoptr(ClgHistory) history = clg_store_load();
    ClgDamagedFile *damaged = history->damaged->pdata[0];
    g_assert_cmpuint(history->runs->len, ==, 1);
    g_assert_cmpuint(history->damaged->len, ==, 3);
    g_assert_cmpstr(damaged->file, ==, run->file);
    assert_holds(damaged->message, "cut off");

    g_assert_true(clg_store_save(run, NULL, NULL));
    g_autofree char *untouched = read_text(damaged->file);
    g_assert_cmpstr(untouched, ==, cut);
    g_assert_cmpuint(count_runs(""), ==, 2);
}

static guint import(const char *path, const ClgHistory *known)
{
    guint added = G_MAXUINT;
    g_autoptr(GPtrArray) runs = clg_store_import(path, known, &added, NULL);

    g_assert_true(g_file_test(((ClgRun *)runs->pdata[0])->file, G_FILE_TEST_EXISTS));
    return added;
}

static void test_import(void)
{
    g_autoptr(GPtrArray) runs = store_two();
    g_autoptr(ClgHistory) known = clg_store_load();
    g_autofree char *folder = clg_test_folder();
    g_autofree char *snapshot = g_build_filename(folder, "snapshot", NULL);
    ClgRun *foreign = add_run(runs, "Other", "1.0", 0.004);
    g_autoptr(ClgMachine) machine = clg_machine_new(CLG_ORIGIN_LIVE, "", foreign->inventory, NULL);

    g_assert_true(clg_store_save(foreign, folder, NULL));
    g_assert_cmpuint(import(foreign->file, known), ==, 1);
    g_assert_cmpuint(import(foreign->file, known), ==, 0);
    add_run(runs, "Other", "2.0", 0.004);
    g_ptr_array_extend_and_steal(machine->runs, g_steal_pointer(&runs));
    g_autoptr(GBytes) bytes = clg_snapshot_to_bytes(machine);
    g_assert_true(clg_file_write(snapshot, bytes, NULL));
    g_assert_cmpuint(import(snapshot, known), ==, 1);
    g_assert_cmpuint(count_runs(""), ==, 4);
}

static void test_copies_count_once(void)
{
    g_autoptr(GPtrArray) runs = store_two();
    ClgRun *run = runs->pdata[0];
    g_autofree char *copy = g_strconcat(run->file, " (copy).clgauge", NULL);

    g_assert_no_errno(link(run->file, copy));
    g_assert_cmpuint(count_runs(""), ==, 2);
}

static void test_write_follows_links(void)
{
    g_autofree char *folder = clg_test_folder();
    g_autofree char *target = g_build_filename(folder, "target", NULL);
    g_autofree char *alias = g_build_filename(folder, "alias", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static("new", 3);
    g_autoptr(GError) error = NULL;

    g_assert_true(g_file_set_contents(target, "much older", -1, NULL));
    g_assert_no_errno(symlink(target, alias));
    g_assert_true(clg_file_write(alias, bytes, NULL));
    g_autofree char *text = read_text(target);
    g_assert_cmpstr(text, ==, "new");
    g_assert_false(clg_file_write(folder, bytes, &error));
    assert_holds(error->message, "Is a directory");
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/store/a-missing-folder-is-empty", test_missing_folder);
    g_test_add_func("/store/a-label-lies-beside-its-run", test_labels);
    g_test_add_func("/store/a-run-is-found-by-file-or-id", test_find_run);
    g_test_add_func("/store/deleting-can-be-undone", test_delete);
    g_test_add_func("/store/damaged-files-are-named-and-left", test_damaged_files);
    g_test_add_func("/store/a-run-is-imported-once", test_import);
    g_test_add_func("/store/copies-count-once", test_copies_count_once);
    g_test_add_func("/store/writing-follows-links", test_write_follows_links);
    g_test_add_func("/store/a-reload-shares-what-has-not-changed", test_reload);
    return g_test_run();
}
