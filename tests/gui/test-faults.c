/* The window with a faulty driver registered beside a healthy PoCL. */
#include "harness.h"

typedef struct {
    const char *fault;
    const char *words[3]; /* that the window must then show */
} Case;

static void set_fault(const char *fault)
{
    g_autofree char *faults = g_strconcat(fault, ",name=Faulty", NULL);
    g_setenv("CLGAUGE_FAULT", faults, TRUE);
}

static char *register_driver(const char *name, const char *library)
{
    char *icd = g_build_filename(g_getenv("OCL_ICD_VENDORS"), name, NULL);

    g_assert_true(g_file_set_contents(icd, library, -1, NULL));
    return icd;
}

static guint count_workers(void)
{
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    g_autofree char *pattern = g_strdup_printf("\\(clgauge-worker\\) . %d ", getpid());
    guint count = 0;

    for (const char *name; (name = g_dir_read_name(processes));) {
        g_autofree char *path = g_build_filename("/proc", name, "stat", NULL);
        g_autofree char *stat = NULL;
        count += g_file_get_contents(path, &stat, NULL, NULL) && g_regex_match_simple(pattern, stat, 0, 0);
    }
    return count;
}

/* A worker is killed but not waited for, so it may outlast its task by a moment. */
static void assert_workers_end(void)
{
    CLG_GUI_WAIT(count_workers() == 0);
}

static void assert_shows(GtkWidget *root, const Case *test)
{
    for (gsize i = 0; i < G_N_ELEMENTS(test->words) && test->words[i]; i++)
        if (!clg_gui_shows(root, test->words[i]))
            g_error("with %s, the window does not show “%s”", test->fault, test->words[i]);
}

static const ClgVerdict *verdict_on_pocl(GtkWidget *window)
{
    ClgMachine *live = clg_state_get_live(clg_gui_state(window));
    ClgDevice *device = live->inventory->devices->pdata[live->inventory->devices->len - 1];

    g_assert_cmpstr(device->platform->driver->library, ==, clg_test_pocl());
    return clg_selection_get_verdict(
        &(ClgSelection){live, device->platform->driver, device->platform, device});
}

static void test_overview_names(gconstpointer data)
{
    const Case *test = data;

    set_fault(test->fault);
    GtkWidget *window = clg_gui_open();
    clg_gui_picture(window, test->fault);
    assert_shows(window, test);
    g_assert_nonnull(strstr(verdict_on_pocl(window)->sentence, "computes correctly"));
    assert_workers_end();
    clg_gui_close(window);
}

static void test_others_work_while_one_hangs(void)
{
    set_fault("flood=load");
    GtkWidget *window = clg_gui_launch();
    GtkWidget *sidebar = clg_gui_find(window, "sidebar");

    CLG_GUI_WAIT(clg_gui_shows(sidebar, "Portable Computing Language"));
    clg_gui_picture(window, "waiting");
    clg_gui_activate(window, "page::capabilities");
    CLG_GUI_WAIT(clg_gui_shows(window, "CL_DRIVER_VERSION"));
    g_assert_true(clg_gui_shows(sidebar, "Waiting for the driver"));
    g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "run"));

    clg_gui_select(window, "Waiting for the driver");
    clg_gui_activate(window, "page::overview");
    clg_gui_settle();
    clg_gui_picture(window, "hung");
    g_assert_true(clg_gui_shows(sidebar, "The driver hung"));
    g_assert_cmpint(clg_state_get_selection(clg_gui_state(window))->driver->status, ==, CLG_DRIVER_HUNG);
    clg_gui_close(window);
}

/* The driver passes the doctor's trial, and goes wrong only in the run. */
static GtkWidget *start_run_with(const char *fault)
{
    set_fault("");
    GtkWidget *window = clg_gui_open();

    clg_gui_select(window, "Faulty");
    set_fault(fault);
    clg_gui_activate(window, "run");
    return window;
}

static gboolean run_gives_scores(const Case *test)
{
    GtkWidget *window = start_run_with(test->fault);

    CLG_GUI_WAIT(!clg_state_is_busy(clg_gui_state(window)));
    clg_gui_settle();
    GtkWidget *results = clg_gui_find(window, "results");
    clg_gui_picture(window, test->fault);
    assert_shows(results, test);
    gboolean scored = clg_gui_shows(results, "Mkeys/s");
    g_assert_cmpint(clg_gui_shows(results, "GFLOPS"), ==, scored);
    clg_gui_close(window);
    return scored;
}

static void test_run_gives_no_score(gconstpointer test)
{
    g_assert_false(run_gives_scores(test));
}

static void test_run_goes_on(gconstpointer test)
{
    g_assert_true(run_gives_scores(test));
}

static void test_cancel_ends_a_hung_worker(void)
{
    GtkWidget *window = start_run_with("hang=build");

    CLG_GUI_WAIT(count_workers() > 0);
    clg_gui_click(window, "Cancel");
    CLG_GUI_WAIT(!clg_state_is_busy(clg_gui_state(window)));
    assert_workers_end();
    clg_gui_close(window);
}

static void test_closing_ends_a_hung_worker(void)
{
    GtkWidget *window = start_run_with("hang=launch");

    CLG_GUI_WAIT(count_workers() > 0);
    clg_gui_close(window);
    assert_workers_end();
}

static void test_a_fix_is_copied(void)
{
    g_autofree char *icd = register_driver("gone.icd", "/nowhere/libgone.so");

    set_fault("");
    GtkWidget *window = clg_gui_open();
    clg_gui_select(window, "libgone.so");
    clg_gui_settle();
    clg_gui_picture(window, "missing-library");
    clg_gui_click(window, "Copy");
    g_autofree char *copied = gtk_clipboard_wait_for_text(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD));
    g_assert_nonnull(strstr(copied, "gone.icd"));
    clg_gui_close(window);
    g_assert_cmpint(remove(icd), ==, 0);
}

static void add_cases(const char *prefix, const Case *cases, gsize count, GTestDataFunc test)
{
    for (gsize i = 0; i < count; i++) {
        g_autofree char *path = g_strconcat(prefix, cases[i].fault, NULL);
        g_test_add_data_func(path, &cases[i], test);
    }
}

int main(int argc, char **argv)
{
    static const Case at_the_start[] = {
        {"crash=load", {"The driver crashed", "libfault-driver.so", "SIGSEGV"}},
        {"crash=query", {"The driver crashed", "SIGSEGV"}},
        {"crash=build", {"Has a problem", "Faulty"}},
        {"crash=exit", {"Faulty"}},
        {"refuse-build", {"Has a problem"}},
        {"drop-launches", {"Has a problem"}},
        {"corrupt", {"Has a problem"}},
        {"chatter=query", {"Faulty"}},
        {"false-sizes", {"This computer"}},
        {"bad-names", {"<"}},
        {"devices=0", {"No device"}},
    };
    static const Case in_a_run[] = {
        {"crash=launch", {"SIGSEGV"}},
        {"refuse-build", {"ailed"}},
        {"drop-launches", {"rong"}},
        {"corrupt", {"rong"}},
    };
    static const Case survived[] = {
        {"misprint", {"Expected: Hello", "Actual:"}},
        {"false-clock,false-memory,work-group=8", {"stepped down"}},
    };

    clg_gui_init(&argc, &argv);
    g_free(register_driver("fault.icd", g_getenv("CLGAUGE_FAULT_DRIVER")));
    add_cases("/faults/overview-names/", at_the_start, G_N_ELEMENTS(at_the_start), test_overview_names);
    add_cases("/faults/run-gives-no-score/", in_a_run, G_N_ELEMENTS(in_a_run), test_run_gives_no_score);
    add_cases("/faults/run-goes-on/", survived, G_N_ELEMENTS(survived), test_run_goes_on);
    g_test_add_func("/faults/others-work-while-one-hangs", test_others_work_while_one_hangs);
    g_test_add_func("/faults/cancel-ends-a-hung-worker", test_cancel_ends_a_hung_worker);
    g_test_add_func("/faults/closing-ends-a-hung-worker", test_closing_ends_a_hung_worker);
    g_test_add_func("/faults/a-fix-is-copied", test_a_fix_is_copied);
    return g_test_run();
}
