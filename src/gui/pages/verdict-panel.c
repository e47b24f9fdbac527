#include "gui/pages/verdict-panel.h"

#include "gui/pages/comparison-view.h"
#include "gui/status-view.h"
#include "gui/task.h"
#include "gui/widgets.h"

struct _ClgVerdictPanel {
    GtkStack parent;
    GtkScrolledWindow *verdict_scroller;
    ClgComparisonView *comparison_view;
    ClgStatusView *verdict_status;
    GtkWidget *verdict_action;

    ClgState *state;
    ClgComparison *comparison;
    gboolean wanted;     /* the comparison that is being made has not been called off */
    GPtrArray *last_two; /* the runs that the button offers */
};

G_DEFINE_FINAL_TYPE(ClgVerdictPanel, clg_verdict_panel, GTK_TYPE_STACK)

typedef struct {
    ClgHistory *history;
    ClgRun *before, *after;
} Order;

static void free_order(gpointer data)
{
    Order *order = data;

    g_clear_pointer(&order->history, clg_history_unref);
    clg_run_unref(order->before);
    clg_run_unref(order->after);
    g_free(order);
}

static gpointer compare(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    const Order *order = input;
    return clg_compare(order->before, order->after, order->history, error);
}

static void show_status(ClgVerdictPanel *self, const char *icon, const char *title, const char *description)
{
    g_clear_pointer(&self->comparison, clg_comparison_unref);
    clg_status_view_set(self->verdict_status, icon, title, description);
    gtk_widget_set_visible(self->verdict_action, self->last_two->len == 2);
    gtk_stack_set_visible_child_name(GTK_STACK(self), "status");
}

static void on_compared(gpointer owner, gpointer order, gpointer comparison, const GError *error)
{
    ClgVerdictPanel *self = owner;
    g_autoptr(ClgComparison) earlier = NULL;

    if (!self->wanted)
        return;
    if (!comparison) {
        show_status(self, "dialog-error-symbolic", _("These Runs Cannot Be Compared"), error->message);
        return;
    }
    earlier = self->comparison;
    self->comparison = clg_comparison_ref(comparison);
    clg_comparison_view_set(self->comparison_view, self->state, comparison);
    gtk_stack_set_visible_child(GTK_STACK(self), GTK_WIDGET(self->verdict_scroller));
    gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->verdict_scroller), 0);
}

void clg_verdict_panel_compare(ClgVerdictPanel *self, ClgHistory *history, ClgRun *before, ClgRun *after)
{
    static const ClgJob job = {.work = compare,
                               .done = on_compared,
                               .free_input = free_order,
                               .free_result = (GDestroyNotify)clg_comparison_unref,
                               .latest_only = TRUE};
    Order *order = g_new(Order, 1);

    *order = (Order){history ? clg_history_ref(history) : NULL, clg_run_ref(before), clg_run_ref(after)};
    self->wanted = TRUE;
    g_ptr_array_set_size(self->last_two, 0);
    if (!self->comparison)
        show_status(self, "content-loading-symbolic", _("Comparing…"), NULL);
    clg_task_start(self, &job, order);
}

void clg_verdict_panel_show_nothing(ClgVerdictPanel *self, const ClgKnownDevice *device)
{
    guint runs = device ? device->runs->len : 0;

    self->wanted = FALSE;
    g_ptr_array_set_size(self->last_two, 0);
    for (guint i = runs - 2; runs >= 2 && i < runs; i++)
        g_ptr_array_add(self->last_two, clg_run_ref(device->runs->pdata[i]));
    show_status(self, "view-dual-symbolic", _("No Earlier Driver to Compare With"),
                _("Run the tests before a driver upgrade and again after it, and the verdict appears here. "
                  "Any two runs can be compared under Runs."));
}

static void on_compare_last(ClgVerdictPanel *self)
{
    clg_state_request_compare(self->state, self->last_two->pdata[0], self->last_two->pdata[1]);
}

const ClgComparison *clg_verdict_panel_get_comparison(ClgVerdictPanel *self)
{
    return self->comparison;
}

void clg_verdict_panel_set_state(ClgVerdictPanel *self, ClgState *state)
{
    self->state = g_object_ref(state);
    self->last_two = clg_run_array_new();
}

static void clg_verdict_panel_finalize(GObject *object)
{
    ClgVerdictPanel *self = CLG_VERDICT_PANEL(object);

    g_object_unref(self->state);
    g_ptr_array_unref(self->last_two);
    g_clear_pointer(&self->comparison, clg_comparison_unref);
    G_OBJECT_CLASS(clg_verdict_panel_parent_class)->finalize(object);
}

static void clg_verdict_panel_class_init(ClgVerdictPanelClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_verdict_panel_finalize;
    g_type_ensure(CLG_TYPE_STATUS_VIEW);
    g_type_ensure(CLG_TYPE_COMPARISON_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/verdict-panel.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgVerdictPanel, verdict_scroller);
    gtk_widget_class_bind_template_child(widget_class, ClgVerdictPanel, comparison_view);
    gtk_widget_class_bind_template_child(widget_class, ClgVerdictPanel, verdict_status);
    gtk_widget_class_bind_template_child(widget_class, ClgVerdictPanel, verdict_action);
    gtk_widget_class_bind_template_callback(widget_class, on_compare_last);
}

static void clg_verdict_panel_init(ClgVerdictPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
