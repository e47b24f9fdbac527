#include "gui/pages/benchmarks-page.h"

#include "gui/file-dialog.h"
#include "gui/pages/kernel-panel.h"
#include "gui/pages/runs-view.h"
#include "gui/pages/suite-panel.h"
#include "gui/status-view.h"
#include "gui/task.h"
#include "history/record.h"

struct _ClgBenchmarksPage {
    GtkBox parent;
    GtkWidget *unsaved_bar;
    GtkLabel *unsaved_text;
    GtkStack *bench_views;
    ClgStatusView *bench_status;
    ClgRunsView *file_results;
    GtkStack *bench_panels;
    ClgSuitePanel *suite;
    ClgKernelPanel *kernel;

    ClgState *state;
    GPtrArray *unsaved; /* every run that could not be saved, until it has been */
};

G_DEFINE_FINAL_TYPE(ClgBenchmarksPage, clg_benchmarks_page, GTK_TYPE_BOX)

static gboolean can_run(const ClgSelection *selection)
{
    return selection->machine->origin == CLG_ORIGIN_LIVE && clg_selection_pick_device(selection);
}

static void show_status(ClgBenchmarksPage *self, const char *icon, const char *title, const char *description)
{
    clg_status_view_set(self->bench_status, icon, title, description);
    gtk_stack_set_visible_child_name(self->bench_views, "status");
}

static void show_file(ClgBenchmarksPage *self, const ClgSelection *selection)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new();

    CLG_EACH (ClgRun, run, selection->machine->runs)
        if (!selection->device || clg_run_is_of(run, selection->device))
            g_ptr_array_add(runs, run);
    clg_runs_view_set(self->file_results, runs, TRUE);
    if (runs->len > 0)
        gtk_stack_set_visible_child_name(self->bench_views, "file");
    else
        show_status(self, "text-x-generic-symbolic", _("No Results in This File"),
                    _("Benchmarks run only on this computer. Select one of its devices to run them."));
}

static void refresh(ClgBenchmarksPage *self)
{
    const ClgSelection *selection = clg_state_get_selection(self->state);

    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    if (can_run(selection))
        gtk_stack_set_visible_child_name(self->bench_views, "live");
    else if (selection->machine->origin != CLG_ORIGIN_LIVE)
        show_file(self, selection);
    else if (clg_state_is_probing(self->state))
        show_status(self, "content-loading-symbolic", _("Looking for Devices"),
                    _("The tests appear as soon as a driver has answered."));
    else
        show_status(self, "computer-fail-symbolic", _("No Device to Test"),
                    _("This row has no OpenCL device. The Overview says why, and what fixes it."));
}

static void on_run_requested(ClgBenchmarksPage *self, const ClgRun *repeat)
{
    if (clg_state_is_busy(self->state))
        return;
    if (!can_run(clg_state_get_selection(self->state))) {
        clg_state_notify(self->state, GTK_MESSAGE_INFO,
                         _("Select a device of this computer to run the benchmarks."));
        return;
    }
    gtk_stack_set_visible_child(self->bench_panels, GTK_WIDGET(self->suite));
    clg_suite_panel_run(self->suite, repeat);
}

static void on_save_failed(ClgBenchmarksPage *self, const ClgRecording *recording)
{
    g_autofree char *text =
        g_strdup_printf(_("The results were not saved, and will be lost when the window closes. %s"),
                        recording->save_error->message);

    CLG_EACH (ClgRun, run, recording->runs)
        if (!run->file)
            g_ptr_array_add(self->unsaved, clg_run_copy(run));
    clg_label_show_text(self->unsaved_text, text);
    gtk_widget_show(self->unsaved_bar);
    if (recording->comparison)
        clg_state_notify(self->state, GTK_MESSAGE_WARNING,
                         _("The results were not saved. The Benchmarks page can save them elsewhere."));
}

typedef struct {
    ClgRecording recording;
    char *folder;
} Rescue;

static void free_rescue(gpointer data)
{
    Rescue *rescue = data;

    g_ptr_array_unref(rescue->recording.runs);
    g_clear_error(&rescue->recording.save_error);
    g_free(rescue->folder);
    g_free(rescue);
}

static gpointer save_elsewhere(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    Rescue *rescue = input;

    clg_recording_save_in(&rescue->recording, rescue->folder, error);
    return NULL;
}

static void on_saved_elsewhere(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    ClgBenchmarksPage *self = owner;
    Rescue *rescue = input;

    if (error) {
        rescue->recording.save_error = g_error_copy(error);
        on_save_failed(self, &rescue->recording);
        return;
    }
    clg_state_notify(
        self->state, GTK_MESSAGE_INFO,
        _("The results were saved. Import them on the History page once its folder can be written."));
}

static void on_folder_chosen(gpointer owner, const char *const *paths, gpointer data)
{
    static const ClgJob job = {.work = save_elsewhere, .done = on_saved_elsewhere, .free_input = free_rescue};
    ClgBenchmarksPage *self = owner;
    Rescue *rescue = g_new(Rescue, 1);

    *rescue = (Rescue){{self->unsaved}, g_strdup(paths[0])};
    self->unsaved = clg_run_array_new();
    gtk_widget_hide(self->unsaved_bar);
    clg_task_start(self, &job, rescue);
}

static void on_save_elsewhere(ClgBenchmarksPage *self)
{
    clg_file_dialog_show(self,
                         &(ClgFileDialog){GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER,
                                          _("Choose a Folder for the Results"), .chosen = on_folder_chosen});
}

void clg_benchmarks_page_open_kernel(ClgBenchmarksPage *self, const char *path)
{
    if (!can_run(clg_state_get_selection(self->state)))
        clg_state_select(self->state, &(ClgSelection){clg_state_get_live(self->state)});
    gtk_stack_set_visible_child(self->bench_panels, GTK_WIDGET(self->kernel));
    clg_kernel_panel_open(self->kernel, path);
}

GPtrArray *clg_benchmarks_page_list_runs(ClgBenchmarksPage *self)
{
    const ClgSelection *selection = clg_state_get_selection(self->state);

    if (selection->machine->origin != CLG_ORIGIN_LIVE)
        return clg_runs_view_list(self->file_results);
    return can_run(selection) ? clg_suite_panel_list_runs(self->suite) : clg_run_array_new();
}

GtkWidget *clg_benchmarks_page_new(ClgState *state)
{
    ClgBenchmarksPage *self = g_object_new(CLG_TYPE_BENCHMARKS_PAGE, NULL);

    self->state = g_object_ref(state);
    self->unsaved = clg_run_array_new();
    clg_suite_panel_set_state(self->suite, state);
    clg_kernel_panel_set_state(self->kernel, state);
    g_signal_connect_object(state, "selection-changed", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "run-requested", G_CALLBACK(on_run_requested), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    return GTK_WIDGET(self);
}

static void clg_benchmarks_page_finalize(GObject *object)
{
    ClgBenchmarksPage *self = CLG_BENCHMARKS_PAGE(object);

    g_object_unref(self->state);
    g_ptr_array_unref(self->unsaved);
    G_OBJECT_CLASS(clg_benchmarks_page_parent_class)->finalize(object);
}

static void clg_benchmarks_page_class_init(ClgBenchmarksPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_benchmarks_page_finalize;
    g_type_ensure(CLG_TYPE_STATUS_VIEW);
    g_type_ensure(CLG_TYPE_RUNS_VIEW);
    g_type_ensure(CLG_TYPE_SUITE_PANEL);
    g_type_ensure(CLG_TYPE_KERNEL_PANEL);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/benchmarks-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgBenchmarksPage, unsaved_bar);
    gtk_widget_class_bind_template_child(widget_class, ClgBenchmarksPage, unsaved_text);
    gtk_widget_class_bind_template_child(widget_class, ClgBenchmarksPage, bench_views);
    gtk_widget_class_bind_template_child(widget_class, ClgBenchmarksPage, bench_status);
    gtk_widget_class_bind_template_child(widget_class, ClgBenchmarksPage, file_results);
    gtk_widget_class_bind_template_child(widget_class, ClgBenchmarksPage, bench_panels);
    gtk_widget_class_bind_template_child(widget_class, ClgBenchmarksPage, suite);
    gtk_widget_class_bind_template_child(widget_class, ClgBenchmarksPage, kernel);
    gtk_widget_class_bind_template_callback(widget_class, on_save_elsewhere);
    gtk_widget_class_bind_template_callback(widget_class, on_save_failed);
}

static void clg_benchmarks_page_init(ClgBenchmarksPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
