#include "gui/pages/kernel-panel.h"

#include "driver/user-kernel/user-kernel.h"
#include "gui/file-dialog.h"
#include "gui/pages/text-pane.h"
#include "gui/status-view.h"
#include "gui/task.h"

struct _ClgKernelPanel {
    GtkBox parent;
    GtkStack *kernel_stack;
    ClgStatusView *kernel_welcome;
    GtkLabel *kernel_file_name;
    GtkComboBoxText *kernel_names;
    GtkEntry *kernel_name;
    GtkEntry *kernel_global;
    GtkEntry *kernel_local;
    GtkEntry *kernel_arguments;
    GtkEntry *kernel_options;
    GtkEntry *kernel_dump;
    GtkWidget *kernel_run;
    GtkImage *kernel_icon;
    GtkLabel *kernel_message;
    GtkLabel *kernel_device;
    ClgTextPane *kernel_output;
    ClgTextPane *kernel_buffer;
    ClgTextPane *kernel_log;
    ClgTextPane *kernel_chatter;

    ClgState *state;
    char *path;
    gboolean has_run; /* since the file was opened */
};

G_DEFINE_FINAL_TYPE(ClgKernelPanel, clg_kernel_panel, GTK_TYPE_BOX)

typedef struct {
    ClgMachine *machine;
    const ClgDevice *device;
    GStringChunk *texts; /* those of `job` */
    ClgKernelJob job;
} Order;

static void free_order(gpointer data)
{
    Order *order = data;

    clg_machine_unref(order->machine);
    g_string_chunk_free(order->texts);
    g_free(order);
}

static gpointer work(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    const Order *order = input;
    return clg_kernel_run(order->device, &order->job, cancellable, error);
}

static void show_outcome(ClgKernelPanel *self, ClgTone tone, const char *message,
                         const ClgKernelResult *result)
{
    static const ClgKernelResult nothing;
    const ClgKernelResult *shown = result ? result : &nothing;
    g_autofree char *buffer = g_strdup_printf(_("Contents of %s"), shown->dump_name ? shown->dump_name : "");

    clg_image_set_tone(self->kernel_icon, tone);
    clg_label_show_text(self->kernel_message, message);
    clg_text_pane_set(self->kernel_output, _("What the Kernel Printed"), shown->output);
    clg_text_pane_set(self->kernel_buffer, buffer, shown->dump);
    clg_text_pane_set(self->kernel_log, _("Build Log"), shown->build_log);
    clg_text_pane_set(self->kernel_chatter, _("What the Driver Printed"), shown->chatter);
}

/* Fills what is still empty from the file itself, so that the next run can succeed. */
static gboolean suggest(ClgKernelPanel *self, const ClgKernelResult *result)
{
    gboolean filled = FALSE;

    gtk_combo_box_text_remove_all(self->kernel_names);
    for (GStrv name = result->kernels; name && *name; name++)
        gtk_combo_box_text_append_text(self->kernel_names, *name);
    if (!result->misfit)
        return FALSE;
    if (!gtk_entry_get_text_length(self->kernel_name) && !result->name && result->kernels &&
        result->kernels[0]) {
        gtk_entry_set_text(self->kernel_name, result->kernels[0]);
        filled = TRUE;
    }
    if (!gtk_entry_get_text_length(self->kernel_arguments) && result->suggested && *result->suggested) {
        gtk_entry_set_text(self->kernel_arguments, result->suggested);
        filled = TRUE;
    }
    return filled;
}

static void on_finished(gpointer owner, gpointer order, gpointer data, const GError *error)
{
    ClgKernelPanel *self = owner;
    const ClgKernelResult *result = data;

    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED)) {
        show_outcome(self, CLG_TONE_PLAIN, _("The kernel was stopped."), NULL);
    } else if (error) {
        show_outcome(self, CLG_TONE_BAD, error->message, NULL);
    } else if (suggest(self, result)) {
        g_autofree char *message = g_strconcat(
            result->message, "\n", _("The form now holds a suggestion. Check it and run again."), NULL);
        show_outcome(self, CLG_TONE_PLAIN, message, result);
    } else {
        show_outcome(self, result->status == CLG_STATUS_OK ? CLG_TONE_GOOD : CLG_TONE_BAD, result->message,
                     result);
    }
    clg_state_end_run(self->state, result ? result->message : NULL);
}

static const ClgJob kernel_job = {.work = work,
                                  .done = on_finished,
                                  .free_input = free_order,
                                  .free_result = (GDestroyNotify)clg_kernel_result_free};

static const char *keep_text(Order *order, GtkEntry *entry)
{
    return g_strstrip(g_string_chunk_insert(order->texts, gtk_entry_get_text(entry)));
}

static void show_device(ClgKernelPanel *self)
{
    const ClgDevice *device = clg_selection_pick_device(clg_state_get_selection(self->state));
    g_autofree char *text = device ? g_strdup_printf(_("On %s, driver %s"), clg_device_get_name(device),
                                                     clg_device_get_driver_version(device))
                                   : NULL;

    clg_label_show_text(self->kernel_device, text);
}

static void run(ClgKernelPanel *self)
{
    if (clg_state_is_busy(self->state))
        return;

    const ClgSelection *selection = clg_state_get_selection(self->state);
    Order *order = g_new(Order, 1);
    *order = (Order){clg_machine_ref(selection->machine), clg_selection_pick_device(selection),
                     g_string_chunk_new(256)};
    order->job = (ClgKernelJob){
        .path = g_string_chunk_insert(order->texts, self->path),
        .name = keep_text(order, self->kernel_name),
        .options = keep_text(order, self->kernel_options),
        .global = keep_text(order, self->kernel_global),
        .local = keep_text(order, self->kernel_local),
        .arguments = keep_text(order, self->kernel_arguments),
        .dump = keep_text(order, self->kernel_dump),
    };
    self->has_run = TRUE;
    show_device(self);
    show_outcome(self, CLG_TONE_QUIET, _("Building and running…"), NULL);
    clg_state_begin_run(self->state);
    clg_task_start(self, &kernel_job, order);
}

void clg_kernel_panel_open(ClgKernelPanel *self, const char *path)
{
    g_autofree char *name = g_filename_display_basename(path);

    if (g_strcmp0(path, self->path) != 0) {
        gtk_combo_box_text_remove_all(self->kernel_names);
        gtk_entry_set_text(self->kernel_name, "");
        gtk_entry_set_text(self->kernel_arguments, "");
        gtk_entry_set_text(self->kernel_dump, "");
    }
    g_free(self->path);
    self->path = g_strdup(path);
    self->has_run = FALSE;
    clg_label_show_text(self->kernel_file_name, name);
    show_device(self);
    show_outcome(self, CLG_TONE_PLAIN, _("Ready to run. Every field may stay empty."), NULL);
    gtk_stack_set_visible_child_name(self->kernel_stack, "form");
    gtk_widget_grab_focus(self->kernel_run);
}

/* An outcome keeps the name of the device that gave it. */
static void on_selection_changed(ClgKernelPanel *self)
{
    if (!self->has_run)
        show_device(self);
}

static void on_chosen(gpointer self, const char *const *paths, gpointer data)
{
    clg_kernel_panel_open(self, paths[0]);
}

static void on_choose(ClgKernelPanel *self)
{
    clg_file_dialog_show(self, &(ClgFileDialog){GTK_FILE_CHOOSER_ACTION_OPEN, _("Choose a Kernel File"),
                                                .kind = _("OpenCL C files"), .pattern = "*.cl",
                                                .chosen = on_chosen});
}

static void on_cancel(ClgKernelPanel *self)
{
    clg_task_cancel(self, &kernel_job);
}

/* The entries stay sensitive, so that the one in which Enter was pressed keeps the focus. */
static void on_busy_changed(ClgKernelPanel *self)
{
    gtk_widget_set_sensitive(self->kernel_run, !clg_state_is_busy(self->state));
}

void clg_kernel_panel_set_state(ClgKernelPanel *self, ClgState *state)
{
    self->state = g_object_ref(state);
    g_signal_connect_object(state, "selection-changed", G_CALLBACK(on_selection_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "cancel-requested", G_CALLBACK(on_cancel), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "busy-changed", G_CALLBACK(on_busy_changed), self, G_CONNECT_SWAPPED);
    clg_status_view_set(self->kernel_welcome, "utilities-terminal-symbolic", _("Run Your Own Kernel"),
                        _("Choose an OpenCL C file to see its build log, what it prints and how long it "
                          "takes. It needs no host program."));
}

static void clg_kernel_panel_finalize(GObject *object)
{
    ClgKernelPanel *self = CLG_KERNEL_PANEL(object);

    g_clear_object(&self->state);
    g_free(self->path);
    G_OBJECT_CLASS(clg_kernel_panel_parent_class)->finalize(object);
}

static void clg_kernel_panel_class_init(ClgKernelPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_kernel_panel_finalize;
    g_type_ensure(CLG_TYPE_STATUS_VIEW);
    g_type_ensure(CLG_TYPE_TEXT_PANE);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/kernel-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_stack);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_welcome);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_file_name);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_names);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_name);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_global);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_local);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_arguments);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_options);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_dump);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_run);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_icon);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_message);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_device);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_output);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_buffer);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_log);
    gtk_widget_class_bind_template_child(widget_class, ClgKernelPanel, kernel_chatter);
    gtk_widget_class_bind_template_callback(widget_class, on_choose);
    gtk_widget_class_bind_template_callback(widget_class, run);
}

static void clg_kernel_panel_init(ClgKernelPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
