#include "gui/pages/run-list.h"

#include "gui/status-view.h"
#include "gui/task.h"
#include "history/search.h"

struct _ClgRunList {
    GtkBox parent;
    GtkEntry *run_filter;
    GtkStack *run_stack;
    GtkTreeView *run_rows;
    GtkTreeSelection *run_selection;
    ClgStatusView *run_status;

    ClgHistory *history;
    gboolean stale;
};

G_DEFINE_FINAL_TYPE(ClgRunList, clg_run_list, GTK_TYPE_BOX)

/* A row holds only a pointer, and its text is made as it is drawn: that keeps 10,000 runs cheap. */
typedef struct {
    const char *title;
    int width;
    gboolean expands;
    char *(*format)(const ClgRun *run);
} Column;

static char *format_driver(const ClgRun *run)
{
    return g_strdup(run->identity.driver_version);
}

static char *format_device(const ClgRun *run)
{
    return g_strdup(run->identity.device);
}

static char *format_label(const ClgRun *run)
{
    return g_strdup(run->label);
}

static char *format_results(const ClgRun *run)
{
    guint problems = 0, count = run->results->len;

    for (guint i = 0; i < count; i++)
        problems += clg_result_is_problem(run->results->pdata[i]);
    if (problems > 0)
        return g_strdup_printf(ngettext("%u of %u failed", "%u of %u failed", problems), problems, count);
    if (run->cancelled)
        return g_strdup_printf(_("%u, cancelled"), count);
    return g_strdup_printf("%u", count);
}

static const Column columns[] = {
    {N_("Date"), 140, FALSE, clg_run_format_date}, {N_("Driver"), 96, TRUE, format_driver},
    {N_("Device"), 160, TRUE, format_device},      {N_("Results"), 104, FALSE, format_results},
    {N_("Label"), 160, TRUE, format_label},
};

static ClgRun *get_run(GtkTreeModel *model, GtkTreeIter *iter)
{
    ClgRun *run;

    gtk_tree_model_get(model, iter, 0, &run, -1);
    return run;
}

static void fill_cell(GtkTreeViewColumn *view, GtkCellRenderer *cell, GtkTreeModel *model, GtkTreeIter *iter,
                      gpointer column)
{
    g_autofree char *whole = ((const Column *)column)->format(get_run(model, iter));
    g_autofree char *text = clg_text_for_display(whole, 200);

    g_object_set(cell, "text", text, NULL);
}

static void add_column(ClgRunList *self, const Column *column)
{
    GtkCellRenderer *cell = g_object_new(GTK_TYPE_CELL_RENDERER_TEXT, "xpad", 6, "ypad", 5, "ellipsize",
                                         PANGO_ELLIPSIZE_END, "single-paragraph-mode", TRUE, NULL);
    GtkTreeViewColumn *view = g_object_new(GTK_TYPE_TREE_VIEW_COLUMN, "title", _(column->title), "sizing",
                                           GTK_TREE_VIEW_COLUMN_FIXED, "fixed-width", column->width, "expand",
                                           column->expands, "resizable", TRUE, NULL);

    gtk_tree_view_column_pack_start(view, cell, TRUE);
    gtk_tree_view_column_set_cell_data_func(view, cell, fill_cell, (gpointer)column, NULL);
    gtk_tree_view_append_column(self->run_rows, view);
}

static void collect(GtkTreeModel *model, GtkTreePath *path, GtkTreeIter *iter, gpointer runs)
{
    *(GSList **)runs = g_slist_prepend(*(GSList **)runs, get_run(model, iter));
}

GPtrArray *clg_run_list_list_selected(ClgRunList *self)
{
    g_autoptr(GSList) oldest_first = NULL;
    GPtrArray *runs = clg_run_array_new();

    if (gtk_tree_view_get_model(self->run_rows))
        gtk_tree_selection_selected_foreach(self->run_selection, collect, &oldest_first);
    for (GSList *item = oldest_first; item; item = item->next)
        g_ptr_array_add(runs, clg_run_ref(item->data));
    return runs;
}

guint clg_run_list_count_selected(ClgRunList *self)
{
    return gtk_tree_selection_count_selected_rows(self->run_selection);
}

typedef struct {
    ClgHistory *history;
    char *filter;
    char *anchor;   /* the id of the run with the cursor, or NULL */
    int anchor_row; /* where that run is now, or -1 */
} Order;

static void free_order(gpointer data)
{
    Order *order = data;

    clg_history_unref(order->history);
    g_free(order->filter);
    g_free(order->anchor);
    g_free(order);
}

/* A list store is no widget, and no view has this one yet. */
static gpointer build_store(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    Order *order = input;
    ClgHistory *shown =
        *order->filter ? clg_history_filter(order->history, order->filter) : clg_history_ref(order->history);
    GtkListStore *store = gtk_list_store_new(1, G_TYPE_POINTER);

    for (guint row = 0; row < shown->runs->len; row++) {
        const ClgRun *run = shown->runs->pdata[shown->runs->len - 1 - row];

        gtk_list_store_insert_with_values(store, NULL, -1, 0, run, -1);
        if (g_strcmp0(run->id, order->anchor) == 0)
            order->anchor_row = (int)row;
    }
    g_object_set_data_full(G_OBJECT(store), "history", shown, (GDestroyNotify)clg_history_unref);
    return store;
}

static void on_built(gpointer owner, gpointer input, gpointer store, const GError *error)
{
    ClgRunList *self = owner;
    const Order *order = input;

    gtk_tree_view_set_model(self->run_rows, store);
    if (order->anchor_row >= 0) {
        g_autoptr(GtkTreePath) path = gtk_tree_path_new_from_indices(order->anchor_row, -1);
        gtk_tree_view_set_cursor(self->run_rows, path, NULL, FALSE);
    }
    if (order->history->runs->len > 0)
        clg_status_view_set(self->run_status, "edit-find-symbolic", _("No Run Matches"),
                            _("Try fewer or other words."));
    else
        clg_status_view_set(
            self->run_status, "document-open-recent-symbolic", _("No Runs Yet"),
            _("Each run of the benchmarks is kept here. Runs made elsewhere can be imported."));
    gtk_stack_set_visible_child_name(self->run_stack,
                                     gtk_tree_model_iter_n_children(store, NULL) ? "rows" : "status");
}

static void refill(ClgRunList *self)
{
    static const ClgJob job = {.work = build_store,
                               .done = on_built,
                               .free_input = free_order,
                               .free_result = g_object_unref,
                               .latest_only = TRUE};

    self->stale = !gtk_widget_get_mapped(GTK_WIDGET(self));
    if (self->stale || !self->history)
        return;

    g_autoptr(GPtrArray) selected = clg_run_list_list_selected(self);
    Order *order = g_new(Order, 1);
    *order = (Order){clg_history_ref(self->history), g_strdup(gtk_entry_get_text(self->run_filter)),
                     selected->len ? g_strdup(((ClgRun *)selected->pdata[0])->id) : NULL, -1};
    clg_task_start(self, &job, order);
}

void clg_run_list_set_history(ClgRunList *self, ClgHistory *history)
{
    g_autoptr(ClgHistory) earlier = self->history;

    self->history = clg_history_ref(history);
    if (history != earlier)
        refill(self);
}

static void on_map(ClgRunList *self)
{
    if (self->stale)
        refill(self);
}

static void on_selection_changed(ClgRunList *self)
{
    if (!gtk_widget_in_destruction(GTK_WIDGET(self)))
        g_signal_emit_by_name(self, "changed");
}

static void on_row_activated(ClgRunList *self)
{
    g_signal_emit_by_name(self, "activated");
}

static void clg_run_list_finalize(GObject *object)
{
    g_clear_pointer(&CLG_RUN_LIST(object)->history, clg_history_unref);
    G_OBJECT_CLASS(clg_run_list_parent_class)->finalize(object);
}

static void clg_run_list_class_init(ClgRunListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_run_list_finalize;
    g_signal_new("changed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("activated", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
    g_type_ensure(CLG_TYPE_STATUS_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/run-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgRunList, run_filter);
    gtk_widget_class_bind_template_child(widget_class, ClgRunList, run_stack);
    gtk_widget_class_bind_template_child(widget_class, ClgRunList, run_rows);
    gtk_widget_class_bind_template_child(widget_class, ClgRunList, run_selection);
    gtk_widget_class_bind_template_child(widget_class, ClgRunList, run_status);
    gtk_widget_class_bind_template_callback(widget_class, refill);
    gtk_widget_class_bind_template_callback(widget_class, on_row_activated);
    gtk_widget_class_bind_template_callback(widget_class, on_selection_changed);
}

static void clg_run_list_init(ClgRunList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    for (gsize i = 0; i < G_N_ELEMENTS(columns); i++)
        add_column(self, &columns[i]);
    g_signal_connect_after(self, "map", G_CALLBACK(on_map), NULL);
}
