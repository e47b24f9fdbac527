#include "gui/screenshot.h"

#include "gui/task.h"
#include "model/file/write.h"

enum {
    POLL_MS = 20,
    CALM_POLLS = 3 /* a page lays itself out over a few frames */
};

typedef struct {
    ClgWindow *window;
    ClgWindowFunc func;
    gpointer data;
    guint calm;
} Waiting;

static gboolean check_filled(gpointer data)
{
    Waiting *waiting = data;

    if (!gtk_widget_get_visible(GTK_WIDGET(waiting->window)))
        return G_SOURCE_REMOVE;
    if (!clg_tasks_idle() || clg_state_is_probing(clg_window_get_state(waiting->window)))
        waiting->calm = 0;
    else if (++waiting->calm == CALM_POLLS)
        waiting->func(waiting->window, waiting->data);
    return waiting->calm < CALM_POLLS;
}

static void waiting_free(gpointer data)
{
    g_object_unref(((Waiting *)data)->window);
    g_free(data);
}

void clg_when_filled(ClgWindow *window, ClgWindowFunc func, gpointer data)
{
    Waiting waiting = {g_object_ref(window), func, data};

    /* At the lowest priority, it runs only when GTK has nothing left to measure or draw. */
    g_timeout_add_full(G_PRIORITY_LOW, POLL_MS, check_filled, g_memdup2(&waiting, sizeof waiting),
                       waiting_free);
}

static GdkRectangle place_in_window(GtkWidget *widget)
{
    GdkRectangle place;

    gtk_widget_get_allocation(widget, &place);
    gtk_widget_translate_coordinates(widget, gtk_widget_get_toplevel(widget), 0, 0, &place.x, &place.y);
    return place;
}

/* Drawn anywhere but on the screen, a GtkTreeView leaves out its column headers. */
static void draw_column_headers(GtkWidget *widget, gpointer cr)
{
    if (!gtk_widget_get_mapped(widget) || !GTK_IS_CONTAINER(widget))
        return;

    GdkRectangle place = place_in_window(widget);
    cairo_save(cr);
    gdk_cairo_rectangle(cr, &place);
    cairo_clip(cr);
    if (GTK_IS_TREE_VIEW(gtk_widget_get_parent(widget))) {
        cairo_translate(cr, place.x, place.y);
        gtk_widget_draw(widget, cr);
    } else {
        gtk_container_forall(GTK_CONTAINER(widget), draw_column_headers, cr);
    }
    cairo_restore(cr);
}

GdkPixbuf *clg_screenshot_take(ClgWindow *window)
{
    int scale = gtk_widget_get_scale_factor(GTK_WIDGET(window));
    GtkAllocation header, area;

    gtk_container_check_resize(GTK_CONTAINER(window));
    gtk_widget_get_allocation(gtk_window_get_titlebar(GTK_WINDOW(window)), &header);
    gtk_widget_get_allocation(gtk_bin_get_child(GTK_BIN(window)), &area);
    gdk_rectangle_union(&header, &area, &area);

    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, area.width * scale, area.height * scale);
    cairo_surface_set_device_scale(surface, scale, scale);
    cairo_t *cr = cairo_create(surface);
    cairo_translate(cr, -area.x, -area.y);
    gtk_widget_draw(GTK_WIDGET(window), cr);
    draw_column_headers(gtk_bin_get_child(GTK_BIN(window)), cr);
    cairo_destroy(cr);

    GdkPixbuf *picture = gdk_pixbuf_get_from_surface(surface, 0, 0, area.width * scale, area.height * scale);
    cairo_surface_destroy(surface);
    return picture;
}

gboolean clg_screenshot_save(GdkPixbuf *picture, const char *path, GError **error)
{
    char *data;
    gsize size;

    if (!gdk_pixbuf_save_to_buffer(picture, &data, &size, "png", error, NULL))
        return FALSE;
    g_autoptr(GBytes) bytes = g_bytes_new_take(data, size);
    return clg_file_write(path, bytes, error);
}
