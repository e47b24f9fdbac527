#include "gui/pages/suite-panel.h"

#include "gui/pages/ab-offer.h"
#include "gui/pages/options-button.h"
#include "gui/pages/runs-view.h"
#include "gui/pages/suite-job.h"
#include "gui/pages/test-picker.h"

/* Drawing competes with the device under test, so progress is shown no more often than this. */
enum {
    UPDATE_MS = 200
};

struct _ClgSuitePanel {
    GtkBox parent;
    GtkWidget *suite_controls;
    GtkToggleButton *quick_set;
    GtkToggleButton *full_set;
    ClgOptionsButton *options;
    GtkWidget *suite_run;
    GtkWidget *suite_progress;
    GtkLabel *progress_text;
    GtkProgressBar *progress_bar;
    GtkScrolledWindow *suite_scroller;
    ClgRunsView *results;
    ClgAbOffer *ab_offer;
    ClgTestPicker *picker;

    ClgState *state;
    gboolean running;
    gboolean holds_unsaved;     /* the results on show are in no history, so it must not replace them */
    ClgSuiteProgress *progress; /* not shown yet */
    guint update_source;
};

G_DEFINE_FINAL_TYPE(ClgSuitePanel, clg_suite_panel, GTK_TYPE_BOX)

static void on_latest_loaded(gpointer owner, gpointer order, gpointer runs, const GError *error)
{
    ClgSuitePanel *self = owner;

    if (!self->running && !self->holds_unsaved)
        clg_runs_view_set(self->results, runs, TRUE);
}

static void load_latest(ClgSuitePanel *self)
{
    static const ClgJob job = {.work = clg_suite_order_load_latest,
                               .done = on_latest_loaded,
                               .free_input = (GDestroyNotify)clg_suite_order_free,
                               .free_result = (GDestroyNotify)g_ptr_array_unref,
                               .latest_only = TRUE};

    if (gtk_widget_get_mapped(GTK_WIDGET(self)) && !self->running)
        clg_task_start(self, &job, clg_suite_order_new(self->state));
}

static void on_selection_changed(ClgSuitePanel *self)
{
    clg_ab_offer_update(self->ab_offer, clg_state_get_selection(self->state));
    load_latest(self);
}

static gboolean show_progress(gpointer data)
{
    ClgSuitePanel *self = data;

    clg_label_show_text(self->progress_text, self->progress->doing);
    gtk_progress_bar_set_fraction(self->progress_bar, self->progress->fraction);
    clg_runs_view_set(self->results, self->progress->runs, FALSE);
    self->update_source = 0;
    return G_SOURCE_REMOVE;
}

static void on_progress(gpointer owner, gpointer progress)
{
    ClgSuitePanel *self = owner;

    g_clear_pointer(&self->progress, clg_suite_progress_free);
    self->progress = clg_suite_progress_copy(progress);
    if (!self->update_source)
        self->update_source = g_timeout_add(UPDATE_MS, show_progress, self);
}

static void set_running(ClgSuitePanel *self, gboolean running)
{
    self->running = running;
    g_clear_handle_id(&self->update_source, g_source_remove);
    gtk_widget_set_visible(self->suite_progress, running);
    gtk_widget_set_visible(self->suite_controls, !running);
}

static const char *describe_outcome(const ClgRecording *recording)
{
    gboolean problem = FALSE, cancelled = recording->runs->len == 0;

    CLG_EACH (const ClgRun, run, recording->runs) {
        problem |= clg_run_has_problem(run);
        cancelled |= run->cancelled;
    }
    if (cancelled)
        return NULL;
    if (recording->comparison)
        return recording->comparison->sentence;
    return problem ? _("The run has ended, and not every test passed.")
                   : _("The run has ended, and every result is correct.");
}

static void on_finished(gpointer owner, gpointer order, gpointer result, const GError *error)
{
    ClgSuitePanel *self = owner;
    const ClgRecording *recording = result;
    const char *outcome = recording ? describe_outcome(recording) : NULL;

    set_running(self, FALSE);
    clg_state_end_run(self->state, outcome);
    clg_state_reload_history(self->state);
    if (!recording) {
        clg_state_notify(self->state, GTK_MESSAGE_ERROR, error->message);
        return;
    }
    clg_runs_view_set(self->results, recording->runs, TRUE);
    self->holds_unsaved = recording->save_error != NULL;
    if (recording->save_error)
        g_signal_emit_by_name(self, "save-failed", recording);
    if (recording->comparison && outcome)
        clg_state_request_compare(self->state, recording->comparison->before, recording->comparison->after);
}

static const ClgJob suite_job = {.work = clg_suite_order_run,
                                 .done = on_finished,
                                 .progress = on_progress,
                                 .free_input = (GDestroyNotify)clg_suite_order_free,
                                 .free_result = (GDestroyNotify)clg_recording_free,
                                 .free_update = (GDestroyNotify)clg_suite_progress_free};

static gboolean read_choices(ClgSuitePanel *self, ClgSuiteOrder *order, GError **error)
{
    ClgSuiteOptions *options = &order->options;

    if (!clg_options_button_read(self->options, options, error))
        return FALSE;
    options->label = g_strdup(options->label);
    options->tests = clg_test_picker_list(self->picker);
    return options->tests->len > 0 || options->repeat ||
           clg_refuse(error, _("Tick at least one test to run."));
}

/* Takes `order`. */
static void start(ClgSuitePanel *self, ClgSuiteOrder *order)
{
    g_autoptr(GError) error = NULL;

    if (!read_choices(self, order, &error)) {
        clg_state_notify(self->state, GTK_MESSAGE_ERROR, error->message);
        clg_suite_order_free(order);
        return;
    }
    self->holds_unsaved = FALSE;
    set_running(self, TRUE);
    clg_label_show_text(self->progress_text, _("Starting…"));
    gtk_progress_bar_set_fraction(self->progress_bar, 0);
    clg_runs_view_set(self->results, NULL, FALSE);
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->suite_scroller), 0);
    clg_state_begin_run(self->state);
    clg_task_start(self, &suite_job, order);
}

void clg_suite_panel_run(ClgSuitePanel *self, const ClgRun *repeat)
{
    ClgSuiteOrder *order = clg_suite_order_new(self->state);

    if (repeat)
        clg_suite_order_repeat(order, repeat);
    start(self, order);
}

static void on_run(ClgSuitePanel *self)
{
    clg_suite_panel_run(self, NULL);
}

static void on_ab(ClgSuitePanel *self)
{
    ClgSuiteOrder *order = clg_suite_order_new(self->state);

    g_ptr_array_unref(order->devices);
    order->devices = clg_ab_offer_list_pair(self->ab_offer);
    order->alternate = TRUE;
    start(self, order);
}

static void on_cancel(ClgSuitePanel *self)
{
    clg_task_cancel(self, &suite_job);
}

static void on_busy_changed(ClgSuitePanel *self)
{
    gboolean idle = !clg_state_is_busy(self->state);

    gtk_widget_set_sensitive(self->suite_controls, idle);
    gtk_widget_set_sensitive(GTK_WIDGET(self->ab_offer), idle);
}

static void on_set_clicked(ClgSuitePanel *self, GtkToggleButton *button)
{
    clg_test_picker_tick_set(self->picker, button == self->quick_set ? CLG_SET_QUICK : CLG_SET_FULL);
}

static void show_set(ClgSuitePanel *self, GtkToggleButton *button, ClgSet set)
{
    g_autoptr(GPtrArray) tests = clg_tests_in_set(set);
    g_autofree char *duration = clg_tests_format_duration(tests);
    /* Translators: %s is a duration, such as "about 10 s" */
    g_autofree char *label =
        g_strdup_printf(set == CLG_SET_QUICK ? _("_Quick Set, %s") : _("_Full Set, %s"), duration);

    gtk_button_set_label(GTK_BUTTON(button), label);
    g_signal_handlers_block_by_func(button, on_set_clicked, self);
    gtk_toggle_button_set_active(button, clg_test_picker_is_set(self->picker, set));
    g_signal_handlers_unblock_by_func(button, on_set_clicked, self);
}

static void show_sets(ClgSuitePanel *self)
{
    show_set(self, self->quick_set, CLG_SET_QUICK);
    show_set(self, self->full_set, CLG_SET_FULL);
}

GPtrArray *clg_suite_panel_list_runs(ClgSuitePanel *self)
{
    return clg_runs_view_list(self->results);
}

void clg_suite_panel_set_state(ClgSuitePanel *self, ClgState *state)
{
    self->state = g_object_ref(state);
    g_signal_connect_object(state, "selection-changed", G_CALLBACK(on_selection_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "history-changed", G_CALLBACK(load_latest), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "busy-changed", G_CALLBACK(on_busy_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "cancel-requested", G_CALLBACK(on_cancel), self, G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(on_selection_changed), NULL);
    clg_test_picker_tick_set(self->picker, CLG_SET_QUICK);
}

static void clg_suite_panel_dispose(GObject *object)
{
    ClgSuitePanel *self = CLG_SUITE_PANEL(object);

    g_clear_handle_id(&self->update_source, g_source_remove);
    g_clear_pointer(&self->progress, clg_suite_progress_free);
    g_clear_object(&self->state);
    G_OBJECT_CLASS(clg_suite_panel_parent_class)->dispose(object);
}

static void clg_suite_panel_class_init(ClgSuitePanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = clg_suite_panel_dispose;
    g_signal_new("save-failed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 1, G_TYPE_POINTER);
    g_type_ensure(CLG_TYPE_OPTIONS_BUTTON);
    g_type_ensure(CLG_TYPE_RUNS_VIEW);
    g_type_ensure(CLG_TYPE_AB_OFFER);
    g_type_ensure(CLG_TYPE_TEST_PICKER);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/suite-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgSuitePanel, suite_controls);
    gtk_widget_class_bind_template_child(widget_class, ClgSuitePanel, quick_set);
    gtk_widget_class_bind_template_child(widget_class, ClgSuitePanel, full_set);
    gtk_widget_class_bind_template_child(widget_class, ClgSuitePanel, options);
    gtk_widget_class_bind_template_child(widget_class, ClgSuitePanel, suite_run);
    gtk_widget_class_bind_template_child(widget_class, ClgSuitePanel, suite_progress);
    gtk_widget_class_bind_template_child(widget_class, ClgSuitePanel, progress_text);
    gtk_widget_class_bind_template_child(widget_class, ClgSuitePanel, progress_bar);
    gtk_widget_class_bind_template_child(widget_class, ClgSuitePanel, suite_scroller);
    gtk_widget_class_bind_template_child(widget_class, ClgSuitePanel, results);
    gtk_widget_class_bind_template_child(widget_class, ClgSuitePanel, ab_offer);
    gtk_widget_class_bind_template_child(widget_class, ClgSuitePanel, picker);
    gtk_widget_class_bind_template_callback(widget_class, on_set_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_run);
    gtk_widget_class_bind_template_callback(widget_class, on_ab);
    gtk_widget_class_bind_template_callback(widget_class, show_sets);
}

static void clg_suite_panel_init(ClgSuitePanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
