#include "gui/sidebar.h"

#include "gui/widgets.h"

enum {
    COLUMN_ICON,
    COLUMN_MARKUP,
    COLUMN_TOOLTIP,
    COLUMN_STATUS_ICON,
    COLUMN_ROW, /* an index in `rows` */
    N_COLUMNS
};

/* For each machine. A dump may hold far more devices than the window could list without a pause. */
enum {
    MAX_ROWS = 256
};

struct _ClgSidebar {
    GtkBox parent;
    GtkTreeView *tree;
    GtkTreeSelection *tree_selection;
    GtkWidget *close_button;
    ClgState *state;
    GArray *rows; /* Row */
    GtkTreeStore *store;
    guint room;         /* rows left for the machine that is being added */
    gboolean following; /* the view is being made to match the state, not the other way round */
};

typedef struct {
    ClgSelection selection;
    GtkTreeIter iter;
} Row;

G_DEFINE_FINAL_TYPE(ClgSidebar, clg_sidebar, GTK_TYPE_BOX)

static GtkTreeIter add_row(ClgSidebar *self, GtkTreeIter *parent, ClgSelection selection, const char *icon,
                           const char *title, const char *detail)
{
    g_autofree char *one_line = g_strdelimit(clg_text_for_display(title, 200), "\n", ' ');
    g_autofree char *markup = clg_markup_two_lines(one_line, detail, parent == NULL);
    ClgTone tone = clg_selection_get_tone(&selection);
    Row row = {selection};

    gtk_tree_store_insert_with_values(self->store, &row.iter, parent, -1, COLUMN_ICON, icon, COLUMN_MARKUP,
                                      markup, COLUMN_TOOLTIP, markup, COLUMN_STATUS_ICON,
                                      tone == CLG_TONE_PLAIN ? NULL : clg_tone_get_icon(tone), COLUMN_ROW,
                                      self->rows->len, -1);
    g_array_append_val(self->rows, row);
    self->room -= self->room > 0;
    return row.iter;
}

static void add_device(ClgSidebar *self, GtkTreeIter *parent, ClgSelection row)
{
    gboolean gpu = clg_device_is_gpu(row.device);
    const ClgVerdict *verdict = clg_selection_get_verdict(&row);
    const char *version = clg_device_get_driver_version(row.device);
    g_autofree char *detail =
        gpu ? g_strdup_printf(_("GPU, driver %s"), version) : g_strdup_printf(_("Driver %s"), version);

    add_row(self, parent, row, gpu ? "video-display-symbolic" : "system-run-symbolic",
            clg_device_get_name(row.device), verdict && !verdict->good ? _("Has a problem") : detail);
}

static char *describe_devices(const ClgDriver *driver, guint count)
{
    if (driver && driver->status == CLG_DRIVER_CRASHED)
        return g_strdup(_("The driver crashed"));
    if (driver && driver->status == CLG_DRIVER_HUNG)
        return g_strdup(_("The driver hung"));
    if (driver && driver->status == CLG_DRIVER_FAILED)
        return g_strdup(_("The driver failed"));
    if (count == 0)
        return g_strdup(_("No device"));
    return g_strdup_printf(ngettext("%u device", "%u devices", count), count);
}

static void add_driver(ClgSidebar *self, GtkTreeIter *parent, ClgSelection row)
{
    const ClgDriver *driver = row.driver;

    if (driver->platforms->len == 0 && (driver->library || driver->source)) {
        g_autofree char *name = g_path_get_basename(driver->library ? driver->library : driver->source);
        g_autofree char *detail = describe_devices(driver, 0);
        add_row(self, parent, row, "application-x-addon-symbolic", name, detail);
    }
    for (guint i = 0; i < driver->platforms->len && self->room; i++) {
        ClgPlatform *platform = row.platform = driver->platforms->pdata[i];
        g_autofree char *detail = describe_devices(driver, platform->devices->len);
        GtkTreeIter iter = add_row(self, parent, row, "application-x-addon-symbolic",
                                   clg_platform_get_name(platform), detail);
        for (guint j = 0; j < platform->devices->len && self->room; j++)
            add_device(self, &iter,
                       (ClgSelection){row.machine, row.driver, platform, platform->devices->pdata[j]});
    }
}

static char *describe_machine(const ClgMachine *machine)
{
    switch (machine->origin) {
    case CLG_ORIGIN_RUN:
        return g_strdup(_("Saved run"));
    case CLG_ORIGIN_SNAPSHOT:
        return g_strdup(_("Snapshot"));
    case CLG_ORIGIN_DUMP:
        return g_strdup(_("Imported from clinfo"));
    default:
        return machine->diagnosis ? describe_devices(NULL, machine->inventory->devices->len)
                                  : g_strdup(_("Checking…"));
    }
}

static void add_machine(ClgSidebar *self, ClgMachine *machine)
{
    const ClgInventory *inventory = machine->inventory;
    g_autofree char *detail = describe_machine(machine);

    self->room = MAX_ROWS;
    GtkTreeIter root =
        add_row(self, NULL, (ClgSelection){machine},
                machine->origin == CLG_ORIGIN_LIVE ? "computer-symbolic" : "text-x-generic-symbolic",
                machine->name, detail);

    for (guint i = 0; machine->diagnosis && i < machine->diagnosis->gpus->len; i++) {
        ClgGpu *gpu = machine->diagnosis->gpus->pdata[i];
        if (!gpu->device)
            add_row(self, &root, (ClgSelection){machine, .gpu = gpu}, "video-display-symbolic", gpu->name,
                    _("No driver offers this GPU"));
    }
    for (guint i = 0; i < inventory->drivers->len; i++)
        add_driver(self, &root, (ClgSelection){machine, inventory->drivers->pdata[i]});
    CLG_EACH (const char, library, inventory->pending) {
        g_autofree char *name = g_path_get_basename(library);
        add_row(self, &root, (ClgSelection){machine, .pending = library}, "application-x-addon-symbolic",
                name, _("Waiting for the driver…"));
    }
    if (!self->room)
        add_row(self, &root, (ClgSelection){machine}, "view-more-symbolic", _("The list is cut here"),
                _("A saved report has every device"));
}

static void follow_selection(ClgSidebar *self)
{
    const ClgSelection *selection = clg_state_get_selection(self->state);

    self->following = TRUE;
    for (guint i = 0; i < self->rows->len; i++) {
        Row *row = &g_array_index(self->rows, Row, i);
        if (!clg_selection_equal(&row->selection, selection))
            continue;
        g_autoptr(GtkTreePath) path = gtk_tree_model_get_path(GTK_TREE_MODEL(self->store), &row->iter);
        gtk_tree_view_expand_to_path(self->tree, path);
        gtk_tree_view_set_cursor(self->tree, path, NULL, FALSE);
        break;
    }
    self->following = FALSE;
    gtk_widget_set_visible(self->close_button, selection->machine->origin != CLG_ORIGIN_LIVE);
}

static void rebuild(ClgSidebar *self)
{
    GPtrArray *machines = clg_state_get_machines(self->state);

    self->following = TRUE;
    gtk_tree_view_set_model(self->tree, NULL);
    gtk_tree_store_clear(self->store);
    g_array_set_size(self->rows, 0);
    for (guint i = 0; i < machines->len; i++)
        add_machine(self, machines->pdata[i]);
    gtk_tree_view_set_model(self->tree, GTK_TREE_MODEL(self->store));
    gtk_tree_view_expand_all(self->tree);
    follow_selection(self);
}

static void on_row_selected(ClgSidebar *self)
{
    GtkTreeIter iter;
    guint index;

    if (self->following || !gtk_tree_selection_get_selected(self->tree_selection, NULL, &iter))
        return;
    gtk_tree_model_get(GTK_TREE_MODEL(self->store), &iter, COLUMN_ROW, &index, -1);
    clg_state_select(self->state, &g_array_index(self->rows, Row, index).selection);
}

void clg_sidebar_set_state(ClgSidebar *self, ClgState *state)
{
    self->state = g_object_ref(state);
    g_signal_connect_object(state, "machines-changed", G_CALLBACK(rebuild), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "selection-changed", G_CALLBACK(follow_selection), self,
                            G_CONNECT_SWAPPED);
    rebuild(self);
}

void clg_sidebar_focus(ClgSidebar *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->tree));
}

static void clg_sidebar_dispose(GObject *object)
{
    ClgSidebar *self = CLG_SIDEBAR(object);

    self->following = TRUE;
    g_clear_object(&self->state);
    g_clear_object(&self->store);
    g_clear_pointer(&self->rows, g_array_unref);
    G_OBJECT_CLASS(clg_sidebar_parent_class)->dispose(object);
}

static void clg_sidebar_class_init(ClgSidebarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = clg_sidebar_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("sidebar.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgSidebar, tree);
    gtk_widget_class_bind_template_child(widget_class, ClgSidebar, tree_selection);
    gtk_widget_class_bind_template_child(widget_class, ClgSidebar, close_button);
    gtk_widget_class_bind_template_callback(widget_class, on_row_selected);
}

static void clg_sidebar_init(ClgSidebar *self)
{
    self->rows = g_array_new(FALSE, FALSE, sizeof(Row));
    self->store = gtk_tree_store_new(N_COLUMNS, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_STRING,
                                     G_TYPE_UINT);
    gtk_widget_init_template(GTK_WIDGET(self));
}
