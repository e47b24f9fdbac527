/* Oclgrind, a simulated device, finds no race and no overrun in any kernel. */
#include "running.h"

static const char library[] = "/usr/lib/oclgrind/liboclgrind-rt-icd.so";

/* A second worker would empty the log, so each test has its own. */
static void check(const char *test, guint64 size, guint64 batch, ClgShape shape, guint limit)
{
    g_autofree char *folder = clg_test_folder();
    g_autofree char *path = g_build_filename(folder, "log", NULL);
    g_autofree char *log = NULL;
    g_autoptr(ClgRun) earlier = clg_run_new();
    g_autoptr(GPtrArray) history = g_ptr_array_new();
    ClgResult *lowest = clg_result_new(test);

    lowest->rung = 1;
    clg_result_add_round(lowest, (double[]){1}, 1);
    g_ptr_array_add(earlier->results, lowest);
    g_ptr_array_add(history, earlier);
    g_setenv("OCLGRIND_LOG", path, TRUE);
    g_autoptr(ClgRun) run = run_tests(
        library, test, size,
        (ClgSuiteOptions){
            .batch = batch, .shape = shape, .max_work_group = limit, .timeout = 600, .earlier = history});

    if (first_result(run)->status != CLG_STATUS_UNSUPPORTED)
        assert_passed(run);
    g_assert_true(g_file_get_contents(path, &log, NULL, NULL));
    g_assert_cmpstr(log, ==, "");
}

static void test_sort(gconstpointer shape)
{
    check("sort", 100, 0, GPOINTER_TO_INT(shape), 0);
    check("sort", 5003, 0, GPOINTER_TO_INT(shape), 12);
}

static void test_fft(gconstpointer shape)
{
    check("fft", 16, 3, GPOINTER_TO_INT(shape), 0);
    check("fft", 512, 3, GPOINTER_TO_INT(shape), 12);
    check("fft", 4096, 1, GPOINTER_TO_INT(shape), 0); /* in a doubled tile */
    check("fft", 8192, 1, GPOINTER_TO_INT(shape), 128);
}

static void test_the_rest(gconstpointer shape)
{
    for (guint i = 0; i < clg_n_tests; i++)
        if (clg_tests[i].set != CLG_SET_NAMED && clg_tests[i].size_kind != CLG_SIZE_KEYS &&
            clg_tests[i].size_kind != CLG_SIZE_LENGTH)
            check(clg_tests[i].name, 0, 0, GPOINTER_TO_INT(shape), 16);
}

int main(int argc, char **argv)
{
    g_setenv("OCLGRIND_DATA_RACES", "1", TRUE);
    clg_test_init(&argc, &argv);
    for (int shape = CLG_SHAPE_GPU; shape <= CLG_SHAPE_CPU; shape++) {
        g_autofree char *sort = g_strdup_printf("/oclgrind/%s/sort", clg_shapes[shape].word);
        g_autofree char *fft = g_strdup_printf("/oclgrind/%s/fft", clg_shapes[shape].word);
        g_autofree char *rest = g_strdup_printf("/oclgrind/%s/the-rest", clg_shapes[shape].word);
        g_test_add_data_func(sort, GINT_TO_POINTER(shape), test_sort);
        g_test_add_data_func(fft, GINT_TO_POINTER(shape), test_fft);
        g_test_add_data_func(rest, GINT_TO_POINTER(shape), test_the_rest);
    }
    return g_test_run();
}
