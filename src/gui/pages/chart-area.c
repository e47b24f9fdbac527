#include "gui/pages/chart-area.h"

struct _ClgChartArea {
    GtkDrawingArea parent;
    ClgChart *chart;
    int cursor; /* the item under the pointer or the keyboard, or -1 */
    int picked; /* the first of two to compare, or -1 */
};

G_DEFINE_FINAL_TYPE(ClgChartArea, clg_chart_area, GTK_TYPE_DRAWING_AREA)

/* A chart's text is 12 units high. Scaling makes it follow a large font, as far as the width allows. */
static double get_font_scale(GtkWidget *widget)
{
    PangoContext *context = gtk_widget_get_pango_context(widget);
    double points =
        pango_units_to_double(pango_font_description_get_size(pango_context_get_font_description(context)));

    return CLAMP(points * pango_cairo_context_get_resolution(context) / 72 / 14.7, 1, 2);
}

typedef struct {
    double scale, width, height;
} Frame;

static Frame get_frame(GtkWidget *widget)
{
    double width = gtk_widget_get_allocated_width(widget);
    double scale = MIN(get_font_scale(widget), width / CLG_CHART_MIN_WIDTH);

    return (Frame){scale, width / scale, gtk_widget_get_allocated_height(widget) / scale};
}

static int find_item(GtkWidget *widget, double x, double y)
{
    Frame frame = get_frame(widget);
    return clg_chart_hit(CLG_CHART_AREA(widget)->chart, frame.width, frame.height, x / frame.scale,
                         y / frame.scale);
}

/* A theme does not say that it is dark, but its text colour does. */
static ClgPalette get_palette(GtkWidget *widget)
{
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    GdkRGBA text, base;

    gtk_style_context_get_color(style, gtk_style_context_get_state(style), &text);
    ClgPalette palette = text.red + text.green + text.blue > 1.5 ? clg_palette_dark : clg_palette_light;
    if (gtk_style_context_lookup_color(style, "theme_base_color", &base))
        palette.background = (ClgColor){base.red, base.green, base.blue};
    return palette;
}

static void shade(ClgChartArea *self, cairo_t *cr, int item, const ClgColor *color, double alpha)
{
    Frame frame = get_frame(GTK_WIDGET(self));

    if (item < 0)
        return;
    cairo_rectangle_t area = clg_chart_get_item_area(self->chart, frame.width, frame.height, item);
    cairo_set_source_rgba(cr, color->red, color->green, color->blue, alpha);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_fill_preserve(cr);
    cairo_set_source_rgba(cr, color->red, color->green, color->blue, 4 * alpha);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

static gboolean on_draw(GtkWidget *widget, cairo_t *cr)
{
    ClgChartArea *self = CLG_CHART_AREA(widget);
    ClgPalette palette = get_palette(widget);
    Frame frame = get_frame(widget);

    cairo_scale(cr, frame.scale, frame.scale);
    clg_chart_draw(cr, frame.width, frame.height, self->chart, &palette);
    shade(self, cr, self->cursor, &palette.text, 0.06);
    shade(self, cr, self->picked, &palette.figure, 0.16);
    if (gtk_widget_has_visible_focus(widget))
        gtk_render_focus(gtk_widget_get_style_context(widget), cr, 0, 0, frame.width, frame.height);
    return GDK_EVENT_PROPAGATE;
}

static gboolean can_compare(ClgChartArea *self)
{
    return clg_chart_get_n_items(self->chart) > 1 && clg_chart_get_item_run(self->chart, 0);
}

/* The keyboard has no tooltip, so with `describe` the hint holds what the tooltip would. */
static void give_hint(ClgChartArea *self, gboolean describe)
{
    g_autoptr(GString) hint = g_string_new(NULL);

    if (describe && self->cursor >= 0) {
        g_autofree char *description = clg_chart_describe_item(self->chart, self->cursor);
        g_string_append(hint, description);
        g_string_replace(hint, "\n", " · ", 0);
    }
    if (self->picked >= 0) {
        GStrv row = clg_chart_get_table(self->chart)->pdata[self->picked + 1];
        g_string_append(hint, hint->len ? "\n" : "");
        g_string_append_printf(hint, _("Driver %s is picked. Pick another to compare it with."), row[0]);
    }
    atk_object_set_description(
        gtk_widget_get_accessible(GTK_WIDGET(self)),
        hint->len ? hint->str : _("The arrow keys move through the chart. A table has the same figures."));
    g_signal_emit_by_name(self, "hint", hint->len ? hint->str : NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static void pick(ClgChartArea *self, int item)
{
    int first = self->picked;

    if (!can_compare(self))
        return;
    self->picked = first < 0 ? item : -1;
    if (first >= 0 && item >= 0 && item != first)
        g_signal_emit_by_name(self, "compare", clg_chart_get_item_run(self->chart, MIN(first, item)),
                              clg_chart_get_item_run(self->chart, MAX(first, item)));
}

static gboolean point_at(GtkWidget *widget, int item)
{
    ClgChartArea *self = CLG_CHART_AREA(widget);
    g_autoptr(GdkCursor) hand = NULL;

    if (item == self->cursor)
        return GDK_EVENT_PROPAGATE;
    if (item >= 0 && can_compare(self))
        hand = gdk_cursor_new_from_name(gtk_widget_get_display(widget), "pointer");
    gdk_window_set_cursor(gtk_widget_get_window(widget), hand);
    self->cursor = item;
    gtk_widget_queue_draw(widget);
    return GDK_EVENT_PROPAGATE;
}

static gboolean on_motion(GtkWidget *widget, GdkEventMotion *event)
{
    return point_at(widget, find_item(widget, event->x, event->y));
}

static gboolean on_leave(GtkWidget *widget, GdkEventCrossing *event)
{
    return point_at(widget, -1);
}

static gboolean on_press(GtkWidget *widget, GdkEventButton *event)
{
    if (event->type != GDK_BUTTON_PRESS || event->button != GDK_BUTTON_PRIMARY)
        return GDK_EVENT_PROPAGATE;
    gtk_widget_grab_focus(widget);
    pick(CLG_CHART_AREA(widget), find_item(widget, event->x, event->y));
    give_hint(CLG_CHART_AREA(widget), FALSE);
    return GDK_EVENT_STOP;
}

static gboolean on_key(GtkWidget *widget, GdkEventKey *event)
{
    ClgChartArea *self = CLG_CHART_AREA(widget);
    int last = (int)clg_chart_get_n_items(self->chart) - 1;

    if (last < 0 || event->state & gtk_accelerator_get_default_mod_mask())
        return GDK_EVENT_PROPAGATE;
    switch (event->keyval) {
    case GDK_KEY_Left:
        self->cursor = self->cursor < 0 ? last : MAX(self->cursor - 1, 0);
        break;
    case GDK_KEY_Right:
        self->cursor = MIN(self->cursor + 1, last);
        break;
    case GDK_KEY_Home:
    case GDK_KEY_End:
        self->cursor = event->keyval == GDK_KEY_Home ? 0 : last;
        break;
    case GDK_KEY_space:
    case GDK_KEY_Return:
    case GDK_KEY_KP_Enter:
        self->cursor = MAX(self->cursor, 0);
        pick(self, self->cursor);
        break;
    case GDK_KEY_Escape:
        self->picked = -1;
        break;
    default:
        return GDK_EVENT_PROPAGATE;
    }
    give_hint(self, TRUE);
    return GDK_EVENT_STOP;
}

static gboolean on_focus_out(GtkWidget *widget, GdkEventFocus *event)
{
    CLG_CHART_AREA(widget)->cursor = -1;
    gtk_widget_queue_draw(widget);
    return GDK_EVENT_PROPAGATE;
}

static gboolean on_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
    int item = keyboard ? -1 : find_item(widget, x, y);

    if (item < 0)
        return FALSE;
    g_autofree char *description = clg_chart_describe_item(CLG_CHART_AREA(widget)->chart, item);
    g_autofree char *text = clg_text_for_display(description, 1000);
    gtk_tooltip_set_text(tooltip, text);
    return TRUE;
}

static void get_height(GtkWidget *widget, int *minimum, int *natural)
{
    ClgChart *chart = CLG_CHART_AREA(widget)->chart;
    *minimum = *natural = chart ? (int)MIN(clg_chart_get_height(chart) * get_font_scale(widget), 16000) : 0;
}

void clg_chart_area_set_chart(ClgChartArea *self, ClgChart *chart)
{
    G_GNUC_UNUSED g_autoptr(ClgChart) earlier = self->chart;

    self->chart = clg_chart_ref(chart);
    self->cursor = self->picked = -1;
    atk_object_set_name(gtk_widget_get_accessible(GTK_WIDGET(self)), clg_chart_get_title(chart));
    give_hint(self, FALSE);
    gtk_widget_show(GTK_WIDGET(self));
    gtk_widget_queue_resize(GTK_WIDGET(self));
}

static void clg_chart_area_finalize(GObject *object)
{
    g_clear_pointer(&CLG_CHART_AREA(object)->chart, clg_chart_unref);
    G_OBJECT_CLASS(clg_chart_area_parent_class)->finalize(object);
}

static void clg_chart_area_class_init(ClgChartAreaClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_chart_area_finalize;
    widget_class->draw = on_draw;
    widget_class->get_preferred_height = get_height;
    widget_class->motion_notify_event = on_motion;
    widget_class->leave_notify_event = on_leave;
    widget_class->button_press_event = on_press;
    widget_class->key_press_event = on_key;
    widget_class->focus_out_event = on_focus_out;
    widget_class->query_tooltip = on_tooltip;
    gtk_widget_class_set_accessible_role(widget_class, ATK_ROLE_CHART);
    g_signal_new("compare", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 2,
                 G_TYPE_POINTER, G_TYPE_POINTER);
    g_signal_new("hint", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 G_TYPE_STRING);
}

static void clg_chart_area_init(ClgChartArea *self)
{
    gtk_widget_add_events(GTK_WIDGET(self),
                          GDK_POINTER_MOTION_MASK | GDK_BUTTON_PRESS_MASK | GDK_LEAVE_NOTIFY_MASK);
    g_object_set(self, "can-focus", TRUE, "has-tooltip", TRUE, "width-request", CLG_CHART_MIN_WIDTH, NULL);
}
