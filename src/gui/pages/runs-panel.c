#include "gui/pages/runs-panel.h"

#include "gui/file-dialog.h"
#include "gui/pages/history-edit.h"
#include "gui/pages/run-list.h"
#include "gui/task.h"
#include "history/store.h"
#include "model/file/file.h"

enum {
    MENU_LIMIT = 30
};

struct _ClgRunsPanel {
    GtkBox parent;
    GtkWidget *undo_bar;
    GtkLabel *undo_text;
    ClgRunList *run_list;
    GtkWidget *runs_open;
    GtkWidget *runs_compare;
    GtkWidget *runs_label;
    GtkWidget *runs_device;
    GtkWidget *runs_export;
    GtkWidget *runs_delete;
    GtkWidget *runs_import;
    GtkWidget *runs_keep;
    GtkWidget *label_popover;
    GtkEntry *label_entry;
    GtkWidget *device_popover;
    GtkContainer *device_choices;

    ClgState *state;
    ClgHistory *history;
    gboolean stored;
    GPtrArray *deleted; /* all since the bar appeared, so that one Undo brings them back */
};

G_DEFINE_FINAL_TYPE(ClgRunsPanel, clg_runs_panel, GTK_TYPE_BOX)

GPtrArray *clg_runs_panel_list_selected(ClgRunsPanel *self)
{
    return clg_run_list_list_selected(self->run_list);
}

static void show_actions(ClgRunsPanel *self)
{
    guint count = clg_run_list_count_selected(self->run_list);

    gtk_widget_set_sensitive(self->runs_compare, count == 2);
    gtk_widget_set_sensitive(self->runs_export, count > 0);
    g_object_set(self->runs_open, "visible", self->stored, "sensitive", count == 1, NULL);
    g_object_set(self->runs_label, "visible", self->stored, "sensitive", count > 0, NULL);
    g_object_set(self->runs_device, "visible", self->stored, "sensitive", count == 1, NULL);
    g_object_set(self->runs_delete, "visible", self->stored, "sensitive", count > 0, NULL);
    gtk_widget_set_visible(self->runs_import, self->stored);
    gtk_widget_set_visible(self->runs_keep, !self->stored && self->history->runs->len > 0);
}

void clg_runs_panel_set(ClgRunsPanel *self, ClgState *state, ClgHistory *history)
{
    G_GNUC_UNUSED g_autoptr(ClgHistory) earlier = self->history;

    g_set_object(&self->state, state);
    self->history = clg_history_ref(history);
    self->stored = history == clg_state_get_history(state);
    gtk_widget_hide(self->device_popover);
    clg_run_list_set_history(self->run_list, history);
    show_actions(self);
}

static void edit_selected(ClgRunsPanel *self, ClgEdit edit)
{
    g_autoptr(GPtrArray) runs = clg_runs_panel_list_selected(self);

    edit.runs = runs;
    edit.history = self->history;
    clg_edit_start(self, self->state, &edit);
}

static void on_compare(ClgRunsPanel *self)
{
    g_autoptr(GPtrArray) runs = clg_runs_panel_list_selected(self);
    clg_state_request_compare(self->state, runs->pdata[0], runs->pdata[1]);
}

static void activate(ClgRunsPanel *self, const char *action, GVariant *parameter)
{
    g_action_group_activate_action(G_ACTION_GROUP(gtk_widget_get_toplevel(GTK_WIDGET(self))), action,
                                   parameter);
}

static gpointer load_run(ClgTask *task, gpointer run, GCancellable *cancellable, GError **error)
{
    g_autoptr(ClgRun) whole = clg_store_load_whole(run, error);

    if (!whole)
        return NULL;
    g_autofree char *date = clg_run_format_date(whole);
    g_autofree char *name = g_strdup_printf(_("Run of %s"), date);
    ClgMachine *machine = clg_machine_new(CLG_ORIGIN_RUN, name, whole->inventory, NULL);
    g_ptr_array_add(machine->runs, clg_run_ref(whole));
    return machine;
}

static void on_run_loaded(gpointer owner, gpointer run, gpointer machine, const GError *error)
{
    ClgRunsPanel *self = owner;

    if (!machine) {
        clg_state_notify(self->state, GTK_MESSAGE_ERROR, error->message);
        return;
    }
    g_autoptr(GPtrArray) machines = g_ptr_array_new();
    g_ptr_array_add(machines, machine);
    clg_state_add_machines(self->state, machines);
    activate(self, "page", g_variant_new_string("benchmarks"));
}

/* A run opens as its file would, with its results, logs and capabilities. */
static void on_open(ClgRunsPanel *self)
{
    static const ClgJob job = {.work = load_run,
                               .done = on_run_loaded,
                               .free_input = (GDestroyNotify)clg_run_unref,
                               .free_result = (GDestroyNotify)clg_machine_unref};
    g_autoptr(GPtrArray) runs = clg_runs_panel_list_selected(self);

    if (self->stored && runs->len == 1)
        clg_task_start(self, &job, clg_run_ref(runs->pdata[0]));
}

static void on_export(ClgRunsPanel *self)
{
    activate(self, "export", NULL);
}

static void on_label_shown(ClgRunsPanel *self)
{
    g_autoptr(GPtrArray) runs = clg_runs_panel_list_selected(self);
    const char *label = runs->len ? ((ClgRun *)runs->pdata[0])->label : NULL;

    gtk_entry_set_text(self->label_entry, label ? label : "");
}

static void on_label(ClgRunsPanel *self)
{
    gtk_widget_hide(self->label_popover);
    edit_selected(self, (ClgEdit){CLG_EDIT_LABEL, .label = gtk_entry_get_text(self->label_entry)});
}

static void on_device_chosen(ClgRunsPanel *self, GObject *button)
{
    edit_selected(self, (ClgEdit){CLG_EDIT_ASSIGN, .device = g_object_get_data(button, "device")});
}

static void add_device_choice(ClgRunsPanel *self, const char *name, const ClgKnownDevice *device)
{
    g_autofree char *text = clg_text_for_display(name, 70);
    GObject *button =
        g_object_new(GTK_TYPE_MODEL_BUTTON, "visible", TRUE, "parent", self->device_choices, NULL);

    /* Its "text" property would take an underscore for a mnemonic. */
    g_autoptr(GString) escaped = g_string_new(text);
    g_string_replace(escaped, "_", "__", 0);
    g_object_set(button, "text", escaped->str, NULL);
    g_object_set_data(button, "device", (gpointer)device);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_device_chosen), self);
}

static void on_devices_shown(ClgRunsPanel *self)
{
    clg_container_clear(self->device_choices);
    for (guint i = 0; i < MIN(self->history->devices->len, MENU_LIMIT); i++) {
        const ClgKnownDevice *device = self->history->devices->pdata[i];
        add_device_choice(self, device->name, device);
    }
    add_device_choice(self, _("A device of its own"), NULL);
}

static void on_deleted(gpointer owner, GPtrArray *runs)
{
    ClgRunsPanel *self = owner;

    clg_runs_extend(self->deleted, runs);
    guint count = self->deleted->len;
    g_autofree char *text =
        g_strdup_printf(ngettext("%u run was deleted.", "%u runs were deleted.", count), count);
    clg_label_show_text(self->undo_text, text);
    gtk_widget_set_visible(self->undo_bar, count > 0);
}

static void on_delete(ClgRunsPanel *self)
{
    edit_selected(self, (ClgEdit){CLG_EDIT_DELETE, .done = on_deleted});
}

static void forget_deleted(ClgRunsPanel *self)
{
    g_ptr_array_set_size(self->deleted, 0);
    gtk_widget_hide(self->undo_bar);
}

static void on_undo(ClgRunsPanel *self)
{
    clg_edit_start(self, self->state, &(ClgEdit){CLG_EDIT_RESTORE, self->deleted, .history = self->history});
    forget_deleted(self);
}

static gboolean on_key(ClgRunsPanel *self, GdkEventKey *event)
{
    GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(gtk_widget_get_toplevel(GTK_WIDGET(self))));

    if (event->keyval != GDK_KEY_Delete || !self->stored || !GTK_IS_TREE_VIEW(focus))
        return GDK_EVENT_PROPAGATE;
    on_delete(self);
    return GDK_EVENT_STOP;
}

static void on_files_chosen(gpointer owner, const char *const *paths, gpointer data)
{
    ClgRunsPanel *self = owner;
    clg_edit_start(self, self->state, &(ClgEdit){CLG_EDIT_IMPORT, .paths = paths, .history = self->history});
}

static void on_import(ClgRunsPanel *self)
{
    clg_file_dialog_show(self, &(ClgFileDialog){GTK_FILE_CHOOSER_ACTION_OPEN, _("Import Runs"),
                                                .kind = _("Saved runs"), .pattern = "*" CLG_FILE_SUFFIX,
                                                .multiple = TRUE, .chosen = on_files_chosen});
}

static void on_keep(ClgRunsPanel *self)
{
    ClgHistory *stored = clg_state_get_history(self->state);

    if (stored)
        clg_edit_start(self, self->state, &(ClgEdit){CLG_EDIT_KEEP, self->history->runs, .history = stored});
}

static void clg_runs_panel_finalize(GObject *object)
{
    ClgRunsPanel *self = CLG_RUNS_PANEL(object);

    g_clear_object(&self->state);
    g_clear_pointer(&self->history, clg_history_unref);
    g_ptr_array_unref(self->deleted);
    G_OBJECT_CLASS(clg_runs_panel_parent_class)->finalize(object);
}

static void clg_runs_panel_class_init(ClgRunsPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_runs_panel_finalize;
    g_type_ensure(CLG_TYPE_RUN_LIST);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/runs-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, undo_bar);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, undo_text);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, run_list);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, runs_open);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, runs_compare);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, runs_label);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, runs_device);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, runs_export);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, runs_delete);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, runs_import);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, runs_keep);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, label_popover);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, label_entry);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, device_popover);
    gtk_widget_class_bind_template_child(widget_class, ClgRunsPanel, device_choices);
    gtk_widget_class_bind_template_callback(widget_class, forget_deleted);
    gtk_widget_class_bind_template_callback(widget_class, on_undo);
    gtk_widget_class_bind_template_callback(widget_class, show_actions);
    gtk_widget_class_bind_template_callback(widget_class, on_open);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
    gtk_widget_class_bind_template_callback(widget_class, on_compare);
    gtk_widget_class_bind_template_callback(widget_class, on_export);
    gtk_widget_class_bind_template_callback(widget_class, on_delete);
    gtk_widget_class_bind_template_callback(widget_class, on_import);
    gtk_widget_class_bind_template_callback(widget_class, on_keep);
    gtk_widget_class_bind_template_callback(widget_class, on_label_shown);
    gtk_widget_class_bind_template_callback(widget_class, on_label);
    gtk_widget_class_bind_template_callback(widget_class, on_devices_shown);
}

static void clg_runs_panel_init(ClgRunsPanel *self)
{
    self->deleted = clg_run_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
