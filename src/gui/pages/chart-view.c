#include "gui/pages/chart-view.h"

#include "gui/file-dialog.h"
#include "gui/pages/chart-area.h"
#include "gui/pages/chart-export.h"
#include "gui/pages/table-view.h"

struct _ClgChartView {
    GtkBox parent;
    ClgChartArea *chart_area;
    GtkToggleButton *chart_table_toggle;
    GtkLabel *chart_hint;
    ClgTableView *chart_table;

    ClgState *state;
    ClgChart *chart;
};

G_DEFINE_FINAL_TYPE(ClgChartView, clg_chart_view, GTK_TYPE_BOX)

static void show_table(ClgChartView *self)
{
    if (self->chart && gtk_toggle_button_get_active(self->chart_table_toggle))
        clg_table_view_set(self->chart_table, clg_chart_get_title(self->chart),
                           clg_chart_get_table(self->chart));
    else
        gtk_widget_hide(GTK_WIDGET(self->chart_table));
}

void clg_chart_view_set(ClgChartView *self, ClgState *state, ClgChart *chart)
{
    G_GNUC_UNUSED g_autoptr(ClgChart) earlier = self->chart;

    g_set_object(&self->state, state);
    self->chart = clg_chart_ref(chart);
    clg_chart_area_set_chart(self->chart_area, chart);
    show_table(self);
}

void clg_chart_view_pin_table(ClgChartView *self)
{
    g_object_set(self->chart_table_toggle, "active", TRUE, "visible", FALSE, NULL);
}

static void on_hint(ClgChartView *self, const char *hint)
{
    clg_label_show_text(self->chart_hint, hint);
}

static void on_compare(ClgChartView *self, ClgRun *before, ClgRun *after)
{
    clg_state_request_compare(self->state, before, after);
}

static void on_copy(ClgChartView *self)
{
    clg_chart_copy_to_clipboard(self->chart, self->state);
}

static void on_file_chosen(gpointer owner, const char *const *paths, gpointer data)
{
    ClgChartView *self = owner;
    clg_chart_save_as(self->chart, self->state, paths[0]);
}

static void on_save(ClgChartView *self)
{
    g_autofree char *title = clg_text_for_display(clg_chart_get_title(self->chart), 60);
    g_autofree char *name = g_strconcat(g_strdelimit(title, "/\n", '-'), ".png", NULL);

    clg_file_dialog_show(self,
                         &(ClgFileDialog){GTK_FILE_CHOOSER_ACTION_SAVE, _("Save the Chart as PNG or SVG"),
                                          name, .chosen = on_file_chosen});
}

static void clg_chart_view_finalize(GObject *object)
{
    ClgChartView *self = CLG_CHART_VIEW(object);

    g_clear_object(&self->state);
    g_clear_pointer(&self->chart, clg_chart_unref);
    G_OBJECT_CLASS(clg_chart_view_parent_class)->finalize(object);
}

static void clg_chart_view_class_init(ClgChartViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_chart_view_finalize;
    g_type_ensure(CLG_TYPE_CHART_AREA);
    g_type_ensure(CLG_TYPE_TABLE_VIEW);
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/chart-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgChartView, chart_area);
    gtk_widget_class_bind_template_child(widget_class, ClgChartView, chart_table_toggle);
    gtk_widget_class_bind_template_child(widget_class, ClgChartView, chart_hint);
    gtk_widget_class_bind_template_child(widget_class, ClgChartView, chart_table);
    gtk_widget_class_bind_template_callback(widget_class, on_hint);
    gtk_widget_class_bind_template_callback(widget_class, on_compare);
    gtk_widget_class_bind_template_callback(widget_class, show_table);
    gtk_widget_class_bind_template_callback(widget_class, on_copy);
    gtk_widget_class_bind_template_callback(widget_class, on_save);
}

static void clg_chart_view_init(ClgChartView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
