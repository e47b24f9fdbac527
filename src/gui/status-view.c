#include "gui/status-view.h"

#include "gui/widgets.h"

struct _ClgStatusView {
    GtkBox parent;
    GtkImage *status_icon;
    GtkLabel *status_title;
    GtkLabel *status_description;
};

G_DEFINE_FINAL_TYPE(ClgStatusView, clg_status_view, GTK_TYPE_BOX)

void clg_status_view_set(ClgStatusView *self, const char *icon, const char *title, const char *description)
{
    g_object_set(self->status_icon, "icon-name", icon, NULL);
    clg_label_show_text(self->status_title, title);
    clg_label_show_text(self->status_description, description);
}

static void clg_status_view_class_init(ClgStatusViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("status-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgStatusView, status_icon);
    gtk_widget_class_bind_template_child(widget_class, ClgStatusView, status_title);
    gtk_widget_class_bind_template_child(widget_class, ClgStatusView, status_description);
}

static void clg_status_view_init(ClgStatusView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
