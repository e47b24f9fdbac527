/* Opening and exporting through the window. */
#include "harness.h"

#include "gui/window-open.h"
#include "report/export.h"

static const char dump[] = "Number of platforms                               1\n"
                           "  Platform Name                                   Example Platform\n"
                           "  Platform Version                                OpenCL 3.0\n"
                           "\n"
                           "  Platform Name                                   Example Platform\n"
                           "Number of devices                                 1\n"
                           "  Device Name                                     Example <GPU> & Co\n"
                           "  Driver Version                                  12.3\n"
                           "  Device Type                                     GPU\n"
                           "  Max compute units                               4321\n"
                           "  Device Extensions                               cl_khr_gl_sharing\n";

static char *write_file(const char *name, const char *contents)
{
    g_autofree char *folder = clg_test_folder();
    char *path = g_build_filename(folder, name, NULL);

    g_assert_true(!contents || g_file_set_contents(path, contents, -1, NULL));
    return path;
}

static guint count_machines(GtkWidget *window)
{
    return clg_state_get_machines(clg_gui_state(window))->len;
}

static GtkClipboard *clipboard(void)
{
    return gtk_clipboard_get(GDK_SELECTION_CLIPBOARD);
}

static gpointer find_dialog(GType type)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();

    for (GList *item = windows; item; item = item->next)
        if (G_TYPE_CHECK_INSTANCE_TYPE(item->data, type) && gtk_widget_get_mapped(item->data))
            return item->data;
    return NULL;
}

static gboolean has_chosen(GtkFileChooser *chooser, const char *path)
{
    g_autofree char *chosen = gtk_file_chooser_get_filename(chooser);
    return g_strcmp0(chosen, path) == 0;
}

static GtkDialog *type_file_name(GtkWidget *window, const char *action, const char *path)
{
    clg_gui_activate(window, action);
    CLG_GUI_WAIT(find_dialog(GTK_TYPE_FILE_CHOOSER));
    GtkFileChooser *chooser = find_dialog(GTK_TYPE_FILE_CHOOSER);
    if (gtk_file_chooser_get_action(chooser) == GTK_FILE_CHOOSER_ACTION_SAVE)
        gtk_file_chooser_set_current_name(chooser, path);
    else
        gtk_file_chooser_set_filename(chooser, path);
    CLG_GUI_WAIT(has_chosen(chooser, path));
    return GTK_DIALOG(chooser);
}

static void choose_file(GtkWidget *window, const char *action, const char *path)
{
    gtk_dialog_response(type_file_name(window, action, path), GTK_RESPONSE_ACCEPT);
    CLG_GUI_WAIT(!find_dialog(GTK_TYPE_FILE_CHOOSER));
    clg_gui_settle();
}

static void test_a_pasted_dump_is_compared_and_closed(void)
{
    GtkWidget *window = clg_gui_open();

    gtk_clipboard_set_text(clipboard(), dump, -1);
    clg_gui_activate(window, "paste");
    CLG_GUI_WAIT(count_machines(window) == 2);
    clg_gui_settle();
    g_assert_true(clg_gui_shows(clg_gui_find(window, "sidebar"), "Example <GPU> & Co"));
    g_assert_true(clg_gui_shows(window, "Imported from “Pasted text”"));
    g_assert_false(g_action_group_get_action_enabled(G_ACTION_GROUP(window), "run"));

    clg_gui_click(window, "Compare With This Computer");
    clg_gui_settle();
    g_assert_true(clg_gui_shows(clg_gui_find(window, "properties"), "4321"));
    g_assert_true(clg_gui_shows(clg_gui_find(window, "properties"), "gained"));
    g_assert_true(clg_gui_shows(clg_gui_find(window, "properties"), "lost"));

    clg_gui_activate(window, "close-file");
    clg_gui_settle();
    g_assert_false(clg_gui_shows(window, "Example <GPU> & Co"));
    clg_gui_close(window);
}

static void test_a_bad_file_is_named_and_the_rest_open(void)
{
    GtkWidget *window = clg_gui_open();
    g_autofree char *bad = write_file("shopping <list>.txt", "Milk\nBread\n");
    g_autofree char *good = write_file("their clinfo.txt", dump);

    clg_window_open_paths(CLG_WINDOW(window), (const char *[]){bad, good, NULL});
    clg_gui_settle();
    g_assert_cmpuint(count_machines(window), ==, 2);
    g_assert_true(clg_gui_shows(clg_gui_find(window, "notice_bar"), "shopping <list>.txt"));
    clg_gui_picture(window, "bad-file");
    clg_gui_close(window);
}

static void test_a_huge_table_is_cut_but_searched_whole(void)
{
    GtkWidget *window = clg_gui_open();
    g_autoptr(GString) text = g_string_new_len(dump, strlen(dump) - 1);

    for (int i = 0; i < 3000; i++)
        g_string_append_printf(text, " cl_example_%04d", i);
    g_autofree char *path = write_file("huge.txt", g_string_append_c(text, '\n')->str);
    clg_window_open_paths(CLG_WINDOW(window), (const char *[]){path, NULL});
    clg_gui_activate(window, "search");
    clg_gui_settle();
    g_assert_true(clg_gui_shows(window, "more rows are not shown"));
    g_assert_false(clg_gui_shows(window, "cl_example_2999"));
    gtk_entry_set_text(clg_gui_find(window, "search"), "example_2999");
    clg_gui_settle();
    g_assert_true(clg_gui_shows(window, "cl_example_2999"));
    clg_gui_close(window);
}

static void test_each_report_is_saved_and_a_snapshot_opens(void)
{
    GtkWidget *window = clg_gui_open();
    g_autofree char *path = NULL;

    for (gsize i = 0; i < clg_n_formats; i++) {
        if (clg_formats[i].is_chart)
            continue;
        g_autofree char *name = g_strconcat("my report.", clg_formats[i].suffix, NULL);
        g_autofree char *action = g_strconcat("export-as::", clg_formats[i].suffix, NULL);
        g_free(path);
        path = write_file(name, NULL);
        choose_file(window, action, path);
        g_assert_true(clg_gui_shows(window, "was saved"));
        g_assert_true(g_file_test(path, G_FILE_TEST_IS_REGULAR));
    }
    g_assert_true(g_str_has_suffix(path, ".clgauge"));
    choose_file(window, "open", path);
    g_assert_cmpint(clg_state_get_selection(clg_gui_state(window))->machine->origin, ==, CLG_ORIGIN_SNAPSHOT);
    g_assert_true(
        clg_gui_shows(window, clg_state_get_live(clg_gui_state(window))->diagnosis->verdict.sentence));
    clg_gui_close(window);
}

static void test_an_unknown_suffix_gets_the_formats(void)
{
    GtkWidget *window = clg_gui_open();
    g_autofree char *path = write_file("report.docx", NULL);

    choose_file(window, "export", path);
    g_assert_true(clg_gui_shows(clg_gui_find(window, "notice_bar"), "html"));
    g_assert_false(g_file_test(path, G_FILE_TEST_EXISTS));
    clg_gui_close(window);
}

/* From a timeout, since the question runs a main loop of its own. */
static gboolean decline(gpointer asked)
{
    GtkDialog *question = find_dialog(GTK_TYPE_MESSAGE_DIALOG);

    if (!question)
        return G_SOURCE_CONTINUE;
    gtk_dialog_response(question, GTK_RESPONSE_CANCEL);
    *(gboolean *)asked = TRUE;
    return G_SOURCE_REMOVE;
}

static void test_it_asks_before_overwriting(void)
{
    GtkWidget *window = clg_gui_open();
    g_autofree char *path = write_file("report.md", "precious");
    g_autofree char *contents = NULL;
    GtkDialog *dialog = type_file_name(window, "export", path);
    gboolean asked = FALSE;

    g_timeout_add(20, decline, &asked);
    gtk_dialog_response(dialog, GTK_RESPONSE_ACCEPT);
    CLG_GUI_WAIT(g_atomic_int_get(&asked));
    gtk_dialog_response(dialog, GTK_RESPONSE_CANCEL);
    clg_gui_settle();
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_cmpstr(contents, ==, "precious");
    clg_gui_close(window);
}

static void test_a_report_and_a_screenshot_are_copied(void)
{
    GtkWidget *window = clg_gui_open();
    g_autofree char *path = write_file("window.png", NULL);

    clg_gui_activate(window, "copy-report");
    clg_gui_settle();
    g_autofree char *report = gtk_clipboard_wait_for_text(clipboard());
    g_assert_nonnull(strstr(report, "Portable Computing Language"));

    clg_gui_activate(window, "copy-screenshot");
    g_autoptr(GdkPixbuf) copied = gtk_clipboard_wait_for_image(clipboard());
    choose_file(window, "save-screenshot", path);
    g_autoptr(GdkPixbuf) saved = gdk_pixbuf_new_from_file(path, NULL);
    g_assert_cmpint(gdk_pixbuf_get_width(copied), >=, 900);
    g_assert_cmpint(gdk_pixbuf_get_width(saved), ==, gdk_pixbuf_get_width(copied));
    clg_gui_close(window);
}

int main(int argc, char **argv)
{
    clg_gui_init(&argc, &argv);
    g_test_add_func("/open/a-pasted-dump-is-compared-and-closed", test_a_pasted_dump_is_compared_and_closed);
    g_test_add_func("/open/a-bad-file-is-named-and-the-rest-open",
                    test_a_bad_file_is_named_and_the_rest_open);
    g_test_add_func("/open/a-huge-table-is-cut-but-searched-whole",
                    test_a_huge_table_is_cut_but_searched_whole);
    g_test_add_func("/export/each-report-is-saved-and-a-snapshot-opens",
                    test_each_report_is_saved_and_a_snapshot_opens);
    g_test_add_func("/export/an-unknown-suffix-gets-the-formats", test_an_unknown_suffix_gets_the_formats);
    g_test_add_func("/export/it-asks-before-overwriting", test_it_asks_before_overwriting);
    g_test_add_func("/export/a-report-and-a-screenshot-are-copied",
                    test_a_report_and_a_screenshot_are_copied);
    return g_test_run();
}
