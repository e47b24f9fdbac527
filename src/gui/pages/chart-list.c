#include "gui/pages/chart-list.h"

#include "gui/pages/chart-view.h"
#include "gui/task.h"
#include "gui/widgets.h"

enum {
    CHART_LIMIT = 100
};

struct _ClgChartList {
    GtkBox parent;
    GtkLabel *charts_hint;
    GtkContainer *charts;

    ClgState *state;
    GPtrArray *loaded; /* ClgChart */
    GPtrArray *views;  /* borrowed */
    guint filled;      /* how many of `loaded` have been given to their views */
    guint fill_source;
};

G_DEFINE_FINAL_TYPE(ClgChartList, clg_chart_list, GTK_TYPE_BOX)

typedef struct {
    ClgHistory *history;
    const ClgKnownDevice *device;
    gboolean cut;
} Order;

static void free_order(gpointer order)
{
    clg_history_unref(((Order *)order)->history);
    g_free(order);
}

static gpointer build_charts(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    Order *order = input;
    g_autoptr(GPtrArray) series = clg_series_list(order->device);
    GPtrArray *charts = g_ptr_array_new_with_free_func((GDestroyNotify)clg_chart_unref);

    order->cut = series->len > CHART_LIMIT;
    for (guint i = 0; i < MIN(series->len, CHART_LIMIT); i++)
        g_ptr_array_add(charts, clg_chart_new_series(series->pdata[i]));
    return charts;
}

/* One card at a time, so that a full set does not stall the window. */
static gboolean fill_next(gpointer data)
{
    ClgChartList *self = data;

    if (self->filled == self->loaded->len) {
        self->fill_source = 0;
        return G_SOURCE_REMOVE;
    }
    if (self->filled == self->views->len)
        g_ptr_array_add(self->views, g_object_new(CLG_TYPE_CHART_VIEW, "parent", self->charts, NULL));
    clg_chart_view_set(self->views->pdata[self->filled], self->state, self->loaded->pdata[self->filled]);
    self->filled++;
    return G_SOURCE_CONTINUE;
}

static void on_built(gpointer owner, gpointer input, gpointer charts, const GError *error)
{
    ClgChartList *self = owner;
    const Order *order = input;
    const char *hint =
        order->device->builds->len > 1
            ? _("Click two drivers on a chart to compare them, or use the arrow keys and Enter.")
            : _("One driver has been measured so far. Run the tests again after an upgrade, and the next one "
                "appears beside it.");
    g_autofree char *text = g_strjoin(
        " ", hint, order->cut ? _("There are too many tests and sizes to chart them all.") : NULL, NULL);

    clg_label_show_text(self->charts_hint, text);
    g_clear_pointer(&self->loaded, g_ptr_array_unref);
    self->loaded = g_ptr_array_ref(charts);
    self->filled = 0;
    while (self->views->len > self->loaded->len)
        gtk_widget_destroy(g_ptr_array_remove_index(self->views, self->views->len - 1));
    g_clear_handle_id(&self->fill_source, g_source_remove);
    /* After drawing, but before whatever waits for the window to be idle. */
    self->fill_source = g_idle_add_full(GDK_PRIORITY_REDRAW + 1, fill_next, self, NULL);
}

void clg_chart_list_load(ClgChartList *self, ClgState *state, ClgHistory *history,
                         const ClgKnownDevice *device)
{
    static const ClgJob job = {.work = build_charts,
                               .done = on_built,
                               .free_input = free_order,
                               .free_result = (GDestroyNotify)g_ptr_array_unref,
                               .latest_only = TRUE};
    Order *order = g_new(Order, 1);

    g_set_object(&self->state, state);
    *order = (Order){clg_history_ref(history), device};
    clg_task_start(self, &job, order);
}

static void clg_chart_list_dispose(GObject *object)
{
    ClgChartList *self = CLG_CHART_LIST(object);

    g_clear_handle_id(&self->fill_source, g_source_remove);
    g_clear_pointer(&self->loaded, g_ptr_array_unref);
    g_clear_pointer(&self->views, g_ptr_array_unref);
    g_clear_object(&self->state);
    G_OBJECT_CLASS(clg_chart_list_parent_class)->dispose(object);
}

static void clg_chart_list_class_init(ClgChartListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = clg_chart_list_dispose;
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/chart-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgChartList, charts_hint);
    gtk_widget_class_bind_template_child(widget_class, ClgChartList, charts);
}

static void clg_chart_list_init(ClgChartList *self)
{
    self->views = g_ptr_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
