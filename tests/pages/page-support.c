#include "page-support.h"

#include "history/store.h"

GtkWidget *clg_page_open(const char *page)
{
    GtkWidget *window = clg_gui_open();
    g_autofree char *action = g_strconcat("page::", page, NULL);

    gtk_window_resize(GTK_WINDOW(window), 1024, 600);
    clg_gui_activate(window, action);
    clg_gui_settle();
    return window;
}

void clg_page_forget_history(void)
{
    g_autofree char *folder = clg_store_get_folder();
    g_autofree char *bin = clg_test_folder();
    g_autofree char *target = g_build_filename(bin, "history", NULL);

    if (g_file_test(folder, G_FILE_TEST_EXISTS))
        g_assert_cmpint(rename(folder, target), ==, 0);
}

void clg_page_show(GtkWidget *window, const char *stack, const char *child)
{
    gtk_stack_set_visible_child_name(clg_gui_find(window, stack), child);
    clg_gui_settle();
}

void clg_page_type(GtkWidget *window, const char *entry, const char *text)
{
    gtk_entry_set_text(clg_gui_find(window, entry), text);
}

static GtkFileChooser *find_dialog(void)
{
    g_autoptr(GList) windows = gtk_window_list_toplevels();

    for (GList *item = windows; item; item = item->next)
        if (GTK_IS_FILE_CHOOSER_DIALOG(item->data) && gtk_widget_get_mapped(item->data))
            return item->data;
    return NULL;
}

static gboolean holds(GtkFileChooser *dialog, const char *path)
{
    g_autofree char *chosen = gtk_file_chooser_get_filename(dialog);
    return g_strcmp0(chosen, path) == 0;
}

void clg_page_click_and_choose(GtkWidget *window, const char *button, const char *path)
{
    clg_gui_click(window, button);
    CLG_GUI_WAIT(find_dialog());
    GtkFileChooser *dialog = find_dialog();
    if (gtk_file_chooser_get_action(dialog) == GTK_FILE_CHOOSER_ACTION_SAVE)
        gtk_file_chooser_set_current_name(dialog, path);
    else
        gtk_file_chooser_set_filename(dialog, path);
    CLG_GUI_WAIT(holds(dialog, path));
    gtk_dialog_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);
    CLG_GUI_WAIT(!find_dialog());
    clg_gui_settle();
}

static void check_name(GtkWidget *widget, gpointer data)
{
    if (!gtk_widget_get_mapped(widget))
        return;
    if (GTK_IS_BUTTON(widget) || GTK_IS_ENTRY(widget) || GTK_IS_COMBO_BOX(widget) ||
        GTK_IS_TREE_VIEW(widget) || GTK_IS_TEXT_VIEW(widget) || GTK_IS_DRAWING_AREA(widget)) {
        AtkObject *accessible = gtk_widget_get_accessible(widget);
        g_autoptr(GList) labels = gtk_widget_list_mnemonic_labels(widget);
        const char *name = atk_object_get_name(accessible);

        if (!labels && !(name && *name))
            g_error("a %s has no name", G_OBJECT_TYPE_NAME(widget));
    } else if (GTK_IS_CONTAINER(widget)) {
        gtk_container_foreach(GTK_CONTAINER(widget), check_name, NULL);
    }
}

void clg_page_check(GtkWidget *window, const char *picture)
{
    int width, height;

    clg_gui_settle();
    clg_gui_picture(window, picture);
    check_name(clg_gui_find(window, "pages"), NULL);
    gtk_widget_get_preferred_width(window, &width, NULL);
    gtk_widget_get_preferred_height_for_width(window, 1024, &height, NULL);
    g_assert_cmpint(width, <=, 1024);
    g_assert_cmpint(height, <=, 600);
}
