#include "gui/file-dialog.h"

#include "model/base.h"

#define DIALOG_KEY "clg-file-dialog"

typedef struct {
    GtkFileChooserNative *chooser;
    gpointer widget;
    ClgFileDialog dialog;
} Showing;

static void showing_free(gpointer data)
{
    Showing *showing = data;

    gtk_native_dialog_destroy(GTK_NATIVE_DIALOG(showing->chooser));
    g_object_unref(showing->chooser);
    if (showing->dialog.free_data)
        showing->dialog.free_data(showing->dialog.data);
    g_free(showing);
}

static void on_response(GtkFileChooser *chooser, int response, Showing *showing)
{
    GSList *names = response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_filenames(chooser) : NULL;
    g_autoptr(GPtrArray) paths = g_ptr_array_new_null_terminated(1, g_free, TRUE);

    for (GSList *name = names; name; name = name->next)
        g_ptr_array_add(paths, name->data);
    g_slist_free(names);
    g_object_steal_data(showing->widget, DIALOG_KEY);
    if (paths->len > 0)
        showing->dialog.chosen(showing->widget, (const char *const *)paths->pdata, showing->dialog.data);
    showing_free(showing);
}

static void add_filter(GtkFileChooser *chooser, const char *name, const char *pattern)
{
    GtkFileFilter *filter = gtk_file_filter_new();

    gtk_file_filter_set_name(filter, name);
    gtk_file_filter_add_pattern(filter, pattern);
    gtk_file_chooser_add_filter(chooser, filter);
}

void clg_file_dialog_show(gpointer widget, const ClgFileDialog *dialog)
{
    GtkFileChooserNative *native = gtk_file_chooser_native_new(
        dialog->title, GTK_WINDOW(gtk_widget_get_toplevel(widget)), dialog->action, NULL, NULL);
    GtkFileChooser *chooser = GTK_FILE_CHOOSER(native);
    Showing *showing = g_new(Showing, 1);

    *showing = (Showing){native, widget, *dialog};
    gtk_file_chooser_set_do_overwrite_confirmation(chooser, TRUE);
    gtk_file_chooser_set_select_multiple(chooser, dialog->multiple);
    if (dialog->name)
        gtk_file_chooser_set_current_name(chooser, dialog->name);
    if (dialog->pattern) {
        add_filter(chooser, dialog->kind, dialog->pattern);
        add_filter(chooser, _("All files"), "*");
    }
    g_object_set_data_full(widget, DIALOG_KEY, showing, showing_free);
    g_signal_connect(native, "response", G_CALLBACK(on_response), showing);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(native), TRUE);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(native));
}
