#include "gui/pages/run-view.h"

#include "gui/pages/result-row.h"

enum {
    ROW_LIMIT = 100 /* an opened file may hold any number of results */
};

struct _ClgRunView {
    GtkBox parent;
    GtkLabel *run_device;
    GtkLabel *run_detail;
    GtkWidget *run_doubt;
    GtkImage *run_doubt_icon;
    GtkLabel *run_doubt_text;
    GtkListBox *run_results;
};

G_DEFINE_FINAL_TYPE(ClgRunView, clg_run_view, GTK_TYPE_BOX)

static char *describe(const ClgRun *run, gboolean finished)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    const char *version = run->identity.driver_version;
    g_autofree char *driver = g_strdup_printf(_("Driver %s"), version ? version : _("unknown"));
    g_autofree char *date = finished ? clg_run_format_date(run) : NULL;

    g_strv_builder_add_many(builder, driver, date, NULL);
    if (run->label && *run->label)
        g_strv_builder_add(builder, run->label);
    if (finished && run->cancelled)
        g_strv_builder_add(builder, _("Cancelled before the end"));
    if (run->results->len > ROW_LIMIT)
        g_strv_builder_add(builder, _("Export the run to see all its results"));
    g_auto(GStrv) parts = g_strv_builder_end(builder);
    return g_strjoinv(" · ", parts);
}

void clg_run_view_set(ClgRunView *self, const ClgRun *run, gboolean finished)
{
    g_autofree char *detail = describe(run, finished);
    g_autofree char *doubt = finished ? clg_run_describe_doubt(run) : NULL;
    int count = (int)MIN(run->results->len, ROW_LIMIT);
    GtkListBoxRow *row;

    clg_label_show_text(self->run_device, run->identity.device);
    clg_label_show_text(self->run_detail, detail);
    clg_label_show_text(self->run_doubt_text, doubt);
    clg_image_set_tone(self->run_doubt_icon, CLG_TONE_WARNING);
    gtk_widget_set_visible(self->run_doubt, doubt != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->run_results), count > 0);
    for (int i = 0; i < count; i++) {
        row = gtk_list_box_get_row_at_index(self->run_results, i);
        if (!row) {
            row = g_object_new(CLG_TYPE_RESULT_ROW, NULL);
            gtk_container_add(GTK_CONTAINER(self->run_results), GTK_WIDGET(row));
        }
        clg_result_row_set(CLG_RESULT_ROW(row), run->results->pdata[i]);
    }
    while ((row = gtk_list_box_get_row_at_index(self->run_results, count)))
        gtk_widget_destroy(GTK_WIDGET(row));
}

static void clg_run_view_class_init(ClgRunViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/run-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgRunView, run_device);
    gtk_widget_class_bind_template_child(widget_class, ClgRunView, run_detail);
    gtk_widget_class_bind_template_child(widget_class, ClgRunView, run_doubt);
    gtk_widget_class_bind_template_child(widget_class, ClgRunView, run_doubt_icon);
    gtk_widget_class_bind_template_child(widget_class, ClgRunView, run_doubt_text);
    gtk_widget_class_bind_template_child(widget_class, ClgRunView, run_results);
}

static void clg_run_view_init(ClgRunView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
