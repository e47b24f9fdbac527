/* The writers are this program again, started as "write FOLDER COUNT". */
#include "runs.h"

#include <sys/resource.h>

static ClgRun *large_run(void)
{
    ClgRun *run = clg_test_run("Device", "1.0", 0.004);
    result_of(run, 0)->log = g_strnfill(200000, 'x');
    return run;
}

/* Prints a byte as each save begins, and one after the last. */
static int write_runs(const char *folder, guint64 count)
{
    for (guint64 i = 0; i < count; i++) {
        g_autoptr(ClgRun) run = large_run();
        if (write(STDOUT_FILENO, ".", 1) != 1 || !clg_store_save(run, folder, NULL))
            return 1;
    }
    return write(STDOUT_FILENO, ".", 1) != 1;
}

static GSubprocess *start_writer(const char *count)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = clg_store_get_folder();
    return g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, self, "write", folder, count, NULL);
}

static guint count_whole_runs(void)
{
    g_autoptr(ClgHistory) history = clg_store_load();

    g_assert_cmpuint(history->damaged->len, ==, 0);
    for (guint i = 0; i < history->runs->len; i++) {
        g_autoptr(ClgRun) run = clg_store_load_whole(history->runs->pdata[i], NULL);
        g_assert_cmpuint(strlen(result_of(run, 0)->log), ==, 200000);
    }
    return history->runs->len;
}

static gint64 wait_for_byte(GSubprocess *writer)
{
    char byte;
    g_assert_cmpint(g_input_stream_read(g_subprocess_get_stdout_pipe(writer), &byte, 1, NULL, NULL), ==, 1);
    return g_get_monotonic_time();
}

/* The first save shows how long one takes, and the kill falls at a random moment of the second. */
static void test_kill(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);

    for (int i = 0; i < 60; i++) {
        empty_store();
        g_autoptr(GSubprocess) writer = start_writer("100");
        gint64 start = wait_for_byte(writer), second = wait_for_byte(writer);
        gint64 moment = second + (gint64)(g_rand_double(random) * (double)(second - start));

        while (g_get_monotonic_time() < moment)
            g_thread_yield();
        g_subprocess_force_exit(writer);
        g_assert_true(g_subprocess_wait(writer, NULL, NULL));
        g_assert_cmpuint(count_whole_runs(), >=, 1);
    }
}

static void test_eight_writers(void)
{
    g_autoptr(GPtrArray) writers = g_ptr_array_new_with_free_func(g_object_unref);

    empty_store();
    for (int i = 0; i < 8; i++)
        g_ptr_array_add(writers, start_writer("12"));
    g_assert_cmpuint(count_whole_runs(), <=, 8 * 12);
    for (guint i = 0; i < writers->len; i++)
        g_assert_true(g_subprocess_wait_check(writers->pdata[i], NULL, NULL));
    g_assert_cmpuint(count_whole_runs(), ==, 8 * 12);
}

/* A limit on file size fails a write as a full disk does, and needs no privilege. */
static void test_full_disk(void)
{
    static const rlim_t limits[] = {0, 1, 4096, 199999};
    g_autoptr(ClgRun) first = large_run();
    g_autoptr(ClgRun) second = large_run();
    struct rlimit usual;

    empty_store();
    g_assert_true(clg_store_save(first, NULL, NULL) && clg_store_set_label(first, "kept", NULL));
    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &usual);
    for (gsize i = 0; i < G_N_ELEMENTS(limits); i++) {
        g_autoptr(GError) error = NULL;
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limits[i], usual.rlim_max});
        gboolean saved = clg_store_save(second, NULL, &error);
        gboolean labelled = clg_store_set_label(first, result_of(first, 0)->log, NULL);
        setrlimit(RLIMIT_FSIZE, &usual);

        g_assert_false(saved || labelled || second->file);
        assert_holds(error->message, "could not be written: File too large.");
        g_assert_cmpuint(count_whole_runs(), ==, 1);
    }
    g_autoptr(ClgHistory) history = clg_store_load();
    g_assert_cmpstr(((ClgRun *)history->runs->pdata[0])->label, ==, "kept");
    g_assert_true(clg_store_save(second, NULL, NULL));
}

int main(int argc, char **argv)
{
    if (argc == 4 && g_str_equal(argv[1], "write"))
        return write_runs(argv[2], g_ascii_strtoull(argv[3], NULL, 10));
    clg_test_init(&argc, &argv);
    g_test_add_func("/durability/a-kill-leaves-every-run-whole", test_kill);
    g_test_add_func("/durability/eight-writers-lose-nothing", test_eight_writers);
    g_test_add_func("/durability/a-full-disk-leaves-every-run-whole", test_full_disk);
    return g_test_run();
}
