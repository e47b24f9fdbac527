#include "gui/pages/history-page.h"

#include "gui/pages/chart-list.h"
#include "gui/pages/guess-bar.h"
#include "gui/pages/history-scope.h"
#include "gui/pages/runs-panel.h"
#include "gui/pages/text-pane.h"
#include "gui/pages/verdict-panel.h"
#include "gui/status-view.h"

enum {
    DEVICE_LIMIT = 100 /* in the chooser, the most recently used; the list of runs reaches the rest */
};

struct _ClgHistoryPage {
    GtkBox parent;
    GtkComboBox *history_device;
    GtkWidget *damaged_bar;
    GtkExpander *damaged_expander;
    ClgTextPane *damaged_text;
    ClgGuessBar *guess;
    GtkStack *history_panels;
    ClgVerdictPanel *verdict_panel;
    GtkStack *charts_stack;
    ClgChartList *chart_list;
    ClgStatusView *charts_status;
    GtkWidget *charts_action;
    ClgRunsPanel *runs;

    ClgState *state;
    ClgHistoryScope scope;
    gboolean stale;    /* the scope has changed while the page was hidden */
    gboolean had_pair; /* when it was last filled */
};

G_DEFINE_FINAL_TYPE(ClgHistoryPage, clg_history_page, GTK_TYPE_BOX)

static gboolean shows(ClgHistoryPage *self, gpointer panel)
{
    return gtk_stack_get_visible_child(self->history_panels) == panel;
}

static void show_chooser(ClgHistoryPage *self)
{
    const ClgHistory *history = self->scope.history;

    if (history && !gtk_widget_in_destruction(GTK_WIDGET(self)))
        gtk_widget_set_visible(GTK_WIDGET(self->history_device),
                               !shows(self, self->runs) &&
                                   history->devices->len > (self->scope.device ? 1 : 0));
}

static void on_device_chosen(ClgHistoryPage *self);

static void show_devices(ClgHistoryPage *self)
{
    const GPtrArray *devices = self->scope.history->devices;
    g_autoptr(GtkListStore) store = gtk_list_store_new(2, G_TYPE_STRING, G_TYPE_POINTER);
    int active = 0;

    if (!self->scope.device)
        gtk_list_store_insert_with_values(store, NULL, -1, 0, _("Other Devices"), -1);
    for (guint i = 0; i < devices->len; i++) {
        const ClgKnownDevice *device = devices->pdata[i];
        if (self->scope.device && device == self->scope.device)
            active = (int)MIN(i, DEVICE_LIMIT);
        else if (i >= DEVICE_LIMIT)
            continue;
        g_autofree char *name = clg_text_for_display(device->name, 200);
        gtk_list_store_insert_with_values(store, NULL, -1, 0, name, 1, device, -1);
    }
    g_signal_handlers_block_by_func(self->history_device, on_device_chosen, self);
    gtk_combo_box_set_model(self->history_device, GTK_TREE_MODEL(store));
    gtk_combo_box_set_active(self->history_device, active);
    g_signal_handlers_unblock_by_func(self->history_device, on_device_chosen, self);
    show_chooser(self);
}

static void show_damage(ClgHistoryPage *self)
{
    const GPtrArray *damaged = self->scope.history->damaged;
    g_autoptr(GString) messages = g_string_new(NULL);
    g_autofree char *title = g_strdup_printf(
        ngettext("%u file in the history cannot be read, and was left as it is",
                 "%u files in the history cannot be read, and were left as they are", damaged->len),
        damaged->len);

    for (guint i = 0; i < damaged->len; i++)
        g_string_append_printf(messages, "%s\n", ((ClgDamagedFile *)damaged->pdata[i])->message);
    gtk_expander_set_label(self->damaged_expander, title);
    clg_text_pane_set(self->damaged_text, _("Files and Causes"), messages->str);
    gtk_widget_set_visible(self->damaged_bar, damaged->len > 0);
}

static void show_no_charts(ClgHistoryPage *self)
{
    const ClgSelection *selection = clg_state_get_selection(self->state);
    gboolean live = selection->machine->origin == CLG_ORIGIN_LIVE;
    gboolean can_run = live && clg_selection_pick_device(selection);
    const char *icon = "document-open-recent-symbolic";

    if (!self->scope.history)
        clg_status_view_set(self->charts_status, "content-loading-symbolic", _("Reading the History…"), NULL);
    else if (can_run)
        clg_status_view_set(self->charts_status, icon, _("No Runs Yet"),
                            _("Record a baseline now, while this driver is installed. After an upgrade, this "
                              "page shows whether the device became faster, slower or wrong."));
    else
        clg_status_view_set(self->charts_status, icon, _("No Runs to Show"),
                            _("Select a device of this computer, or open a saved run."));
    g_object_set(self->charts_action, "visible", can_run && self->scope.history, "sensitive",
                 !clg_state_is_busy(self->state), NULL);
}

static void show_pair(ClgHistoryPage *self)
{
    ClgRun *before, *after;
    gboolean has_pair = clg_history_scope_get_pair(&self->scope, &before, &after);

    if (has_pair)
        clg_verdict_panel_compare(self->verdict_panel, self->scope.history, before, after);
    else
        clg_verdict_panel_show_nothing(self->verdict_panel, self->scope.device);
    /* The verdict comes first wherever there is one. */
    if (has_pair != self->had_pair && !shows(self, self->runs))
        gtk_stack_set_visible_child_name(self->history_panels, has_pair ? "verdict" : "charts");
    self->had_pair = has_pair;
}

static void fill(ClgHistoryPage *self)
{
    const ClgHistoryScope *scope = &self->scope;

    self->stale = FALSE;
    show_pair(self);
    gtk_stack_set_visible_child_name(self->charts_stack, scope->device ? "content" : "status");
    if (!scope->history)
        return;
    if (scope->device)
        clg_chart_list_load(self->chart_list, self->state, scope->history, scope->device);
    show_devices(self);
    show_damage(self);
    clg_guess_bar_set(self->guess, self->state, scope->history, scope->device);
    clg_runs_panel_set(self->runs, self->state, scope->history);
}

static void refresh(ClgHistoryPage *self)
{
    self->stale |= clg_history_scope_update(&self->scope, self->state);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    show_no_charts(self);
    if (self->stale)
        fill(self);
}

static void on_device_chosen(ClgHistoryPage *self)
{
    const ClgKnownDevice *device = NULL;
    GtkTreeIter iter;

    if (gtk_combo_box_get_active_iter(self->history_device, &iter))
        gtk_tree_model_get(gtk_combo_box_get_model(self->history_device), &iter, 1, &device, -1);
    if (!device)
        return;
    clg_history_scope_choose_device(&self->scope, device);
    fill(self);
}

static void on_compare_requested(ClgHistoryPage *self, ClgRun *before, ClgRun *after)
{
    clg_history_scope_choose_pair(&self->scope, before, after);
    gtk_stack_set_visible_child(self->history_panels, GTK_WIDGET(self->verdict_panel));
    show_pair(self);
}

static void on_baseline(ClgHistoryPage *self)
{
    clg_state_request_run(self->state, NULL);
}

gboolean clg_history_page_get_compared(ClgHistoryPage *self, ClgRun **before, ClgRun **after)
{
    const ClgComparison *comparison = clg_verdict_panel_get_comparison(self->verdict_panel);

    if (!comparison || !shows(self, self->verdict_panel))
        return FALSE;
    *before = comparison->before;
    *after = comparison->after;
    return TRUE;
}

GPtrArray *clg_history_page_list_selected(ClgHistoryPage *self)
{
    return shows(self, self->runs) ? clg_runs_panel_list_selected(self->runs) : clg_run_array_new();
}

GtkWidget *clg_history_page_new(ClgState *state)
{
    static const char *const changes[] = {"selection-changed", "history-changed", "busy-changed"};
    ClgHistoryPage *self = g_object_new(CLG_TYPE_HISTORY_PAGE, NULL);

    self->state = g_object_ref(state);
    clg_verdict_panel_set_state(self->verdict_panel, state);
    gtk_stack_set_visible_child(self->history_panels, GTK_WIDGET(self->charts_stack));
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++)
        g_signal_connect_object(state, changes[i], G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(state, "compare-requested", G_CALLBACK(on_compare_requested), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_after(self, "map", G_CALLBACK(refresh), NULL);
    refresh(self);
    return GTK_WIDGET(self);
}

static void clg_history_page_finalize(GObject *object)
{
    ClgHistoryPage *self = CLG_HISTORY_PAGE(object);

    clg_history_scope_clear(&self->scope);
    g_object_unref(self->state);
    G_OBJECT_CLASS(clg_history_page_parent_class)->finalize(object);
}

static void clg_history_page_class_init(ClgHistoryPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_history_page_finalize;
    g_type_ensure(CLG_TYPE_TEXT_PANE);
    g_type_ensure(CLG_TYPE_GUESS_BAR);
    g_type_ensure(CLG_TYPE_VERDICT_PANEL);
    g_type_ensure(CLG_TYPE_CHART_LIST);
    g_type_ensure(CLG_TYPE_STATUS_VIEW);
    g_type_ensure(CLG_TYPE_RUNS_PANEL);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/history-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgHistoryPage, history_device);
    gtk_widget_class_bind_template_child(widget_class, ClgHistoryPage, damaged_bar);
    gtk_widget_class_bind_template_child(widget_class, ClgHistoryPage, damaged_expander);
    gtk_widget_class_bind_template_child(widget_class, ClgHistoryPage, damaged_text);
    gtk_widget_class_bind_template_child(widget_class, ClgHistoryPage, guess);
    gtk_widget_class_bind_template_child(widget_class, ClgHistoryPage, history_panels);
    gtk_widget_class_bind_template_child(widget_class, ClgHistoryPage, verdict_panel);
    gtk_widget_class_bind_template_child(widget_class, ClgHistoryPage, charts_stack);
    gtk_widget_class_bind_template_child(widget_class, ClgHistoryPage, chart_list);
    gtk_widget_class_bind_template_child(widget_class, ClgHistoryPage, charts_status);
    gtk_widget_class_bind_template_child(widget_class, ClgHistoryPage, charts_action);
    gtk_widget_class_bind_template_child(widget_class, ClgHistoryPage, runs);
    gtk_widget_class_bind_template_callback(widget_class, on_device_chosen);
    gtk_widget_class_bind_template_callback(widget_class, show_chooser);
    gtk_widget_class_bind_template_callback(widget_class, on_baseline);
}

static void clg_history_page_init(ClgHistoryPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
