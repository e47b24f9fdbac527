#include "gui/pages/chart-export.h"

#include "gui/task.h"
#include "model/file/write.h"
#include "report/writers/picture.h"

typedef struct {
    ClgChart *chart;
    char *path;
} Order;

static void free_order(gpointer data)
{
    Order *order = data;

    clg_chart_unref(order->chart);
    g_free(order->path);
    g_free(order);
}

static gpointer save(ClgTask *task, gpointer input, GCancellable *cancellable, GError **error)
{
    const Order *order = input;
    g_autofree char *lower = g_ascii_strdown(order->path, -1);
    g_autoptr(GBytes) bytes = NULL;

    if (g_str_has_suffix(lower, ".png"))
        bytes = clg_picture_png(order->chart, error);
    else if (g_str_has_suffix(lower, ".svg"))
        bytes = clg_picture_svg(order->chart, CLG_CHART_WIDTH, error);
    else
        g_set_error_literal(error, CLG_ERROR, CLG_ERROR_USAGE,
                            _("The chart was not saved: its file name must end in .png or .svg."));
    if (bytes)
        clg_file_write(order->path, bytes, error);
    return NULL;
}

static void on_saved(gpointer state, gpointer order, gpointer result, const GError *error)
{
    clg_state_notify(state, error ? GTK_MESSAGE_ERROR : GTK_MESSAGE_INFO,
                     error ? error->message : _("The chart was saved."));
}

void clg_chart_save_as(ClgChart *chart, ClgState *state, const char *path)
{
    static const ClgJob job = {.work = save, .done = on_saved, .free_input = free_order};
    Order *order = g_new(Order, 1);

    *order = (Order){clg_chart_ref(chart), g_strdup(path)};
    clg_task_start(state, &job, order);
}

static gpointer render(ClgTask *task, gpointer chart, GCancellable *cancellable, GError **error)
{
    g_autoptr(GBytes) png = clg_picture_png(chart, error);

    if (!png)
        return NULL;
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(png);
    return gdk_pixbuf_new_from_stream(stream, NULL, error);
}

static void on_rendered(gpointer state, gpointer chart, gpointer picture, const GError *error)
{
    if (picture)
        gtk_clipboard_set_image(gtk_clipboard_get(GDK_SELECTION_CLIPBOARD), picture);
    clg_state_notify(state, error ? GTK_MESSAGE_ERROR : GTK_MESSAGE_INFO,
                     error ? error->message : _("The chart was copied."));
}

void clg_chart_copy_to_clipboard(ClgChart *chart, ClgState *state)
{
    static const ClgJob job = {.work = render,
                               .done = on_rendered,
                               .free_input = (GDestroyNotify)clg_chart_unref,
                               .free_result = g_object_unref};

    clg_task_start(state, &job, clg_chart_ref(chart));
}
