#include "gui/widgets.h"

enum {
    LABEL_LIMIT = 4000,
    CELL_LIMIT = 700
};

static const struct {
    const char *icon;
    const char *style;
    const char *name;
} tones[CLG_N_TONES] = {
    [CLG_TONE_PLAIN] = {"dialog-information-symbolic", NULL, N_("Note")},
    [CLG_TONE_QUIET] = {"content-loading-symbolic", "dim-label", N_("Waiting")},
    [CLG_TONE_GOOD] = {"emblem-ok-symbolic", "good", N_("Good")},
    [CLG_TONE_WARNING] = {"dialog-warning-symbolic", "doubtful", N_("Warning")},
    [CLG_TONE_BAD] = {"dialog-error-symbolic", "bad", N_("Error")},
};

void clg_copy_text(GtkWidget *widget, const char *text)
{
    GtkClipboard *clipboard = gtk_widget_get_clipboard(widget, GDK_SELECTION_CLIPBOARD);
    gtk_clipboard_set_text(clipboard, text, -1);
}

void clg_widget_set_class(GtkWidget *widget, const char *name, gboolean on)
{
    if (on)
        gtk_style_context_add_class(gtk_widget_get_style_context(widget), name);
    else
        gtk_style_context_remove_class(gtk_widget_get_style_context(widget), name);
}

void clg_container_clear(gpointer container)
{
    g_list_free_full(gtk_container_get_children(container), (GDestroyNotify)gtk_widget_destroy);
}

char *clg_text_for_display(const char *text, glong limit)
{
    /* Redacted before the visible cut, which could otherwise leave half a name. */
    g_autofree char *start = text ? g_strndup(text, MIN(strlen(text), (gsize)limit * 5)) : NULL;
    g_autofree char *clean = clg_document_clean(start);

    if (g_utf8_strlen(clean, -1) <= limit)
        return g_steal_pointer(&clean);
    *g_utf8_offset_to_pointer(clean, limit) = '\0';
    return g_strconcat(clean, "…", NULL);
}

void clg_label_show_text(GtkLabel *label, const char *text)
{
    g_autofree char *shown = clg_text_for_display(text, LABEL_LIMIT);

    if (!gtk_label_get_attributes(label)) {
        /* A hyphen put into a long path or command would read as part of it. */
        PangoAttrList *attributes = pango_attr_list_new();
        pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
        gtk_label_set_attributes(label, attributes);
        pango_attr_list_unref(attributes);
    }
    gtk_label_set_text(label, g_strchomp(shown));
    gtk_widget_set_visible(GTK_WIDGET(label), *shown != '\0');
}

char *clg_markup_two_lines(const char *title, const char *detail, gboolean bold)
{
    g_autofree char *first = clg_text_for_display(title, CELL_LIMIT);
    g_autofree char *second = clg_text_for_display(detail, CELL_LIMIT);

    return g_markup_printf_escaped("<span weight='%s' insert_hyphens='false'>%s</span>%s<span size='small' "
                                   "alpha='70%%' insert_hyphens='false'>%s</span>",
                                   bold ? "bold" : "normal", first, *second ? "\n" : "", second);
}

ClgTone clg_severity_to_tone(ClgSeverity severity)
{
    if (severity == CLG_SEVERITY_INFO)
        return CLG_TONE_PLAIN;
    return severity == CLG_SEVERITY_ERROR ? CLG_TONE_BAD : CLG_TONE_WARNING;
}

const char *clg_tone_get_icon(ClgTone tone)
{
    return tones[tone].icon;
}

void clg_image_set_tone(GtkImage *image, ClgTone tone)
{
    g_object_set(image, "icon-name", tones[tone].icon, NULL);
    atk_object_set_name(gtk_widget_get_accessible(GTK_WIDGET(image)), _(tones[tone].name));
    for (ClgTone each = 0; each < CLG_N_TONES; each++)
        if (tones[each].style)
            clg_widget_set_class(GTK_WIDGET(image), tones[each].style, each == tone);
}
