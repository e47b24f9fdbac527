#include "gui/device-chooser.h"

#include "gui/widgets.h"

enum {
    MAX_DEVICES = 256 /* of each machine, as in the tree */
};

struct _ClgDeviceChooser {
    GtkMenuButton parent;
    GtkPopover *popover;
    GtkWidget *candidates_scroller;
    GtkTreeView *candidates;
    ClgState *state;
    GPtrArray *listed; /* ClgCandidate, one for each row */
};

G_DEFINE_FINAL_TYPE(ClgDeviceChooser, clg_device_chooser, GTK_TYPE_MENU_BUTTON)

static void list_devices(ClgDeviceChooser *self)
{
    GPtrArray *machines = clg_state_get_machines(self->state);
    const ClgDevice *shown = clg_selection_pick_device(clg_state_get_selection(self->state));

    CLG_EACH (ClgMachine, machine, machines) {
        GPtrArray *devices = machine->inventory->devices;
        for (guint j = 0; j < MIN(devices->len, MAX_DEVICES); j++)
            if (devices->pdata[j] != shown)
                g_ptr_array_add(self->listed, clg_candidate_new_for_device(machine, devices->pdata[j]));
    }
}

/* The newest run under each driver: the others have the same capabilities. */
static void list_runs(ClgDeviceChooser *self)
{
    const ClgHistory *history = clg_state_get_history(self->state);

    for (guint i = 0; history && i < history->devices->len; i++) {
        GPtrArray *builds = ((ClgKnownDevice *)history->devices->pdata[i])->builds;
        for (guint j = builds->len; j > 0; j--) {
            GPtrArray *runs = ((ClgBuild *)builds->pdata[j - 1])->runs;
            g_ptr_array_add(self->listed, clg_candidate_new_for_run(clg_runs_newest(runs)));
        }
    }
}

static void on_show(ClgDeviceChooser *self)
{
    g_autoptr(GtkListStore) store = gtk_list_store_new(1, G_TYPE_STRING);

    g_ptr_array_set_size(self->listed, 0);
    list_devices(self);
    list_runs(self);
    CLG_EACH (const ClgCandidate, candidate, self->listed) {
        g_autofree char *markup = clg_markup_two_lines(candidate->name, candidate->detail, FALSE);
        gtk_list_store_insert_with_values(store, NULL, -1, 0, markup, -1);
    }
    gtk_tree_view_set_model(self->candidates, GTK_TREE_MODEL(store));
    gtk_widget_set_visible(self->candidates_scroller, self->listed->len > 0);
}

static void on_row_activated(ClgDeviceChooser *self, GtkTreePath *path)
{
    gtk_popover_popdown(self->popover);
    g_signal_emit_by_name(self, "chosen", self->listed->pdata[gtk_tree_path_get_indices(path)[0]]);
}

void clg_device_chooser_set_state(ClgDeviceChooser *self, ClgState *state)
{
    g_set_object(&self->state, state);
}

static void clg_device_chooser_dispose(GObject *object)
{
    ClgDeviceChooser *self = CLG_DEVICE_CHOOSER(object);

    g_clear_object(&self->state);
    g_clear_pointer(&self->listed, g_ptr_array_unref);
    G_OBJECT_CLASS(clg_device_chooser_parent_class)->dispose(object);
}

static void clg_device_chooser_class_init(ClgDeviceChooserClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = clg_device_chooser_dispose;
    g_signal_new("chosen", CLG_TYPE_DEVICE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("device-chooser.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgDeviceChooser, popover);
    gtk_widget_class_bind_template_child(widget_class, ClgDeviceChooser, candidates_scroller);
    gtk_widget_class_bind_template_child(widget_class, ClgDeviceChooser, candidates);
    gtk_widget_class_bind_template_callback(widget_class, on_show);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
}

static void clg_device_chooser_init(ClgDeviceChooser *self)
{
    self->listed = g_ptr_array_new_with_free_func((GDestroyNotify)clg_candidate_unref);
    clg_container_clear(self); /* the arrow that a menu button starts with */
    gtk_widget_init_template(GTK_WIDGET(self));
}
