#include "gui/capabilities-page.h"

#include "gui/device-chooser.h"
#include "gui/property-table.h"
#include "gui/status-view.h"
#include "gui/task.h"
#include "gui/widgets.h"
#include "history/store.h"
#include "model/property/diff.h"

struct _ClgCapabilitiesPage {
    GtkBox parent;
    GtkWidget *toolbar;
    GtkEntry *search;
    ClgDeviceChooser *chooser;
    GtkWidget *copy_table_button;
    GtkWidget *comparing;
    GtkLabel *comparing_text;
    GtkStack *views;
    ClgStatusView *status;
    ClgPropertyTable *properties;
    ClgState *state;
    ClgCandidate *other; /* or NULL */
    gboolean stale;
};

G_DEFINE_FINAL_TYPE(ClgCapabilitiesPage, clg_capabilities_page, GTK_TYPE_BOX)

typedef struct {
    ClgMachine *machine;
    const ClgPlatform *platform; /* NULL where there is nothing to show */
    const ClgDevice *device;
    ClgCandidate *other;
    char *search;
} Query;

static void query_free(gpointer data)
{
    Query *query = data;
    clg_machine_unref(query->machine);
    g_clear_pointer(&query->other, clg_candidate_unref);
    g_free(query->search);
    g_free(query);
}

static gpointer build_sheet(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    const Query *query = input;

    if (!query->platform)
        return NULL;
    if (!query->other)
        return clg_sheet_new(query->platform, query->device, query->search);
    if (query->other->device)
        return clg_sheet_new_for_differences(query->other->device, query->device, query->search);

    g_autoptr(ClgRun) run = clg_store_load_whole(query->other->run, error);
    return run ? clg_sheet_new_for_differences(clg_run_get_device(run), query->device, query->search) : NULL;
}

static void explain_emptiness(ClgCapabilitiesPage *self, const Query *query, const GError *error)
{
    gboolean waiting = query->machine->origin == CLG_ORIGIN_LIVE && clg_state_is_probing(self->state);

    if (error)
        clg_status_view_set(self->status, "dialog-error-symbolic", _("Cannot Compare"), error->message);
    else if (!query->platform && waiting)
        clg_status_view_set(self->status, "content-loading-symbolic", _("Waiting for the Drivers"), NULL);
    else if (!query->platform)
        clg_status_view_set(self->status, "dialog-question-symbolic", _("No Capabilities to Show"),
                            _("No driver has described a device here. The Overview says why."));
    else if (*query->search)
        clg_status_view_set(self->status, "edit-find-symbolic", _("Nothing Found"),
                            _("Try another word, such as “memory”, “fp64” or a CL_ name."));
    else if (query->other)
        clg_status_view_set(self->status, "emblem-ok-symbolic", _("No Differences"),
                            _("Every capability that both sides record is the same."));
    else
        clg_status_view_set(self->status, "dialog-question-symbolic", _("No Capabilities to Show"), NULL);
}

static void show_sheet(gpointer owner, gpointer input, gpointer result, const GError *error)
{
    ClgCapabilitiesPage *self = owner;
    const Query *query = input;
    ClgSheet *sheet = result;
    gboolean filled = sheet && sheet->lines->len > 0;

    gtk_widget_set_sensitive(self->toolbar, query->platform != NULL);
    gtk_widget_set_sensitive(GTK_WIDGET(self->chooser), query->device != NULL);
    gtk_widget_set_sensitive(self->copy_table_button, filled);
    gtk_widget_set_visible(self->comparing, query->other != NULL);
    if (query->other) {
        /* Translators: a device's name, then its driver and where it comes from. */
        g_autofree char *text =
            g_strdup_printf(_("What differs from %s (%s)"), query->other->name, query->other->detail);
        clg_label_show_text(self->comparing_text, text);
    }
    if (filled)
        clg_property_table_set_sheet(self->properties, sheet);
    else
        explain_emptiness(self, query, error);
    gtk_stack_set_visible_child(self->views,
                                filled ? GTK_WIDGET(self->properties) : GTK_WIDGET(self->status));
}

static void update(ClgCapabilitiesPage *self)
{
    static const ClgJob job = {.work = build_sheet,
                               .done = show_sheet,
                               .free_input = query_free,
                               .free_result = (GDestroyNotify)clg_sheet_unref,
                               .latest_only = TRUE};

    self->stale = !gtk_widget_get_mapped(GTK_WIDGET(self));
    if (self->stale)
        return;

    const ClgSelection *row = clg_state_get_selection(self->state);
    Query *query = g_new0(Query, 1);
    query->machine = clg_machine_ref(row->machine);
    query->device = row->platform && !row->device && !self->other ? NULL : clg_selection_pick_device(row);
    query->platform = query->device ? query->device->platform : row->platform;
    query->other = self->other && query->device ? clg_candidate_ref(self->other) : NULL;
    query->search = g_strdup(gtk_entry_get_text(self->search));
    clg_task_start(self, &job, query);
}

static void on_map(ClgCapabilitiesPage *self)
{
    if (self->stale)
        update(self);
}

static void on_chosen(ClgCapabilitiesPage *self, ClgCandidate *candidate)
{
    g_clear_pointer(&self->other, clg_candidate_unref);
    self->other = candidate ? clg_candidate_ref(candidate) : NULL;
    update(self);
}

static void on_stop_comparing(ClgCapabilitiesPage *self)
{
    on_chosen(self, NULL);
}

static void on_stop_search(ClgCapabilitiesPage *self)
{
    gtk_entry_set_text(self->search, "");
}

static void on_copy(ClgCapabilitiesPage *self)
{
    clg_property_table_copy_all(self->properties);
    clg_state_notify(self->state, GTK_MESSAGE_INFO, _("The table was copied."));
}

void clg_capabilities_page_focus_search(ClgCapabilitiesPage *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

void clg_capabilities_page_compare_with_live(ClgCapabilitiesPage *self)
{
    ClgMachine *live = clg_state_get_live(self->state);
    const ClgDevice *device = clg_selection_pick_device(clg_state_get_selection(self->state));
    const ClgDevice *mine = device ? clg_diff_find_counterpart(device, live->inventory->devices) : NULL;
    g_autoptr(ClgCandidate) candidate = mine ? clg_candidate_new_for_device(live, mine) : NULL;

    on_chosen(self, candidate);
}

GtkWidget *clg_capabilities_page_new(ClgState *state)
{
    ClgCapabilitiesPage *self = g_object_new(CLG_TYPE_CAPABILITIES_PAGE, NULL);

    self->state = g_object_ref(state);
    self->stale = TRUE;
    clg_device_chooser_set_state(self->chooser, state);
    g_signal_connect_object(state, "selection-changed", G_CALLBACK(update), self, G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}

static void clg_capabilities_page_dispose(GObject *object)
{
    ClgCapabilitiesPage *self = CLG_CAPABILITIES_PAGE(object);

    g_clear_object(&self->state);
    g_clear_pointer(&self->other, clg_candidate_unref);
    G_OBJECT_CLASS(clg_capabilities_page_parent_class)->dispose(object);
}

static void clg_capabilities_page_class_init(ClgCapabilitiesPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = clg_capabilities_page_dispose;
    g_type_ensure(CLG_TYPE_DEVICE_CHOOSER);
    g_type_ensure(CLG_TYPE_PROPERTY_TABLE);
    g_type_ensure(CLG_TYPE_STATUS_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("capabilities-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgCapabilitiesPage, toolbar);
    gtk_widget_class_bind_template_child(widget_class, ClgCapabilitiesPage, search);
    gtk_widget_class_bind_template_child(widget_class, ClgCapabilitiesPage, chooser);
    gtk_widget_class_bind_template_child(widget_class, ClgCapabilitiesPage, copy_table_button);
    gtk_widget_class_bind_template_child(widget_class, ClgCapabilitiesPage, comparing);
    gtk_widget_class_bind_template_child(widget_class, ClgCapabilitiesPage, comparing_text);
    gtk_widget_class_bind_template_child(widget_class, ClgCapabilitiesPage, views);
    gtk_widget_class_bind_template_child(widget_class, ClgCapabilitiesPage, status);
    gtk_widget_class_bind_template_child(widget_class, ClgCapabilitiesPage, properties);
    gtk_widget_class_bind_template_callback(widget_class, update);
    gtk_widget_class_bind_template_callback(widget_class, on_map);
    gtk_widget_class_bind_template_callback(widget_class, on_chosen);
    gtk_widget_class_bind_template_callback(widget_class, on_stop_comparing);
    gtk_widget_class_bind_template_callback(widget_class, on_stop_search);
    gtk_widget_class_bind_template_callback(widget_class, on_copy);
}

static void clg_capabilities_page_init(ClgCapabilitiesPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
