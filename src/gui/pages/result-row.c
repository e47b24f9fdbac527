#include "gui/pages/result-row.h"

#include "gui/pages/text-pane.h"

struct _ClgResultRow {
    GtkListBoxRow parent;
    GtkImage *result_icon;
    GtkLabel *result_name;
    GtkLabel *result_plan;
    GtkLabel *result_value;
    GtkLabel *result_spread;
    GtkLabel *result_message;
    GtkToggleButton *result_toggle;
    GtkImage *result_arrow;
    GtkWidget *result_details;
    ClgResult *result;
    /* Made when first shown: most rows never need them. */
    ClgTextPane *output, *cases, *log;
};

G_DEFINE_FINAL_TYPE(ClgResultRow, clg_result_row, GTK_TYPE_LIST_BOX_ROW)

static void show_pane(ClgResultRow *self, ClgTextPane **pane, const char *title, const char *text)
{
    if (!*pane && text && *text) {
        *pane = g_object_new(CLG_TYPE_TEXT_PANE, NULL);
        gtk_container_add(GTK_CONTAINER(self->result_details), GTK_WIDGET(*pane));
    }
    if (*pane)
        clg_text_pane_set(*pane, title, text);
}

static void show_details(ClgResultRow *self)
{
    const ClgResult *result = self->result;
    gboolean open = gtk_toggle_button_get_active(self->result_toggle);

    gtk_widget_set_visible(self->result_details, open);
    g_object_set(self->result_arrow, "icon-name", open ? "pan-down-symbolic" : "pan-end-symbolic", NULL);
    if (!open)
        return;

    g_autofree char *cases = result->wrong_cases ? g_strjoinv("\n", result->wrong_cases) : NULL;
    gboolean wrong = result->status == CLG_STATUS_WRONG,
             died = result->status == CLG_STATUS_CRASHED || result->status == CLG_STATUS_HUNG;
    show_pane(self, &self->output, wrong ? _("Expected and Actual") : _("What the Kernel Printed"),
              result->output);
    show_pane(self, &self->cases, _("Cases That Came Out Wrong"), result->output ? NULL : cases);
    show_pane(self, &self->log, died ? _("What the Driver Printed") : _("Build Log"), result->log);
}

static void show_mark(ClgResultRow *self)
{
    const ClgResult *result = self->result;
    ClgTone tone = CLG_TONE_PLAIN;

    if (clg_result_is_problem(result))
        tone = CLG_TONE_BAD;
    else if (result->status == CLG_STATUS_OK)
        tone = clg_result_has_score(result) ? CLG_TONE_GOOD : CLG_TONE_QUIET;
    clg_image_set_tone(self->result_icon, tone);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->result_icon),
                                tone == CLG_TONE_GOOD ? _("The output was checked and is correct") : NULL);
    clg_widget_set_class(GTK_WIDGET(self->result_value), "bad", tone == CLG_TONE_BAD);
    gtk_widget_set_opacity(GTK_WIDGET(self->result_value), tone != CLG_TONE_QUIET);
}

void clg_result_row_set(ClgResultRow *self, const ClgResult *result)
{
    g_autoptr(ClgResult) earlier = self->result;
    g_autofree char *name = clg_result_format_name(result);
    g_autofree char *value = clg_result_format_value(result);
    g_autofree char *spread = clg_result_format_spread(result);
    g_autofree char *toggle_name = g_strdup_printf(_("Output and log of %s"), name);
    gboolean has_details =
        (result->output && *result->output) || (result->log && *result->log) || result->wrong_cases;

    self->result = clg_result_copy(result);
    show_mark(self);
    clg_label_show_text(self->result_name, name);
    clg_label_show_text(self->result_plan, result->plan);
    clg_label_show_text(self->result_value, value);
    clg_label_show_text(self->result_spread, spread);
    clg_label_show_text(self->result_message, result->message);
    atk_object_set_name(gtk_widget_get_accessible(GTK_WIDGET(self)), gtk_label_get_text(self->result_name));
    atk_object_set_name(gtk_widget_get_accessible(GTK_WIDGET(self->result_toggle)), toggle_name);
    gtk_widget_set_child_visible(GTK_WIDGET(self->result_toggle), has_details);

    /* A failure and a kernel's output open by themselves, once; after that the user decides. */
    gboolean newly_failed = clg_result_is_problem(result) && !(earlier && clg_result_is_problem(earlier));
    gboolean newly_printed = result->output && !(earlier && earlier->output);
    if (!has_details || newly_failed || newly_printed)
        gtk_toggle_button_set_active(self->result_toggle, has_details);
    show_details(self);
}

static void clg_result_row_finalize(GObject *object)
{
    g_clear_pointer(&CLG_RESULT_ROW(object)->result, clg_result_free);
    G_OBJECT_CLASS(clg_result_row_parent_class)->finalize(object);
}

static void clg_result_row_class_init(ClgResultRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_result_row_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/result-row.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgResultRow, result_icon);
    gtk_widget_class_bind_template_child(widget_class, ClgResultRow, result_name);
    gtk_widget_class_bind_template_child(widget_class, ClgResultRow, result_plan);
    gtk_widget_class_bind_template_child(widget_class, ClgResultRow, result_value);
    gtk_widget_class_bind_template_child(widget_class, ClgResultRow, result_spread);
    gtk_widget_class_bind_template_child(widget_class, ClgResultRow, result_message);
    gtk_widget_class_bind_template_child(widget_class, ClgResultRow, result_toggle);
    gtk_widget_class_bind_template_child(widget_class, ClgResultRow, result_arrow);
    gtk_widget_class_bind_template_child(widget_class, ClgResultRow, result_details);
    gtk_widget_class_bind_template_callback(widget_class, show_details);
}

static void clg_result_row_init(ClgResultRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
