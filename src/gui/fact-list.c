#include "gui/fact-list.h"

enum {
    MAX_FACTS = 24, /* labels are slow to lay out, and a dump may hold a thousand messages */
    LABEL_CHARACTERS = 24
};

struct _ClgFactList {
    GtkBox parent;
    GtkLabel *facts_title;
    GtkGrid *facts_grid;
    GtkLabel *facts_more;
    guint count;
};

G_DEFINE_FINAL_TYPE(ClgFactList, clg_fact_list, GTK_TYPE_BOX)

static GtkWidget *text_new(const char *text)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "xalign",
                                    0.0, "yalign", 0.0, NULL);
    g_autofree char *shown = clg_text_for_display(text, 1000);

    clg_label_show_text(GTK_LABEL(label), shown);
    return label;
}

void clg_fact_list_add(ClgFactList *self, const char *label, const char *value)
{
    if (!value || !*value)
        return;
    if (++self->count > MAX_FACTS) {
        guint more = self->count - MAX_FACTS;
        g_autofree char *note = g_strdup_printf(
            ngettext("A saved report has %u more line.", "A saved report has %u more lines.", more), more);
        gtk_label_set_text(self->facts_more, note);
        gtk_widget_show(GTK_WIDGET(self->facts_more));
        return;
    }

    GtkWidget *text = text_new(value);
    g_object_set(text, "selectable", TRUE, "can-focus", FALSE, "hexpand", TRUE, NULL);
    gtk_grid_attach(self->facts_grid, text, label ? 1 : 0, self->count, label ? 1 : 2, 1);
    if (label) {
        GtkWidget *name = text_new(label);
        g_object_set(name, "width-chars", LABEL_CHARACTERS, "max-width-chars", LABEL_CHARACTERS,
                     "mnemonic-widget", text, NULL);
        clg_widget_set_class(name, "dim-label", TRUE);
        gtk_grid_attach(self->facts_grid, name, 0, self->count, 1, 1);
    }
    gtk_widget_show(GTK_WIDGET(self));
}

void clg_fact_list_take(ClgFactList *self, const char *label, char *value)
{
    clg_fact_list_add(self, label, value);
    g_free(value);
}

ClgFactList *clg_fact_list_new(const char *title)
{
    ClgFactList *self = g_object_new(CLG_TYPE_FACT_LIST, NULL);

    clg_label_show_text(self->facts_title, title);
    return self;
}

static void clg_fact_list_class_init(ClgFactListClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("fact-list.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgFactList, facts_title);
    gtk_widget_class_bind_template_child(widget_class, ClgFactList, facts_grid);
    gtk_widget_class_bind_template_child(widget_class, ClgFactList, facts_more);
}

static void clg_fact_list_init(ClgFactList *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
