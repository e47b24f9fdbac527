#include "gui/pages/options-button.h"

struct _ClgOptionsButton {
    GtkMenuButton parent;
    GtkLabel *options_title;
    GtkEntry *option_label;
    GtkComboBox *option_shape;
    GtkEntry *option_limit;
    GtkEntry *option_size;
    GtkEntry *option_batch;
};

G_DEFINE_FINAL_TYPE(ClgOptionsButton, clg_options_button, GTK_TYPE_MENU_BUTTON)

/* An empty entry is 0. */
static gboolean read_number(GtkEntry *entry, guint64 most, guint64 *number)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_entry_get_text(entry)));

    *number = 0;
    return !*text || g_ascii_string_to_unsigned(text, 10, 1, most, number, NULL);
}

gboolean clg_options_button_read(ClgOptionsButton *self, ClgSuiteOptions *options, GError **error)
{
    guint64 limit, size;

    if (!read_number(self->option_limit, G_MAXINT, &limit))
        return clg_refuse(error,
                          _("The work-group limit under Options must be a whole number from 1, or empty."));
    if (!read_number(self->option_size, G_MAXINT64, &size))
        return clg_refuse(error, _("The size under Options must be a whole number from 1, or empty."));
    if (!read_number(self->option_batch, G_MAXINT64, &options->batch))
        return clg_refuse(error, _("The batch under Options must be a whole number from 1, or empty."));
    options->max_work_group = limit;
    options->shape = clg_name_find(clg_shapes, CLG_N_SHAPES, gtk_combo_box_get_active_id(self->option_shape));
    options->label =
        gtk_entry_get_text_length(self->option_label) ? gtk_entry_get_text(self->option_label) : NULL;
    options->sizes = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof size), &size, size > 0);
    return TRUE;
}

/* The button counts what is set, since a forgotten option would spoil a comparison. */
static void on_changed(ClgOptionsButton *self)
{
    GtkEntry *numbers[] = {self->option_limit, self->option_size, self->option_batch};
    guint set = (gtk_entry_get_text_length(self->option_label) > 0) +
                (gtk_combo_box_get_active(self->option_shape) > 0);
    guint64 number;

    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        set += gtk_entry_get_text_length(numbers[i]) > 0;
        clg_widget_set_class(GTK_WIDGET(numbers[i]), "error", !read_number(numbers[i], G_MAXINT64, &number));
    }
    g_autofree char *title = g_strdup_printf(_("Options (%u)"), set);
    gtk_label_set_text(self->options_title, set ? title : _("Options"));
}

static void clg_options_button_class_init(ClgOptionsButtonClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/options-button.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgOptionsButton, options_title);
    gtk_widget_class_bind_template_child(widget_class, ClgOptionsButton, option_label);
    gtk_widget_class_bind_template_child(widget_class, ClgOptionsButton, option_shape);
    gtk_widget_class_bind_template_child(widget_class, ClgOptionsButton, option_limit);
    gtk_widget_class_bind_template_child(widget_class, ClgOptionsButton, option_size);
    gtk_widget_class_bind_template_child(widget_class, ClgOptionsButton, option_batch);
    gtk_widget_class_bind_template_callback(widget_class, on_changed);
    gtk_widget_class_bind_template_callback(widget_class, gtk_widget_grab_focus);
}

static void clg_options_button_init(ClgOptionsButton *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
