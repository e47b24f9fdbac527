#include "gui/pages/text-pane.h"

#include "report/wrap.h"

enum {
    LINES_IN_VIEW = 8,
    USUAL_COLUMNS = 72,
    TEXT_LIMIT = 100000, /* characters; Copy gives the rest */
};

struct _ClgTextPane {
    GtkBox parent;
    GtkLabel *pane_title;
    GtkScrolledWindow *pane_scroller;
    GtkTextView *pane_text;
    char *text;
};

G_DEFINE_FINAL_TYPE(ClgTextPane, clg_text_pane, GTK_TYPE_BOX)

/* A text view lays out a whole line at once, so a very long one would stall the window. */
static char *shorten(const char *text)
{
    g_autoptr(GRegex) long_line = g_regex_new("^(.{1000}).+", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *start = g_strchomp(clg_text_for_display(text, TEXT_LIMIT));
    g_autofree char *shown = g_regex_replace(long_line, start, -1, 0, "\\1…", 0, NULL);

    if (g_utf8_strlen(start, -1) > TEXT_LIMIT)
        return g_strconcat(shown, "\n", _("The rest is not shown. Copy the text to get all of it."), NULL);
    return g_steal_pointer(&shown);
}

static int estimate_lines(const char *text)
{
    g_autoptr(GPtrArray) lines = clg_text_wrap(text, USUAL_COLUMNS);
    return (int)lines->len;
}

/* A text view learns its height only after it has been drawn. */
static void fit_height(ClgTextPane *self, int lines)
{
    g_autoptr(PangoLayout) line = gtk_widget_create_pango_layout(GTK_WIDGET(self->pane_text), "X");
    int height;

    pango_layout_get_pixel_size(line, NULL, &height);
    gtk_scrolled_window_set_min_content_height(self->pane_scroller,
                                               MIN(lines, LINES_IN_VIEW) * height +
                                                   2 * gtk_text_view_get_top_margin(self->pane_text) + 4);
}

void clg_text_pane_set(ClgTextPane *self, const char *title, const char *text)
{
    gtk_widget_set_visible(GTK_WIDGET(self), text && *text);
    gtk_label_set_text(self->pane_title, title);
    atk_object_set_name(gtk_widget_get_accessible(GTK_WIDGET(self->pane_text)), title);
    if (g_strcmp0(text, self->text) == 0)
        return;

    g_autofree char *shown = shorten(text);
    g_free(self->text);
    self->text = g_strdup(text);
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(self->pane_text), shown, -1);
    fit_height(self, estimate_lines(shown));
}

static void on_copy(ClgTextPane *self)
{
    g_autofree char *clean = clg_document_clean(self->text);
    clg_copy_text(GTK_WIDGET(self), clean);
}

static void clg_text_pane_finalize(GObject *object)
{
    g_free(CLG_TEXT_PANE(object)->text);
    G_OBJECT_CLASS(clg_text_pane_parent_class)->finalize(object);
}

static void clg_text_pane_class_init(ClgTextPaneClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_text_pane_finalize;
    gtk_widget_class_set_template_from_resource(widget_class, CLG_UI("pages/text-pane.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClgTextPane, pane_title);
    gtk_widget_class_bind_template_child(widget_class, ClgTextPane, pane_scroller);
    gtk_widget_class_bind_template_child(widget_class, ClgTextPane, pane_text);
    gtk_widget_class_bind_template_callback(widget_class, on_copy);
}

static void clg_text_pane_init(ClgTextPane *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
