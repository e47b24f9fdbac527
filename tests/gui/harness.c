#include "harness.h"

#include "gui/application.h"
#include "gui/screenshot.h"
#include "gui/task.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib abandons the table of quarks that it makes at load, once a file chooser has outgrown it. Its stack has
 * no symbol to suppress, so what libraries allocate before the program starts is left out of the check. */
__attribute__((section(".preinit_array"), used)) static void (*pause_leak_check)(void) = __lsan_disable;

__attribute__((constructor)) static void resume_leak_check(void)
{
    __lsan_enable();
}
#endif

typedef gboolean (*Match)(GtkWidget *widget, const char *text);

typedef struct {
    Match match;
    const char *text;
    GtkWidget *found;
} Search;

typedef struct {
    const char *text;
    GtkTreePath *path;
} RowSearch;

static ClgApplication *application;

void clg_gui_init(int *argc, char ***argv)
{
    g_autoptr(GError) error = NULL;

    g_setenv("NO_AT_BRIDGE", "1", TRUE);
    clg_test_init(argc, argv);
    application = clg_application_new();
    g_application_register(G_APPLICATION(application), NULL, &error);
    g_assert_no_error(error);
}

GtkWidget *clg_gui_launch(void)
{
    GtkWidget *window = GTK_WIDGET(clg_window_new(GTK_APPLICATION(application)));

    gtk_widget_show(window);
    return window;
}

GtkWidget *clg_gui_open(void)
{
    GtkWidget *window = clg_gui_launch();

    CLG_GUI_WAIT(!clg_state_is_probing(clg_gui_state(window)));
    clg_gui_settle();
    return window;
}

void clg_gui_close(GtkWidget *window)
{
    gtk_widget_destroy(window);
    CLG_GUI_WAIT(clg_tasks_idle());
}

ClgState *clg_gui_state(GtkWidget *window)
{
    return clg_window_get_state(CLG_WINDOW(window));
}

static gboolean keep_going(gpointer data)
{
    return G_SOURCE_CONTINUE;
}

void clg_gui_iterate(gint64 since, const char *condition)
{
    guint wake = g_timeout_add(50, keep_going, NULL);

    if (g_get_monotonic_time() - since > 5 * G_TIME_SPAN_MINUTE)
        g_error("never came true: %s", condition);
    g_main_context_iteration(NULL, TRUE);
    g_source_remove(wake);
}

static void raise_flag(ClgWindow *window, gpointer flag)
{
    *(gboolean *)flag = TRUE;
}

void clg_gui_settle(void)
{
    gboolean filled = FALSE;

    clg_when_filled(CLG_WINDOW(gtk_application_get_active_window(GTK_APPLICATION(application))), raise_flag,
                    &filled);
    CLG_GUI_WAIT(g_atomic_int_get(&filled));
}

void clg_gui_activate(GtkWidget *window, const char *action)
{
    g_autofree char *name = NULL;
    g_autoptr(GVariant) target = NULL;

    g_assert_true(g_action_parse_detailed_name(action, &name, &target, NULL));
    g_assert_true(g_action_group_get_action_enabled(G_ACTION_GROUP(window), name));
    g_action_group_activate_action(G_ACTION_GROUP(window), name, target);
}

static void visit(GtkWidget *widget, gpointer data)
{
    Search *search = data;

    if (search->found && gtk_widget_get_mapped(search->found))
        return;
    if ((!search->found || gtk_widget_get_mapped(widget)) && search->match(widget, search->text))
        search->found = widget;
    if (GTK_IS_CONTAINER(widget))
        gtk_container_forall(GTK_CONTAINER(widget), visit, search);
}

static GtkWidget *find(gpointer root, Match match, const char *text)
{
    Search search = {match, text};

    visit(root, &search);
    return search.found;
}

static gboolean has_id(GtkWidget *widget, const char *id)
{
    return g_strcmp0(gtk_buildable_get_name(GTK_BUILDABLE(widget)), id) == 0;
}

gpointer clg_gui_find(gpointer root, const char *id)
{
    GtkWidget *widget = find(root, has_id, id);

    if (!widget)
        g_error("no widget has the id %s", id);
    return widget;
}

static gboolean row_holds(GtkTreeModel *model, GtkTreePath *path, GtkTreeIter *iter, gpointer data)
{
    RowSearch *search = data;

    for (int i = 0; i < gtk_tree_model_get_n_columns(model) && !search->path; i++) {
        g_autofree char *cell = NULL;
        g_autofree char *plain = NULL;
        if (gtk_tree_model_get_column_type(model, i) == G_TYPE_STRING)
            gtk_tree_model_get(model, iter, i, &cell, -1);
        if (cell)
            pango_parse_markup(cell, -1, 0, NULL, &plain, NULL, NULL);
        if (cell && strstr(plain ? plain : cell, search->text))
            search->path = gtk_tree_path_copy(path);
    }
    return search->path != NULL;
}

GtkTreePath *clg_gui_find_row(GtkTreeView *view, const char *text)
{
    RowSearch search = {text};

    if (gtk_tree_view_get_model(view))
        gtk_tree_model_foreach(gtk_tree_view_get_model(view), row_holds, &search);
    return search.path;
}

void clg_gui_select(GtkWidget *window, const char *text)
{
    GtkTreeView *tree = clg_gui_find(clg_gui_find(window, "sidebar"), "tree");
    g_autoptr(GtkTreePath) path = clg_gui_find_row(tree, text);

    if (!path)
        g_error("no row of the tree holds %s", text);
    gtk_tree_view_set_cursor(tree, path, NULL, FALSE);
}

static gboolean shows(GtkWidget *widget, const char *text)
{
    g_autoptr(GtkTreePath) row = NULL;
    g_autofree char *contents = NULL;

    if (!gtk_widget_get_mapped(widget))
        return FALSE;
    if (GTK_IS_TREE_VIEW(widget))
        row = clg_gui_find_row(GTK_TREE_VIEW(widget), text);
    else if (GTK_IS_TEXT_VIEW(widget))
        g_object_get(gtk_text_view_get_buffer(GTK_TEXT_VIEW(widget)), "text", &contents, NULL);
    else if (GTK_IS_LABEL(widget))
        contents = g_strdup(gtk_label_get_text(GTK_LABEL(widget)));
    return row || (contents && strstr(contents, text));
}

gboolean clg_gui_shows(gpointer root, const char *text)
{
    return find(root, shows, text) != NULL;
}

static gboolean is_button(GtkWidget *widget, const char *name)
{
    return GTK_IS_BUTTON(widget) && gtk_widget_get_mapped(widget) && gtk_widget_is_sensitive(widget) &&
           g_strcmp0(atk_object_get_name(gtk_widget_get_accessible(widget)), name) == 0;
}

void clg_gui_click(gpointer root, const char *name)
{
    GtkWidget *button = find(root, is_button, name);

    if (!button)
        g_error("no button that can be clicked is called %s", name);
    gtk_button_clicked(GTK_BUTTON(button));
}

void clg_gui_picture(GtkWidget *window, const char *name)
{
    const char *folder = g_getenv("CLGAUGE_TEST_PICTURES");

    if (!folder)
        return;
    gtk_test_widget_wait_for_draw(window);
    g_autofree char *path = g_strdup_printf("%s/%s.png", folder, name);
    g_autoptr(GdkPixbuf) picture = clg_screenshot_take(CLG_WINDOW(window));
    g_assert_true(clg_screenshot_save(picture, path, NULL));
}
