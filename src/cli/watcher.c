#include "cli/watcher.h"

#include "cli/terminal.h"

#include <glib-unix.h>
#include <unistd.h>

enum {
    MOMENT_MS = 500
};

static GMainContext *context;
static GCancellable *cancellable;
static int caught;

static gboolean on_signal(gpointer number)
{
    if (!g_atomic_int_compare_and_exchange(&caught, 0, GPOINTER_TO_INT(number)))
        _exit(128 + GPOINTER_TO_INT(number));
    g_cancellable_cancel(cancellable);
    return G_SOURCE_CONTINUE;
}

static gpointer watch(gpointer unused)
{
    for (;;)
        g_main_context_iteration(context, TRUE);
    return NULL;
}

static void catch_signal(int number)
{
    struct sigaction current;

    /* Under nohup, a hang-up must stay harmless. */
    if (number == SIGHUP && sigaction(number, NULL, &current) == 0 && current.sa_handler == SIG_IGN)
        return;

    g_autoptr(GSource) source = g_unix_signal_source_new(number);
    g_source_set_callback(source, on_signal, GINT_TO_POINTER(number), NULL);
    g_source_attach(source, context);
}

static void start(void)
{
    if (context)
        return;
    context = g_main_context_new();
    cancellable = g_cancellable_new();
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    catch_signal(SIGHUP);
    g_thread_unref(g_thread_new("watcher", watch, NULL));
}

GCancellable *clg_watcher_get_cancellable(void)
{
    start();
    return cancellable;
}

int clg_watcher_get_signal(void)
{
    return g_atomic_int_get(&caught);
}

static gboolean print_note(gpointer note)
{
    clg_terminal_note("%s", (char *)note);
    return G_SOURCE_REMOVE;
}

GSource *clg_watcher_note_later(const char *note)
{
    GSource *source = g_timeout_source_new(MOMENT_MS);

    start();
    g_source_set_callback(source, print_note, g_strdup(note), g_free);
    g_source_attach(source, context);
    return source;
}
