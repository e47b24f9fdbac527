/* The Benchmarks page in the real window, on PoCL and on the test driver. */
#include "gui/pages/benchmarks-page.h"
#include "history/store.h"
#include "page-support.h"

/* Registers PoCL, the test driver with these faults, or both. */
static GtkWidget *open_with(gboolean pocl, const char *faults)
{
    g_autofree char *vendors = clg_test_folder();
    g_autofree char *first = g_build_filename(vendors, "a.icd", NULL);
    g_autofree char *second = g_build_filename(vendors, "b.icd", NULL);

    if (pocl)
        g_assert_true(g_file_set_contents(first, clg_test_pocl(), -1, NULL));
    if (faults)
        g_assert_true(g_file_set_contents(second, g_getenv("CLGAUGE_FAULT_DRIVER"), -1, NULL));
    g_setenv("OCL_ICD_VENDORS", vendors, TRUE);
    g_setenv("CLGAUGE_FAULT", faults ? faults : "", TRUE);
    return clg_page_open("benchmarks");
}

static void finish(GtkWidget *window)
{
    CLG_GUI_WAIT(!clg_state_is_busy(clg_gui_state(window)));
    clg_gui_settle();
}

static void click_and_finish(GtkWidget *window, const char *button)
{
    clg_gui_click(window, button);
    finish(window);
}

static void tick_only_printf(GtkWidget *window)
{
    clg_gui_click(window, "Bitonic sort");
    clg_gui_click(window, "FFT");
}

static ClgBenchmarksPage *page_of(GtkWidget *window)
{
    return CLG_BENCHMARKS_PAGE(gtk_stack_get_child_by_name(clg_gui_find(window, "pages"), "benchmarks"));
}

static GPtrArray *stored_runs(GtkWidget *window)
{
    return clg_state_get_history(clg_gui_state(window))->runs;
}

static void test_no_device_says_what_to_do(void)
{
    GtkWidget *window = open_with(FALSE, NULL);

    g_assert_true(clg_gui_shows(window, "The Overview says why"));
    clg_page_check(window, "benchmarks-no-device");
    clg_gui_close(window);
}

static void test_sets_tick_their_tests_and_bad_choices_are_refused(void)
{
    clg_page_forget_history();
    GtkWidget *window = open_with(TRUE, NULL);

    g_assert_true(clg_gui_shows(window, "3 ticked"));
    clg_page_check(window, "benchmarks-ready");
    gtk_button_clicked(clg_gui_find(window, "full_set"));
    g_assert_true(clg_gui_shows(window, "20 ticked"));
    gtk_button_clicked(clg_gui_find(window, "quick_set"));

    clg_page_type(window, "option_size", "12 keys");
    click_and_finish(window, "Run Tests");
    g_assert_true(clg_gui_shows(window, "must be a whole number"));
    clg_page_type(window, "option_size", "1000");
    click_and_finish(window, "Run Tests");
    g_assert_true(clg_gui_shows(clg_gui_find(window, "notice_bar"), "power of two"));

    tick_only_printf(window);
    g_assert_false(gtk_toggle_button_get_active(clg_gui_find(window, "quick_set")));
    clg_gui_click(window, "Hello-world printf");
    click_and_finish(window, "Run Tests");
    g_assert_true(clg_gui_shows(window, "Tick at least one test to run"));
    g_assert_cmpuint(stored_runs(window)->len, ==, 0);
    clg_gui_close(window);
}

static void test_options_reach_the_run_and_results_survive_a_restart(void)
{
    clg_page_forget_history();
    GtkWidget *window = open_with(TRUE, NULL);

    clg_gui_click(window, "FFT");
    clg_page_type(window, "option_size", "1000");
    clg_page_type(window, "option_limit", "12");
    clg_page_type(window, "option_label", "first try");
    gtk_combo_box_set_active_id(clg_gui_find(window, "option_shape"), "gpu");
    click_and_finish(window, "Run Tests");
    clg_gui_close(window);

    window = open_with(TRUE, NULL);
    g_assert_cmpuint(stored_runs(window)->len, ==, 1);
    g_assert_true(clg_gui_shows(window, "Bitonic sort, 1000 keys"));
    g_assert_true(clg_gui_shows(window, "Mkeys/s"));
    g_assert_true(clg_gui_shows(window, "first try"));
    g_assert_true(clg_gui_shows(clg_gui_find(window, "result_plan"), "gpu"));
    g_assert_true(clg_gui_shows(window, "What the Kernel Printed"));
    clg_page_check(window, "benchmarks-results");
    clg_gui_activate(window, "page::history");
    clg_gui_settle();
    clg_gui_click(window, "Show as a table");
    g_assert_true(clg_gui_shows(clg_gui_find(window, "chart_table"), "Mkeys/s"));
    clg_gui_close(window);
}

static void test_cancel_keeps_what_had_arrived(void)
{
    clg_page_forget_history();
    GtkWidget *window = open_with(TRUE, NULL);

    clg_gui_click(window, "Run Tests");
    CLG_GUI_WAIT(clg_gui_shows(window, "Mkeys/s"));
    g_assert_true(gtk_widget_get_mapped(clg_gui_find(window, "progress_bar")));
    clg_gui_picture(window, "benchmarks-running");
    click_and_finish(window, "Cancel");
    g_assert_true(clg_gui_shows(window, "Mkeys/s"));
    g_assert_true(clg_gui_shows(window, "Cancelled before the end"));
    g_assert_true(gtk_widget_get_mapped(clg_gui_find(window, "run_doubt")));
    clg_page_check(window, "benchmarks-cancelled");
    clg_gui_close(window);
}

static void check_fault(const char *fault, const char *title, const char *text)
{
    clg_page_forget_history();
    GtkWidget *window = open_with(FALSE, fault);

    tick_only_printf(window);
    click_and_finish(window, "Run Tests");
    clg_page_check(window, fault);
    g_assert_true(clg_gui_shows(page_of(window), title));
    g_assert_true(clg_gui_shows(page_of(window), text));
    g_assert_false(clg_gui_shows(clg_gui_find(window, "result_value"), " ms"));
    clg_gui_close(window);
}

static void test_failures_show_their_evidence_and_no_score(void)
{
    check_fault("misprint", "Expected and Actual", "wrong");
    check_fault("refuse-build", "Build Log", "refuses to build <this> & that");
    check_fault("crash=launch", "crashed", "SIGSEGV");
}

static void test_unsaved_results_are_shown_and_saved_elsewhere(void)
{
    g_autofree char *blocked = clg_store_get_folder();
    g_autofree char *elsewhere = clg_test_folder();

    clg_page_forget_history();
    g_assert_true(g_file_set_contents(blocked, "a file in the folder's place", -1, NULL));
    GtkWidget *window = open_with(TRUE, NULL);
    tick_only_printf(window);
    click_and_finish(window, "Run Tests");
    g_assert_true(clg_gui_shows(window, "were not saved"));
    g_assert_true(clg_gui_shows(clg_gui_find(window, "result_value"), " ms"));
    clg_page_check(window, "benchmarks-unsaved");

    clg_page_click_and_choose(window, "Save Elsewhere…", elsewhere);
    g_autoptr(GDir) folder = g_dir_open(elsewhere, 0, NULL);
    g_assert_true(g_str_has_suffix(g_dir_read_name(folder), ".clgauge"));
    g_assert_false(clg_gui_shows(window, "were not saved"));
    clg_gui_close(window);
}

static void test_two_drivers_are_offered_in_alternation(void)
{
    clg_page_forget_history();
    GtkWidget *window = open_with(TRUE, "version=99,misprint");

    tick_only_printf(window);
    clg_page_check(window, "benchmarks-ab");
    click_and_finish(window, "Compare Drivers");
    g_assert_true(clg_gui_shows(clg_gui_find(window, "comparison_sentence"), "broken"));
    g_assert_cmpuint(stored_runs(window)->len, ==, 2);
    g_assert_nonnull(((ClgRun *)stored_runs(window)->pdata[0])->paired);
    clg_gui_close(window);
}

static void test_a_repeated_run_ends_in_a_verdict(void)
{
    clg_page_forget_history();
    GtkWidget *window = open_with(FALSE, "version=1,misprint");

    tick_only_printf(window);
    click_and_finish(window, "Run Tests");
    clg_gui_close(window);

    window = open_with(FALSE, "version=2");
    clg_state_request_run(clg_gui_state(window), stored_runs(window)->pdata[0]);
    finish(window);
    g_assert_true(clg_gui_shows(clg_gui_find(window, "comparison_sentence"), "fixed"));
    g_assert_cmpuint(((ClgRun *)stored_runs(window)->pdata[1])->results->len, ==, 1);
    clg_gui_close(window);
}

static char *write_kernel(const char *source)
{
    g_autofree char *folder = clg_test_folder();
    char *path = g_build_filename(folder, "my kernel.cl", NULL);

    g_assert_true(g_file_set_contents(path, source, -1, NULL));
    return path;
}

static void open_kernel(GtkWidget *window, const char *source)
{
    g_autofree char *path = write_kernel(source);

    clg_benchmarks_page_open_kernel(page_of(window), path);
    clg_gui_settle();
}

static void test_hello_world_needs_no_setting(void)
{
    g_autofree char *path =
        write_kernel("kernel void hello(void) { printf(\"Hello %d\\n\", (int)get_global_id(0)); }");
    GtkWidget *window = open_with(TRUE, NULL);

    clg_page_show(window, "bench_panels", "kernel");
    clg_page_check(window, "kernel-welcome");
    clg_page_click_and_choose(window, "Choose a Kernel File…", path);
    click_and_finish(window, "Run Kernel");
    g_assert_true(clg_gui_shows(window, "Hello 15"));
    clg_page_check(window, "kernel-hello");
    clg_gui_close(window);
}

static void test_a_kernel_is_helped_to_run_and_can_be_stopped(void)
{
    GtkWidget *window = open_with(TRUE, NULL);

    open_kernel(window, "kernel void broken(void)\n{\n    int x = missing;\n}\n");
    click_and_finish(window, "Run Kernel");
    g_assert_true(clg_gui_shows(clg_gui_find(window, "kernel_log"), "int x = missing;"));
    clg_page_check(window, "kernel-error");

    open_kernel(window,
                "kernel void fill(global int *out) { out[get_global_id(0)] = 7000 + get_global_id(0); }");
    click_and_finish(window, "Run Kernel");
    g_assert_true(
        g_str_has_prefix(gtk_entry_get_text(clg_gui_find(window, "kernel_arguments")), "buffer:int:"));
    clg_page_check(window, "kernel-suggested");
    clg_page_type(window, "kernel_dump", "out");
    click_and_finish(window, "Run Kernel");
    g_assert_true(clg_gui_shows(clg_gui_find(window, "kernel_buffer"), "7003"));
    clg_page_check(window, "kernel-dump");

    open_kernel(window, "kernel void spin(global volatile int *flag) { while (!*flag); }");
    clg_page_type(window, "kernel_arguments", "buffer:int:1:zero");
    clg_gui_click(window, "Run Kernel");
    clg_gui_activate(window, "cancel");
    finish(window);
    g_assert_true(clg_gui_shows(window, "The kernel was stopped"));
    clg_gui_close(window);
}

int main(int argc, char **argv)
{
    clg_gui_init(&argc, &argv);
    g_test_add_func("/benchmarks-page/no-device-says-what-to-do", test_no_device_says_what_to_do);
    g_test_add_func("/benchmarks-page/sets-tick-their-tests-and-bad-choices-are-refused",
                    test_sets_tick_their_tests_and_bad_choices_are_refused);
    g_test_add_func("/benchmarks-page/options-reach-the-run-and-results-survive-a-restart",
                    test_options_reach_the_run_and_results_survive_a_restart);
    g_test_add_func("/benchmarks-page/cancel-keeps-what-had-arrived", test_cancel_keeps_what_had_arrived);
    g_test_add_func("/benchmarks-page/failures-show-their-evidence-and-no-score",
                    test_failures_show_their_evidence_and_no_score);
    g_test_add_func("/benchmarks-page/unsaved-results-are-shown-and-saved-elsewhere",
                    test_unsaved_results_are_shown_and_saved_elsewhere);
    g_test_add_func("/benchmarks-page/two-drivers-are-offered-in-alternation",
                    test_two_drivers_are_offered_in_alternation);
    g_test_add_func("/benchmarks-page/a-repeated-run-ends-in-a-verdict",
                    test_a_repeated_run_ends_in_a_verdict);
    g_test_add_func("/benchmarks-page/hello-world-needs-no-setting", test_hello_world_needs_no_setting);
    g_test_add_func("/benchmarks-page/a-kernel-is-helped-to-run-and-can-be-stopped",
                    test_a_kernel_is_helped_to_run_and_can_be_stopped);
    return g_test_run();
}
