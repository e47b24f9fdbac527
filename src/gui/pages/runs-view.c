#include "gui/pages/runs-view.h"

#include "gui/pages/run-view.h"

enum {
    RUN_LIMIT = 16 /* the newest of a snapshot's runs; the History page has them all */
};

struct _ClgRunsView {
    GtkBox parent;
    GPtrArray *runs;
};

G_DEFINE_FINAL_TYPE(ClgRunsView, clg_runs_view, GTK_TYPE_BOX)

void clg_runs_view_set(ClgRunsView *self, GPtrArray *runs, gboolean finished)
{
    guint count = runs ? runs->len : 0;
    g_autoptr(GList) views = gtk_container_get_children(GTK_CONTAINER(self));
    GList *next = views;

    g_ptr_array_set_size(self->runs, 0);
    for (guint i = count - MIN(count, RUN_LIMIT); i < count; i++) {
        ClgRunView *view = next ? next->data : g_object_new(CLG_TYPE_RUN_VIEW, "parent", self, NULL);

        next = g_list_next(next);
        clg_run_view_set(view, runs->pdata[i], finished);
        if (finished)
            g_ptr_array_add(self->runs, clg_run_ref(runs->pdata[i]));
    }
    for (; next; next = next->next)
        gtk_widget_destroy(next->data);
    gtk_widget_set_visible(GTK_WIDGET(self), count > 0);
}

GPtrArray *clg_runs_view_list(ClgRunsView *self)
{
    return clg_runs_extend(clg_run_array_new(), self->runs);
}

static void clg_runs_view_finalize(GObject *object)
{
    g_ptr_array_unref(CLG_RUNS_VIEW(object)->runs);
    G_OBJECT_CLASS(clg_runs_view_parent_class)->finalize(object);
}

static void clg_runs_view_class_init(ClgRunsViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_runs_view_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/runs-view.ui"));
}

static void clg_runs_view_init(ClgRunsView *self)
{
    self->runs = clg_run_array_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
