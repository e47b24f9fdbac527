/* The History page in the real window, on made-up runs. */
#include "gui/pages/history-page.h"
#include "history/store.h"
#include "model/file/file.h"
#include "page-support.h"
#include "report/chart/chart.h"

static const char device[] = "Example Graphics 9000";

static void save(const char *name, const char *version, double seconds)
{
    g_autoptr(ClgRun) run = clg_test_run(name, version, seconds);
    g_assert_true(clg_store_save(run, NULL, NULL));
}

static GtkWidget *open_three_drivers(void)
{
    clg_page_forget_history();
    save(device, "9.9", 0.008);
    save(device, "10.1", 0.004);
    save(device, "10.2", 0.002);
    return clg_page_open("history");
}

static ClgHistory *history_of(GtkWidget *window)
{
    clg_gui_settle();
    return clg_state_get_history(clg_gui_state(window));
}

static void assert_compares(GtkWidget *window, const char *before_version, const char *after_version)
{
    GtkStack *pages = clg_gui_find(window, "pages");
    ClgRun *before, *after;

    clg_gui_settle();
    g_assert_true(
        clg_history_page_get_compared(CLG_HISTORY_PAGE(gtk_stack_get_visible_child(pages)), &before, &after));
    g_assert_cmpstr(before->identity.driver_version, ==, before_version);
    g_assert_cmpstr(after->identity.driver_version, ==, after_version);
}

static void select_rows(GtkWidget *window, int first, int last)
{
    GtkTreeSelection *selection = gtk_tree_view_get_selection(clg_gui_find(window, "run_rows"));
    g_autoptr(GtkTreePath) from = gtk_tree_path_new_from_indices(first, -1);
    g_autoptr(GtkTreePath) to = gtk_tree_path_new_from_indices(last, -1);

    gtk_tree_selection_unselect_all(selection);
    gtk_tree_selection_select_range(selection, from, to);
}

static int count_rows(GtkWidget *window)
{
    return gtk_tree_model_iter_n_children(gtk_tree_view_get_model(clg_gui_find(window, "run_rows")), NULL);
}

static void test_empty_history_offers_a_baseline(void)
{
    clg_page_forget_history();
    GtkWidget *window = clg_page_open("history");

    g_assert_true(clg_gui_shows(window, "No Runs Yet"));
    g_assert_true(clg_gui_shows(window, "Record a Baseline"));
    clg_page_check(window, "history-empty");
    clg_gui_close(window);
}

static void test_verdict_comes_first(void)
{
    clg_page_forget_history();
    save(device, "3.1", 0.004);
    g_autoptr(ClgRun) after = clg_test_run(device, "7.1", 0.002);
    ClgResult *printed = after->results->pdata[3];
    printed->status = CLG_STATUS_WRONG;
    printed->message = g_strdup("It printed <b>nonsense</b> & more.");
    clg_values_set_string(after->inventory->conditions, "os", "Example Linux 2");
    g_assert_true(clg_store_save(after, NULL, NULL));
    GtkWidget *window = clg_page_open("history");

    assert_compares(window, "3.1", "7.1");
    g_assert_true(clg_gui_shows(clg_gui_find(window, "comparison_sentence"), "7.1 against 3.1"));
    g_assert_true(clg_gui_shows(clg_gui_find(window, "chart_table"), "broken"));
    g_assert_true(clg_gui_shows(window, "<b>nonsense</b> & more"));
    g_assert_true(clg_gui_shows(clg_gui_find(window, "conditions_table"), "Example Linux 2"));
    clg_page_check(window, "history-verdict");
    clg_gui_click(window, "Swap before and after");
    assert_compares(window, "7.1", "3.1");
    clg_gui_close(window);
}

static void test_a_verdict_on_noisy_runs_is_doubted(void)
{
    GtkWidget *window = open_three_drivers();
    g_autoptr(ClgRun) noisy = clg_test_run(device, "10.3", 0.1);

    g_assert_false(clg_gui_shows(window, "other programs"));
    clg_result_add_round(noisy->results->pdata[0], (double[]){0.09}, 1);
    g_assert_true(clg_store_save(noisy, NULL, NULL));
    clg_state_reload_history(clg_gui_state(window));
    assert_compares(window, "10.2", "10.3");
    g_assert_true(clg_gui_shows(window, "other programs"));
    clg_gui_close(window);
}

static void send_click(GtkWidget *chart, double share)
{
    GdkEvent event = {.button = {GDK_BUTTON_PRESS, gtk_widget_get_window(chart), .button = GDK_BUTTON_PRIMARY,
                                 .x = share * gtk_widget_get_allocated_width(chart), .y = 150}};
    gtk_widget_event(chart, &event);
}

static void send_key(GtkWidget *widget, guint key)
{
    GdkEvent event = {.key = {GDK_KEY_PRESS, gtk_widget_get_window(widget), .keyval = key}};
    gtk_widget_event(widget, &event);
}

static void test_two_points_are_compared(void)
{
    GtkWidget *window = open_three_drivers();

    assert_compares(window, "10.1", "10.2");
    clg_page_show(window, "history_panels", "charts");
    GtkWidget *chart = clg_gui_find(window, "chart_area");
    send_click(chart, 0.85);
    g_assert_true(clg_gui_shows(window, "Driver 10.2 is picked"));
    clg_page_check(window, "history-charts");
    send_click(chart, 0.2);
    assert_compares(window, "9.9", "10.2");

    clg_page_show(window, "history_panels", "charts");
    send_key(chart, GDK_KEY_Home);
    g_assert_true(clg_gui_shows(window, "Result: 131 Mkeys/s"));
    send_key(chart, GDK_KEY_Return);
    send_key(chart, GDK_KEY_Right);
    send_key(chart, GDK_KEY_space);
    assert_compares(window, "9.9", "10.1");
    clg_gui_close(window);
}

static void test_a_chart_is_a_table_a_file_and_a_picture(void)
{
    GtkWidget *window = open_three_drivers();
    g_autofree char *folder = clg_test_folder();
    g_autofree char *path = g_build_filename(folder, "sort.svg", NULL);
    g_autofree char *contents = NULL;

    clg_page_show(window, "history_panels", "charts");
    g_assert_false(clg_gui_shows(window, "262 Mkeys/s"));
    clg_gui_click(window, "Show as a table");
    g_assert_true(clg_gui_shows(window, "262 Mkeys/s"));
    clg_page_check(window, "history-table");

    clg_gui_click(window, "Copy the chart");
    clg_gui_settle();
    g_autoptr(GdkPixbuf) picture = gtk_clipboard_wait_for_image(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD));
    g_assert_cmpint(gdk_pixbuf_get_width(picture), >=, CLG_CHART_WIDTH);

    clg_page_click_and_choose(window, "Save the chart as PNG or SVG", path);
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_nonnull(strstr(contents, "<svg"));
    clg_gui_close(window);
}

static void test_runs_are_labelled_filtered_deleted_and_restored(void)
{
    GtkWidget *window = open_three_drivers();

    clg_page_show(window, "history_panels", "runs");
    select_rows(window, 2, 2);
    gtk_button_clicked(clg_gui_find(window, "runs_label"));
    clg_page_check(window, "history-label");
    clg_page_type(window, "label_entry", "before the <upgrade>");
    clg_gui_click(window, "Set Label");
    g_assert_cmpstr(((ClgRun *)history_of(window)->runs->pdata[0])->label, ==, "before the <upgrade>");
    clg_page_check(window, "history-runs");

    clg_page_type(window, "run_filter", "UPGRADE");
    CLG_GUI_WAIT(count_rows(window) == 1);
    clg_page_type(window, "run_filter", "");
    CLG_GUI_WAIT(count_rows(window) == 3);

    select_rows(window, 0, 1);
    clg_gui_click(window, "Delete the selected runs");
    g_assert_cmpuint(history_of(window)->runs->len, ==, 1);
    g_assert_true(clg_gui_shows(window, "2 runs were deleted"));
    clg_page_check(window, "history-deleted");
    clg_gui_click(window, "Undo");
    g_assert_cmpuint(history_of(window)->runs->len, ==, 3);

    select_rows(window, 1, 2);
    clg_gui_click(window, "Compare");
    assert_compares(window, "9.9", "10.1");

    clg_page_show(window, "history_panels", "runs");
    select_rows(window, 0, 0);
    clg_gui_click(window, "View");
    clg_gui_settle();
    g_assert_true(clg_gui_shows(clg_gui_find(window, "result_value"), "524 Mkeys/s"));
    clg_gui_close(window);
}

static void test_a_damaged_file_is_named(void)
{
    clg_page_forget_history();
    save(device, "3.1", 0.004);
    g_autofree char *folder = clg_store_get_folder();
    g_autofree char *path = g_build_filename(folder, "torn.clgauge", NULL);
    g_assert_true(g_file_set_contents(path, "[", -1, NULL));
    GtkWidget *window = clg_page_open("history");

    gtk_expander_set_expanded(clg_gui_find(window, "damaged_expander"), TRUE);
    clg_page_check(window, "history-damaged");
    g_assert_true(clg_gui_shows(window, "torn.clgauge"));
    g_assert_true(gtk_widget_get_mapped(clg_gui_find(window, "chart_area")));
    clg_gui_close(window);
}

static void test_a_guess_is_stated_and_corrected(void)
{
    clg_page_forget_history();
    for (int i = 0; i < 2; i++) {
        g_autoptr(ClgRun) run =
            clg_test_run(i ? "Example Graphics 9000" : "Codename Kestrel", i ? "2" : "1", 0.004);
        g_free(run->identity.type);
        run->identity.type = g_strdup("gpu");
        g_assert_true(clg_store_save(run, NULL, NULL));
    }
    GtkWidget *window = clg_page_open("history");

    g_assert_cmpuint(history_of(window)->devices->len, ==, 1);
    clg_page_check(window, "history-guess");
    clg_gui_click(window, "Different Device");
    g_assert_cmpuint(history_of(window)->devices->len, ==, 2);
    g_assert_false(clg_gui_shows(window, "Different Device"));
    clg_page_check(window, "history-two-devices");

    clg_page_show(window, "history_panels", "runs");
    select_rows(window, 1, 1);
    gtk_button_clicked(clg_gui_find(window, "runs_device"));
    clg_page_check(window, "history-device");
    clg_gui_click(clg_gui_find(window, "device_choices"), "Example Graphics 9000");
    g_assert_cmpuint(history_of(window)->devices->len, ==, 1);
    clg_gui_close(window);
}

static void test_opened_runs_are_shown_compared_and_kept(void)
{
    g_autofree char *folder = clg_test_folder();
    g_autoptr(GPtrArray) machines = g_ptr_array_new_with_free_func((GDestroyNotify)clg_machine_unref);

    clg_page_forget_history();
    for (int i = 0; i < 2; i++) {
        g_autoptr(ClgRun) run = clg_test_run(device, i ? "2" : "1", 0.004);
        g_assert_true(clg_store_save(run, folder, NULL));
        g_ptr_array_add(machines, clg_file_load(run->file, NULL));
    }
    GtkWidget *window = clg_page_open("benchmarks");
    clg_state_add_machines(clg_gui_state(window), machines);
    clg_page_check(window, "benchmarks-file");
    g_assert_true(clg_gui_shows(window, "262 Mkeys/s"));

    clg_gui_activate(window, "page::history");
    assert_compares(window, "1", "2");
    clg_page_show(window, "history_panels", "runs");
    g_assert_false(gtk_widget_get_visible(clg_gui_find(window, "runs_delete")));
    for (int twice = 0; twice < 2; twice++) {
        clg_gui_click(window, "Add to History");
        g_assert_cmpuint(history_of(window)->runs->len, ==, 2);
    }
    g_assert_true(clg_gui_shows(window, "already holds"));
    clg_gui_close(window);
}

int main(int argc, char **argv)
{
    clg_gui_init(&argc, &argv);
    g_test_add_func("/history-page/empty-history-offers-a-baseline", test_empty_history_offers_a_baseline);
    g_test_add_func("/history-page/verdict-comes-first", test_verdict_comes_first);
    g_test_add_func("/history-page/a-verdict-on-noisy-runs-is-doubted",
                    test_a_verdict_on_noisy_runs_is_doubted);
    g_test_add_func("/history-page/two-points-are-compared", test_two_points_are_compared);
    g_test_add_func("/history-page/a-chart-is-a-table-a-file-and-a-picture",
                    test_a_chart_is_a_table_a_file_and_a_picture);
    g_test_add_func("/history-page/runs-are-labelled-filtered-deleted-and-restored",
                    test_runs_are_labelled_filtered_deleted_and_restored);
    g_test_add_func("/history-page/a-damaged-file-is-named", test_a_damaged_file_is_named);
    g_test_add_func("/history-page/a-guess-is-stated-and-corrected", test_a_guess_is_stated_and_corrected);
    g_test_add_func("/history-page/opened-runs-are-shown-compared-and-kept",
                    test_opened_runs_are_shown_compared_and_kept);
    return g_test_run();
}
