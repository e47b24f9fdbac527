/* The window on a healthy PoCL. */
#include "harness.h"

#include "gui/screenshot.h"
#include "history/store.h"

static ClgDevice *live_device(GtkWidget *window)
{
    GPtrArray *devices = clg_state_get_live(clg_gui_state(window))->inventory->devices;

    g_assert_cmpuint(devices->len, ==, 1);
    return devices->pdata[0];
}

static GtkWidget *open_on_device(const char *page)
{
    GtkWidget *window = clg_gui_open();

    clg_gui_select(window, clg_device_get_name(live_device(window)));
    clg_gui_activate(window, page);
    clg_gui_settle();
    return window;
}

static void forget_runs(void)
{
    g_autoptr(ClgHistory) history = clg_store_load();

    for (guint i = 0; i < history->runs->len; i++)
        g_assert_cmpint(remove(((ClgRun *)history->runs->pdata[i])->file), ==, 0);
}

static void search_for(GtkWidget *window, const char *text)
{
    gtk_entry_set_text(clg_gui_find(window, "search"), text);
    clg_gui_settle();
}

static void test_overview_gives_the_verdict(void)
{
    GtkWidget *window = clg_gui_launch();
    ClgState *state = clg_gui_state(window);

    g_assert_true(clg_gui_shows(window, "Looking for OpenCL devices"));
    clg_gui_settle();
    g_assert_true(clg_gui_shows(window, clg_state_get_live(state)->diagnosis->verdict.sentence));
    clg_gui_picture(window, "overview");

    clg_gui_select(window, clg_device_get_name(live_device(window)));
    clg_gui_settle();
    g_assert_true(clg_gui_shows(clg_gui_find(window, "verdict"), "computes correctly"));
    g_assert_true(clg_gui_shows(clg_gui_find(window, "facts"), "Compute units"));
    g_assert_true(gtk_widget_get_mapped(clg_gui_find(window, "offer_button")));
    clg_gui_picture(window, "overview-device");
    clg_gui_close(window);
}

static void test_refresh_keeps_the_selection(void)
{
    GtkWidget *window = open_on_device("page::overview");
    g_autoptr(ClgMachine) before = clg_machine_ref(clg_state_get_live(clg_gui_state(window)));

    clg_gui_activate(window, "refresh");
    clg_gui_settle();
    g_assert_true(live_device(window) != before->inventory->devices->pdata[0]);
    g_assert_true(clg_state_get_selection(clg_gui_state(window))->device == live_device(window));
    clg_gui_close(window);
}

static void test_capabilities_are_searched_and_copied(void)
{
    GtkWidget *window = open_on_device("page::capabilities");
    GtkWidget *table = clg_gui_find(window, "properties");

    g_assert_true(clg_gui_shows(table, "CL_DEVICE_GLOBAL_MEM_SIZE"));
    g_assert_true(clg_gui_shows(table, "cl_khr_fp64"));
    clg_gui_picture(window, "capabilities");

    search_for(window, "max_compute_units");
    g_assert_true(clg_gui_shows(table, "Compute units"));
    g_assert_false(clg_gui_shows(table, "CL_DEVICE_GLOBAL_MEM_SIZE"));
    clg_gui_click(window, "Copy the table");
    g_autofree char *copied = gtk_clipboard_wait_for_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD));
    g_assert_true(g_regex_match_simple("^Compute units\t\\d+\tCL_DEVICE_MAX_COMPUTE_UNITS", copied,
                                       G_REGEX_MULTILINE, 0));

    search_for(window, "<no such & thing>");
    g_assert_true(clg_gui_shows(window, "Nothing Found"));
    clg_gui_close(window);
}

static void test_selected_rows_are_copied(void)
{
    GtkWidget *window = open_on_device("page::capabilities");
    GtkTreeView *table = clg_gui_find(clg_gui_find(window, "properties"), "table");
    g_autoptr(GtkTreePath) row = clg_gui_find_row(table, "CL_DRIVER_VERSION");

    gtk_tree_view_set_cursor(table, row, NULL, FALSE);
    g_action_group_activate_action(gtk_widget_get_action_group(GTK_WIDGET(table), "table"), "copy", NULL);
    g_autofree char *copied = gtk_clipboard_wait_for_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD));
    g_assert_true(g_regex_match_simple("\\A[^\n]*\tCL_DRIVER_VERSION\n\\z", copied, 0, 0));
    clg_gui_close(window);
}

static void test_capabilities_differ_from_a_saved_run(void)
{
    g_autoptr(ClgRun) run = clg_test_run("Example Device", "0.9", 0.004);

    g_assert_true(clg_store_save(run, NULL, NULL));
    GtkWidget *window = open_on_device("page::capabilities");
    clg_gui_click(window, "Compare with another device");
    GtkTreeView *candidates = clg_gui_find(window, "candidates");
    g_autoptr(GtkTreePath) row = clg_gui_find_row(candidates, "Example Device");
    clg_gui_settle();
    clg_gui_picture(window, "compare-with");
    gtk_tree_view_row_activated(candidates, row, gtk_tree_view_get_column(candidates, 0));
    clg_gui_settle();

    GtkWidget *table = clg_gui_find(window, "properties");
    g_assert_true(clg_gui_shows(table, "CL_DRIVER_VERSION"));
    g_assert_false(clg_gui_shows(table, "CL_DEVICE_GLOBAL_MEM_SIZE")); /* which the run does not record */
    clg_gui_click(window, "Stop Comparing");
    clg_gui_settle();
    g_assert_true(clg_gui_shows(table, "CL_DEVICE_GLOBAL_MEM_SIZE"));
    clg_gui_close(window);
    forget_runs();
}

static gboolean animates(void)
{
    gboolean blinks;

    g_object_get(gtk_settings_get_default(), "gtk-cursor-blink", &blinks, NULL);
    return blinks;
}

static void run_to_the_end(GtkWidget *window)
{
    g_assert_true(clg_state_is_busy(clg_gui_state(window)));
    g_assert_false(animates());
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "refresh"));
    CLG_GUI_WAIT(!clg_state_is_busy(clg_gui_state(window)));
    clg_gui_settle();
    g_assert_true(animates());
}

/* Each chart's table says what it draws. */
static void assert_charted(GtkWidget *window, const ClgRun *run)
{
    g_autoptr(GList) charts =
        gtk_container_get_children(clg_gui_find(clg_gui_find(window, "chart_list"), "charts"));

    g_assert_cmpuint(g_list_length(charts), ==, run->results->len);
    for (guint i = 0; i < run->results->len; i++) {
        GtkWidget *chart = g_list_nth_data(charts, i);
        g_autofree char *number = clg_format_number(clg_result_value(run->results->pdata[i]));
        g_assert_true(gtk_widget_get_mapped(clg_gui_find(chart, "chart_area")));
        gtk_button_clicked(clg_gui_find(chart, "chart_table_toggle"));
        g_assert_true(clg_gui_shows(chart, number));
    }
}

static void test_results_are_charted_after_a_restart(void)
{
    GtkWidget *window = open_on_device("page::overview");

    clg_gui_click(window, "Run");
    run_to_the_end(window);
    g_autoptr(ClgRun) run = clg_run_ref(clg_state_get_history(clg_gui_state(window))->runs->pdata[0]);
    g_assert_cmpuint(run->results->len, >=, 3);
    for (guint i = 0; i < run->results->len; i++) {
        g_autofree char *value = clg_result_format_value(run->results->pdata[i]);
        g_assert_true(clg_result_has_score(run->results->pdata[i]));
        g_assert_true(clg_gui_shows(clg_gui_find(window, "results"), value));
    }
    clg_gui_picture(window, "benchmarks");
    clg_gui_close(window);

    window = open_on_device("page::history");
    clg_gui_picture(window, "history");
    assert_charted(window, run);

    clg_gui_activate(window, "page::overview");
    clg_gui_settle();
    g_assert_true(clg_gui_shows(clg_gui_find(window, "facts"), "Mkeys/s"));
    g_assert_false(gtk_widget_get_mapped(clg_gui_find(window, "offer_button")));
    clg_gui_close(window);
}

/* Follows the test above, whose run it moves to an older driver. */
static void test_an_upgrade_is_noticed_and_compared(void)
{
    g_autoptr(ClgHistory) history = clg_store_load();

    if (history->runs->len == 0) {
        g_test_skip("it needs the run of the test before it");
        return;
    }
    g_autoptr(ClgRun) run = clg_store_load_whole(history->runs->pdata[0], NULL);
    forget_runs();
    g_free(run->identity.driver_version);
    g_free(run->identity.build_id);
    run->identity.driver_version = g_strdup("0.9");
    run->identity.build_id = g_strdup("0123abcd");
    g_assert_true(clg_store_save(run, NULL, NULL));

    GtkWidget *window = clg_gui_open();
    g_assert_true(clg_gui_shows(clg_gui_find(window, "offer_text"), "changed from 0.9"));
    clg_gui_picture(window, "upgrade");
    gtk_button_clicked(clg_gui_find(window, "offer_button"));
    run_to_the_end(window);
    g_assert_true(clg_gui_shows(clg_gui_find(window, "comparison_sentence"), "against 0.9"));

    clg_gui_activate(window, "copy-report");
    clg_gui_settle();
    g_autofree char *report = gtk_clipboard_wait_for_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD));
    g_assert_nonnull(strstr(report, "against 0"));
    clg_gui_close(window);
    forget_runs();
}

static void test_every_page_fits_a_small_screen(void)
{
    GtkWidget *window = open_on_device("page::overview");

    for (gsize i = 0; i < G_N_ELEMENTS(clg_pages); i++) {
        GtkRequisition least;
        clg_window_show_page(CLG_WINDOW(window), clg_pages[i].word);
        clg_gui_settle();
        gtk_widget_get_preferred_size(window, &least, NULL);
        g_assert_cmpint(least.width, <=, 1024);
        g_assert_cmpint(least.height, <=, 560);
    }
    clg_gui_close(window);
}

int main(int argc, char **argv)
{
    clg_gui_init(&argc, &argv);
    g_test_add_func("/window/overview-gives-the-verdict", test_overview_gives_the_verdict);
    g_test_add_func("/window/refresh-keeps-the-selection", test_refresh_keeps_the_selection);
    g_test_add_func("/window/every-page-fits-a-small-screen", test_every_page_fits_a_small_screen);
    g_test_add_func("/capabilities/are-searched-and-copied", test_capabilities_are_searched_and_copied);
    g_test_add_func("/capabilities/selected-rows-are-copied", test_selected_rows_are_copied);
    g_test_add_func("/capabilities/differ-from-a-saved-run", test_capabilities_differ_from_a_saved_run);
    g_test_add_func("/run/results-are-charted-after-a-restart", test_results_are_charted_after_a_restart);
    g_test_add_func("/run/an-upgrade-is-noticed-and-compared", test_an_upgrade_is_noticed_and_compared);
    return g_test_run();
}
