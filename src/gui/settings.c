#include "gui/settings.h"

/* The schema lies in the build folder, or under a prefix that the desktop may know nothing of. */
static GSettings *settings_new(void)
{
    static const char *const folders[] = {"data", CLG_DATA_FROM_BIN "/glib-2.0/schemas"};

    for (gsize i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = clg_path_from_program(folders[i]);
        GSettingsSchemaSource *source =
            g_settings_schema_source_new_from_directory(folder, NULL, FALSE, NULL);
        if (!source)
            continue;
        g_autoptr(GSettingsSchema) schema = g_settings_schema_source_lookup(source, CLG_APP_ID, FALSE);
        g_settings_schema_source_unref(source);
        if (schema)
            return g_settings_new_full(schema, NULL, NULL);
    }
    /* A DESTDIR install has not compiled it, and works without. */
    return NULL;
}

/* A window's size leaves out its header bar. */
static void fit_to_screen(GtkWindow *window, int width, int height)
{
    GdkRectangle room;
    int header;

    gdk_monitor_get_workarea(gdk_display_get_monitor_at_point(gdk_display_get_default(), 0, 0), &room);
    gtk_widget_get_preferred_height(gtk_window_get_titlebar(window), NULL, &header);
    gtk_window_set_default_size(window, CLAMP(width, 1, room.width), CLAMP(height, 1, room.height - header));
}

void clg_settings_restore(ClgWindow *window)
{
    g_autoptr(GSettings) settings = settings_new();
    int width, height;

    if (!settings) {
        gtk_window_get_default_size(GTK_WINDOW(window), &width, &height);
        fit_to_screen(GTK_WINDOW(window), width, height);
        return;
    }
    g_autofree char *page = g_settings_get_string(settings, "page");
    fit_to_screen(GTK_WINDOW(window), g_settings_get_int(settings, "window-width"),
                  g_settings_get_int(settings, "window-height"));
    if (g_settings_get_boolean(settings, "window-maximized"))
        gtk_window_maximize(GTK_WINDOW(window));
    clg_window_show_page(window, page);
}

static gboolean save(GtkWindow *window)
{
    g_autoptr(GSettings) settings = settings_new();
    gboolean maximized = gtk_window_is_maximized(window);
    int width, height;

    if (!settings)
        return GDK_EVENT_PROPAGATE;
    g_settings_delay(settings);
    g_settings_set_string(settings, "page", clg_window_get_shown_page(CLG_WINDOW(window)));
    g_settings_set_boolean(settings, "window-maximized", maximized);
    if (!maximized) {
        gtk_window_get_size(window, &width, &height);
        g_settings_set_int(settings, "window-width", width);
        g_settings_set_int(settings, "window-height", height);
    }
    g_settings_apply(settings);
    return GDK_EVENT_PROPAGATE;
}

void clg_settings_remember(ClgWindow *window)
{
    g_signal_connect(window, "delete-event", G_CALLBACK(save), NULL);
}
