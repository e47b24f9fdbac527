#include "gui/trace.h"

#include "gui/screenshot.h"

#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static gint64 awake_since;
static gint64 longest_stall;

/* The kernel's own record of the start, so that the time spent in the dynamic linker counts. */
static gint64 milliseconds_since_start(void)
{
    enum {
        STARTTIME_AFTER_NAME = 20
    };
    g_autofree char *stat = NULL;
    struct timespec now;

    if (!g_file_get_contents("/proc/self/stat", &stat, NULL, NULL))
        return -1;
    g_auto(GStrv) fields = g_strsplit(strrchr(stat, ')'), " ", -1);
    clock_gettime(CLOCK_BOOTTIME, &now);
    return (gint64)now.tv_sec * 1000 + now.tv_nsec / 1000000 -
           g_ascii_strtoll(fields[STARTTIME_AFTER_NAME], NULL, 10) * 1000 / sysconf(_SC_CLK_TCK);
}

static void print(const char *name, gint64 figure)
{
    g_printerr("trace %s %" G_GINT64_FORMAT "\n", name, figure);
}

/* A stall is the time from one look for input to the next. */
static int timed_poll(GPollFD *fds, guint count, int timeout)
{
    if (awake_since)
        longest_stall = MAX(longest_stall, g_get_monotonic_time() - awake_since);
    int ready = g_poll(fds, count, timeout);
    awake_since = g_get_monotonic_time();
    return ready;
}

static gboolean on_first_draw(GtkWidget *window)
{
    g_signal_handlers_disconnect_by_func(window, on_first_draw, NULL);
    print("first-paint", milliseconds_since_start());
    g_main_context_set_poll_func(NULL, timed_poll);
    return GDK_EVENT_PROPAGATE;
}

static void on_filled(ClgWindow *window, gpointer data)
{
    print("filled", milliseconds_since_start());
}

static void on_destroy(void)
{
    struct rusage usage;

    getrusage(RUSAGE_SELF, &usage);
    print("longest-stall", longest_stall / 1000);
    print("peak-rss", usage.ru_maxrss);
}

void clg_trace_watch(ClgWindow *window)
{
    if (!g_getenv("CLGAUGE_TRACE"))
        return;
    g_signal_connect_after(window, "draw", G_CALLBACK(on_first_draw), NULL);
    g_signal_connect(window, "destroy", G_CALLBACK(on_destroy), NULL);
    clg_when_filled(window, on_filled, NULL);
}
