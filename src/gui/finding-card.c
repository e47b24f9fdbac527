#include "gui/finding-card.h"

struct _ClgFindingCard {
    GtkBox parent;
    GtkImage *finding_icon;
    GtkLabel *summary;
    GtkLabel *fix;
    GtkWidget *command_box;
    GtkLabel *command;
    GtkWidget *evidence_expander;
    GtkLabel *evidence;
    char *whole_command; /* the label's may be cut */
};

G_DEFINE_FINAL_TYPE(ClgFindingCard, clg_finding_card, GTK_TYPE_BOX)

static void on_copy(ClgFindingCard *self, GtkButton *button)
{
    clg_copy_text(GTK_WIDGET(self), self->whole_command);
    gtk_button_set_label(button, _("Copied"));
}

GtkWidget *clg_finding_card_new(const ClgFinding *finding)
{
    ClgFindingCard *self = g_object_new(CLG_TYPE_FINDING_CARD, NULL);

    self->whole_command = g_strdup(finding->command);
    clg_image_set_tone(self->finding_icon, clg_severity_to_tone(finding->severity));
    clg_label_show_text(self->summary, finding->summary);
    clg_label_show_text(self->fix, finding->fix);
    clg_label_show_text(self->command, finding->command);
    clg_label_show_text(self->evidence, finding->evidence);
    gtk_widget_set_visible(self->command_box, gtk_widget_get_visible(GTK_WIDGET(self->command)));
    gtk_widget_set_visible(self->evidence_expander, gtk_widget_get_visible(GTK_WIDGET(self->evidence)));
    return GTK_WIDGET(self);
}

static void clg_finding_card_finalize(GObject *object)
{
    g_free(CLG_FINDING_CARD(object)->whole_command);
    G_OBJECT_CLASS(clg_finding_card_parent_class)->finalize(object);
}

static void clg_finding_card_class_init(ClgFindingCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_finding_card_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("finding-card.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgFindingCard, finding_icon);
    gtk_widget_class_bind_template_child(widget_class, ClgFindingCard, summary);
    gtk_widget_class_bind_template_child(widget_class, ClgFindingCard, fix);
    gtk_widget_class_bind_template_child(widget_class, ClgFindingCard, command_box);
    gtk_widget_class_bind_template_child(widget_class, ClgFindingCard, command);
    gtk_widget_class_bind_template_child(widget_class, ClgFindingCard, evidence_expander);
    gtk_widget_class_bind_template_child(widget_class, ClgFindingCard, evidence);
    gtk_widget_class_bind_template_callback(widget_class, on_copy);
}

static void clg_finding_card_init(ClgFindingCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
