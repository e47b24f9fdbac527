#include "gui/window-export.h"

#include "gui/file-dialog.h"
#include "gui/pages/benchmarks-page.h"
#include "gui/pages/history-page.h"
#include "gui/screenshot.h"
#include "gui/task.h"
#include "gui/widgets.h"
#include "report/export.h"

/* What was on show when the user asked, with references of its own. Reference-counted. */
typedef struct {
    ClgMachine *machine;
    const ClgDevice *device;
    GPtrArray *runs;
    gboolean compare; /* the two runs */
    ClgHistory *history;
    GdkPixbuf *picture; /* in place of all the above */
    char *path;         /* NULL for the clipboard */
} Export;

static void export_clear(gpointer data)
{
    Export *export = data;
    g_clear_pointer(&export->machine, clg_machine_unref);
    g_clear_pointer(&export->runs, g_ptr_array_unref);
    g_clear_pointer(&export->history, clg_history_unref);
    g_clear_object(&export->picture);
    g_free(export->path);
}

static void export_unref(gpointer export)
{
    g_rc_box_release_full(export, export_clear);
}

static GPtrArray *list_runs_on_show(ClgWindow *self, gboolean *compare)
{
    gpointer page = clg_window_get_page(self, clg_window_get_shown_page(self));
    ClgRun *before, *after;

    if (CLG_IS_BENCHMARKS_PAGE(page))
        return clg_benchmarks_page_list_runs(page);
    if (!CLG_IS_HISTORY_PAGE(page))
        return clg_run_array_new();
    *compare = clg_history_page_get_compared(page, &before, &after);
    if (!*compare)
        return clg_history_page_list_selected(page);

    GPtrArray *runs = clg_run_array_new();
    g_ptr_array_add(runs, clg_run_ref(before));
    g_ptr_array_add(runs, clg_run_ref(after));
    return runs;
}

static Export *export_new(ClgWindow *self)
{
    ClgState *state = clg_window_get_state(self);
    const ClgSelection *row = clg_state_get_selection(state);
    ClgHistory *history = clg_state_get_history(state);
    Export *export = g_rc_box_new0(Export);

    export->runs = list_runs_on_show(self, &export->compare);
    export->history = history ? clg_history_ref(history) : NULL;
    if (export->runs->len == 0) {
        g_clear_pointer(&export->runs, g_ptr_array_unref);
        export->machine = clg_machine_ref(row->machine);
        export->device = row->device;
    }
    return export;
}

/* Gives the Markdown for the clipboard, if that is where it goes. */
static gpointer write_export(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    const Export *export = input;
    ClgSubject subject = {export->machine, export->device, export->runs};
    g_autoptr(ClgComparison) comparison = NULL;

    if (export->picture) {
        clg_screenshot_save(export->picture, export->path, error);
        return NULL;
    }
    if (export->compare) {
        comparison = clg_compare(export->runs->pdata[0], export->runs->pdata[1], export->history, error);
        if (!comparison)
            return NULL;
        subject = (ClgSubject){.comparison = comparison};
    }
    if (!export->path)
        return clg_export_bytes(&subject, clg_format_for_path("md", NULL), error);
    clg_export_file(&subject, export->path, error);
    return NULL;
}

static void on_written(gpointer self, gpointer input, gpointer markdown, const GError *error)
{
    const Export *export = input;
    ClgState *state = clg_window_get_state(self);

    if (error) {
        clg_state_notify(state, GTK_MESSAGE_ERROR, error->message);
    } else if (markdown) {
        g_autofree char *text = g_strndup(g_bytes_get_data(markdown, NULL), g_bytes_get_size(markdown));
        clg_copy_text(self, text);
        clg_state_notify(state, GTK_MESSAGE_INFO,
                         _("The report was copied. Paste it into a bug report or a forum post."));
    } else {
        g_autofree char *name = g_filename_display_basename(export->path);
        g_autofree char *text = g_strdup_printf(_("“%s” was saved."), name);
        clg_state_notify(state, GTK_MESSAGE_INFO, text);
    }
}

static const ClgJob export_job = {.work = write_export,
                                  .done = on_written,
                                  .free_input = export_unref,
                                  .free_result = (GDestroyNotify)g_bytes_unref};

static void on_path_chosen(gpointer self, const char *const *paths, gpointer data)
{
    Export *export = data;

    export->path = g_strdup(paths[0]);
    clg_task_start(self, &export_job, g_rc_box_acquire(export));
}

static void ask_and_save(ClgWindow *self, Export *export, const char *title, const char *suffix)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *date = g_date_time_format(now, "%F");
    g_autofree char *name = g_strdup_printf("clgauge-%s.%s", date, suffix);

    clg_file_dialog_show(self, &(ClgFileDialog){.action = GTK_FILE_CHOOSER_ACTION_SAVE,
                                                .title = title,
                                                .name = name,
                                                .chosen = on_path_chosen,
                                                .data = export,
                                                .free_data = export_unref});
}

void clg_window_save_report(ClgWindow *self, const char *suffix)
{
    Export *export = export_new(self);
    const char *title = export->compare  ? _("Export the Comparison")
                        : export->runs   ? _("Export the Results")
                        : export->device ? _("Export a Report on the Device")
                                         : _("Export a Report on the Computer");

    ask_and_save(self, export, title, suffix);
}

void clg_window_copy_report(ClgWindow *self)
{
    clg_task_start(self, &export_job, export_new(self));
}

void clg_window_save_screenshot(ClgWindow *self)
{
    Export *export = g_rc_box_new0(Export);

    clg_window_clear_view(self);
    export->picture = clg_screenshot_take(self);
    ask_and_save(self, export, _("Save the Screenshot"), "png");
}

void clg_window_copy_screenshot(ClgWindow *self)
{
    clg_window_clear_view(self);
    g_autoptr(GdkPixbuf) picture = clg_screenshot_take(self);
    gtk_clipboard_set_image(gtk_widget_get_clipboard(GTK_WIDGET(self), GDK_SELECTION_CLIPBOARD), picture);
    clg_state_notify(clg_window_get_state(self), GTK_MESSAGE_INFO, _("The screenshot was copied."));
}

void clg_export_fill_menu(GMenu *menu)
{
    for (gsize i = 0; i < clg_n_formats; i++) {
        /* Translators: a menu item that saves in a format, such as "PDF report (.pdf)…". */
        g_autofree char *label =
            g_strdup_printf(_("%s (.%s)…"), _(clg_formats[i].label), clg_formats[i].suffix);
        g_autofree char *action = g_strconcat("win.export-as::", clg_formats[i].suffix, NULL);
        g_menu_append(menu, label, action);
    }
}
