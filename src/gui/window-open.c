#include "gui/window-open.h"

#include "doctor/doctor.h"
#include "gui/file-dialog.h"
#include "gui/pages/benchmarks-page.h"
#include "gui/task.h"
#include "import/open.h"

/* One task for all, so that they join the tree in the order given. */
typedef struct {
    GPtrArray *paths;
    GBytes *text; /* or NULL */
    GPtrArray *machines;
    GString *errors;
} Opening;

static void opening_free(gpointer data)
{
    Opening *opening = data;
    g_ptr_array_unref(opening->paths);
    g_bytes_unref(opening->text);
    g_ptr_array_unref(opening->machines);
    g_string_free(opening->errors, TRUE);
    g_free(opening);
}

static void read_one(Opening *opening, const char *path)
{
    g_autoptr(GError) error = NULL;
    ClgMachine *machine =
        path ? clg_open_path(path, &error) : clg_open_bytes(opening->text, _("Pasted text"), &error);

    if (!machine) {
        g_string_append_printf(opening->errors, "%s%s", opening->errors->len ? "\n" : "", error->message);
        return;
    }
    clg_doctor_judge_if_dump(machine);
    g_ptr_array_add(opening->machines, machine);
}

static gpointer read_all(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    Opening *opening = input;

    if (opening->text)
        read_one(opening, NULL);
    for (guint i = 0; i < opening->paths->len && !g_cancellable_is_cancelled(cancellable); i++)
        read_one(opening, opening->paths->pdata[i]);
    return NULL;
}

static void on_read(gpointer self, gpointer input, gpointer result, const GError *error)
{
    const Opening *opening = input;
    ClgState *state = clg_window_get_state(self);

    clg_state_add_machines(state, opening->machines);
    if (opening->errors->len)
        clg_state_notify(state, GTK_MESSAGE_ERROR, opening->errors->str);
}

/* Takes `paths` and `text`. */
static void start_opening(ClgWindow *self, GPtrArray *paths, GBytes *text)
{
    static const ClgJob job = {.work = read_all, .done = on_read, .free_input = opening_free};
    Opening *opening = g_new(Opening, 1);

    *opening = (Opening){paths, text, g_ptr_array_new_with_free_func((GDestroyNotify)clg_machine_unref),
                         g_string_new(NULL)};
    clg_task_start(self, &job, opening);
}

void clg_window_open_paths(ClgWindow *self, const char *const *paths)
{
    GPtrArray *to_read = g_ptr_array_new_with_free_func(g_free);

    for (; *paths; paths++) {
        if (!g_str_has_suffix(*paths, ".cl")) {
            g_ptr_array_add(to_read, g_strdup(*paths));
            continue;
        }
        clg_window_show_page(self, "benchmarks");
        clg_benchmarks_page_open_kernel(CLG_BENCHMARKS_PAGE(clg_window_get_page(self, "benchmarks")), *paths);
    }
    start_opening(self, to_read, NULL);
}

static void open_text(ClgWindow *self, const char *text)
{
    /* One byte past the limit is enough for the reader to refuse it. */
    start_opening(self, g_ptr_array_new(), g_bytes_new(text, strnlen(text, CLG_OPEN_LIMIT + 1)));
}

static void open_uris(ClgWindow *self, char **uris)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    for (; *uris; uris++) {
        g_autofree char *path = g_filename_from_uri(*uris, NULL, NULL);
        if (path)
            g_strv_builder_add(builder, path);
        else
            clg_state_notify(
                clg_window_get_state(self), GTK_MESSAGE_ERROR,
                _("clgauge opens only files on this computer. Download it first, or paste its text."));
    }
    g_auto(GStrv) paths = g_strv_builder_end(builder);
    clg_window_open_paths(self, (const char *const *)paths);
}

static void on_files_chosen(gpointer self, const char *const *paths, gpointer data)
{
    clg_window_open_paths(self, paths);
}

void clg_window_ask_to_open(ClgWindow *self)
{
    clg_file_dialog_show(self,
                         &(ClgFileDialog){.action = GTK_FILE_CHOOSER_ACTION_OPEN,
                                          .title = _("Open a Run, a Snapshot, clinfo Output or a Kernel"),
                                          .multiple = TRUE,
                                          .chosen = on_files_chosen});
}

static void on_pasted_text(GtkClipboard *clipboard, const char *text, gpointer data)
{
    g_autoptr(ClgWindow) self = data;

    if (text)
        open_text(self, text);
    else
        clg_state_notify(clg_window_get_state(self), GTK_MESSAGE_WARNING,
                         _("The clipboard holds no text. Copy the output of clinfo, then paste it here."));
}

static void on_pasted_uris(GtkClipboard *clipboard, char **uris, gpointer data)
{
    g_autoptr(ClgWindow) self = data;

    if (uris)
        open_uris(self, uris);
    else
        gtk_clipboard_request_text(clipboard, on_pasted_text, g_steal_pointer(&self));
}

void clg_window_paste(ClgWindow *self)
{
    gtk_clipboard_request_uris(gtk_widget_get_clipboard(GTK_WIDGET(self), GDK_SELECTION_CLIPBOARD),
                               on_pasted_uris, g_object_ref(self));
}

static void on_drop(ClgWindow *self, GdkDragContext *context, int x, int y, GtkSelectionData *data)
{
    g_auto(GStrv) uris = gtk_selection_data_get_uris(data);
    g_autofree char *text = (char *)gtk_selection_data_get_text(data);

    if (uris)
        open_uris(self, uris);
    else if (text)
        open_text(self, text);
}

void clg_window_accept_drops(ClgWindow *self)
{
    gtk_drag_dest_set(GTK_WIDGET(self), GTK_DEST_DEFAULT_ALL, NULL, 0, GDK_ACTION_COPY);
    gtk_drag_dest_add_uri_targets(GTK_WIDGET(self));
    gtk_drag_dest_add_text_targets(GTK_WIDGET(self));
    g_signal_connect(self, "drag-data-received", G_CALLBACK(on_drop), NULL);
}
