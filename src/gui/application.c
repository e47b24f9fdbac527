#include "gui/application.h"

#include "gui/screenshot.h"
#include "gui/settings.h"
#include "gui/task.h"
#include "gui/trace.h"
#include "gui/widgets.h"
#include "gui/window-actions.h"
#include "gui/window-open.h"

#include <glib-unix.h>

enum {
    EXIT_USAGE = 2,
    GO_ON = -1,
    PARTING_SECONDS = 5
};

struct _ClgApplication {
    GtkApplication parent;
    gboolean version;
    char *page;
    char *screenshot;
    GStrv files;
    int status;
};

G_DEFINE_FINAL_TYPE(ClgApplication, clg_application, GTK_TYPE_APPLICATION)

static int complain(int status, const char *message)
{
    g_autofree char *clean = clg_document_clean(message);

    g_printerr("clgauge: %s\n", clean);
    return status;
}

static void on_notice(ClgApplication *self, GtkMessageType type, const char *text)
{
    if (type == GTK_MESSAGE_ERROR)
        self->status = complain(EXIT_USAGE, text);
}

static gpointer save_picture(ClgTask *task, gpointer picture, GCancellable *cancellable, GError **error)
{
    clg_screenshot_save(picture, CLG_APPLICATION(g_application_get_default())->screenshot, error);
    return NULL;
}

static void on_picture_saved(gpointer window, gpointer picture, gpointer result, const GError *error)
{
    if (error)
        CLG_APPLICATION(g_application_get_default())->status = complain(EXIT_FAILURE, error->message);
    gtk_widget_destroy(window);
}

static void take_screenshot(ClgWindow *window, gpointer data)
{
    static const ClgJob job = {.work = save_picture, .done = on_picture_saved, .free_input = g_object_unref};

    clg_task_start(window, &job, clg_screenshot_take(window));
}

/* Without the focus, as under Xvfb, a window is drawn faded. */
static void stay_in_front(GtkWidget *window)
{
    gtk_widget_unset_state_flags(window, GTK_STATE_FLAG_BACKDROP);
}

static void clg_application_activate(GApplication *application)
{
    ClgApplication *self = CLG_APPLICATION(application);
    GtkWindow *existing = gtk_application_get_active_window(GTK_APPLICATION(self));

    if (existing) {
        gtk_window_present(existing);
        return;
    }
    ClgWindow *window = clg_window_new(GTK_APPLICATION(self));
    clg_settings_restore(window);
    if (self->page || self->files || self->screenshot)
        clg_window_show_page(window, self->page ? self->page : "overview");
    if (self->files)
        clg_window_open_paths(window, (const char *const *)self->files);
    gtk_window_present(GTK_WINDOW(window));
    clg_trace_watch(window);
    if (!self->screenshot) {
        clg_settings_remember(window);
        return;
    }
    g_signal_connect_swapped(clg_window_get_state(window), "notice", G_CALLBACK(on_notice), self);
    g_signal_connect(window, "state-flags-changed", G_CALLBACK(stay_in_front), NULL);
    stay_in_front(GTK_WIDGET(window));
    clg_when_filled(window, take_screenshot, NULL);
}

static void clg_application_startup(GApplication *application)
{
    g_autoptr(GtkCssProvider) style = gtk_css_provider_new();

    G_APPLICATION_CLASS(clg_application_parent_class)->startup(application);
    /* Whatever moves is drawn by the GPU under test, and switching this for each run would restyle every
     * widget. */
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    gtk_css_provider_load_from_resource(style, CLG_UI("style.css"));
    gtk_style_context_add_provider_for_screen(gdk_screen_get_default(), GTK_STYLE_PROVIDER(style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
    gtk_window_set_default_icon_name(CLG_APP_ID);
    clg_window_set_accelerators(GTK_APPLICATION(application));
}

static gboolean raise_flag(gpointer flag)
{
    *(gboolean *)flag = TRUE;
    return G_SOURCE_CONTINUE;
}

/* A cancelled run is still saving what had finished, but a read of standard input may never end. */
static void clg_application_shutdown(GApplication *application)
{
    gboolean late = FALSE;
    guint timeout = g_timeout_add_seconds(PARTING_SECONDS, raise_flag, &late);

    while (!clg_tasks_idle() && !late)
        g_main_context_iteration(NULL, TRUE);
    g_source_remove(timeout);
    G_APPLICATION_CLASS(clg_application_parent_class)->shutdown(application);
}

static int clg_application_handle_local_options(GApplication *application, GVariantDict *options)
{
    ClgApplication *self = CLG_APPLICATION(application);

    if (self->version) {
        g_print("clgauge %s\n", CLG_VERSION);
        return EXIT_SUCCESS;
    }
    if (self->page && clg_name_find(clg_pages, G_N_ELEMENTS(clg_pages), self->page) < 0)
        return complain(EXIT_USAGE, _("--page takes overview, capabilities, benchmarks or history."));
    if (!gtk_init_check(NULL, NULL))
        return complain(EXIT_FAILURE, _("There is no display to open a window on. clgauge-cli needs none."));
    return GO_ON;
}

static gboolean on_signal(gpointer self)
{
    GtkWindow *window = gtk_application_get_active_window(self);

    if (window)
        gtk_widget_destroy(GTK_WIDGET(window));
    return G_SOURCE_REMOVE;
}

int clg_application_run(ClgApplication *self, int argc, char **argv)
{
    g_unix_signal_add(SIGINT, on_signal, self);
    g_unix_signal_add(SIGTERM, on_signal, self);
    int status = g_application_run(G_APPLICATION(self), argc, argv);
    return status ? status : self->status;
}

ClgApplication *clg_application_new(void)
{
    /* GDK would load the GPU's OpenGL driver just to pick a visual: slow, large, and perhaps the broken one.
     */
    g_setenv("GDK_GL", "disable", FALSE);
    /* Each start is a process of its own: the verdict depends on the environment that it was started in. */
    return g_object_new(CLG_TYPE_APPLICATION, "application-id", CLG_APP_ID, "flags", G_APPLICATION_NON_UNIQUE,
                        NULL);
}

static void clg_application_finalize(GObject *object)
{
    ClgApplication *self = CLG_APPLICATION(object);

    g_free(self->page);
    g_free(self->screenshot);
    g_strfreev(self->files);
    G_OBJECT_CLASS(clg_application_parent_class)->finalize(object);
}

static void clg_application_class_init(ClgApplicationClass *class)
{
    GApplicationClass *application_class = G_APPLICATION_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = clg_application_finalize;
    application_class->handle_local_options = clg_application_handle_local_options;
    application_class->startup = clg_application_startup;
    application_class->activate = clg_application_activate;
    application_class->shutdown = clg_application_shutdown;
}

static void clg_application_init(ClgApplication *self)
{
    const GOptionEntry options[] = {
        {"page", 0, 0, G_OPTION_ARG_STRING, &self->page,
         _("Show this page: overview, capabilities, benchmarks or history"), _("PAGE")},
        {"screenshot", 0, 0, G_OPTION_ARG_FILENAME, &self->screenshot,
         _("Wait until the page is filled, save the window as a PNG picture, and exit"), _("FILE")},
        {"version", 0, 0, G_OPTION_ARG_NONE, &self->version, _("Print the version and exit")},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &self->files, NULL, _("[FILE…]")},
        {NULL},
    };

    g_application_add_main_option_entries(G_APPLICATION(self), options);
    g_application_set_option_context_summary(G_APPLICATION(self),
                                             _("Inspect and benchmark OpenCL devices. A FILE is a saved run, "
                                               "a snapshot, the output of clinfo or an "
                                               "OpenCL kernel; - is standard input."));
}
