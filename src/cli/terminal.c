#include "cli/terminal.h"

#include "report/writers.h"

#include <errno.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

static GMutex lock;
static gboolean progress_shown;

/* 0 for what is no terminal. */
static guint count_columns(int descriptor)
{
    struct winsize size;

    if (ioctl(descriptor, TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col ? size.ws_col : 80;
}

static gboolean takes_escapes(int descriptor)
{
    return isatty(descriptor) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

char *clg_terminal_render(const ClgDocument *document)
{
    const char *no_colour = g_getenv("NO_COLOR");

    return clg_write_terminal(document, count_columns(STDOUT_FILENO),
                              takes_escapes(STDOUT_FILENO) && !(no_colour && *no_colour));
}

gboolean clg_terminal_print(const char *text)
{
    clg_terminal_show_progress(NULL);
    /* A reader that has seen enough, such as head, is no failure. */
    if ((fputs(text, stdout) != EOF && fflush(stdout) == 0) || errno == EPIPE)
        return TRUE;
    clg_terminal_note(_("The output could not be written: %s"), g_strerror(errno));
    return FALSE;
}

static void replace_progress(const char *text, const char *ending)
{
    g_mutex_lock(&lock);
    fprintf(stderr, "%s%s%s", progress_shown ? ERASE_LINE : "", text, ending);
    progress_shown = *text && !*ending;
    g_mutex_unlock(&lock);
}

void clg_terminal_note(const char *format, ...)
{
    va_list values;

    va_start(values, format);
    g_autofree char *text = g_strdup_vprintf(format, values);
    va_end(values);
    g_autofree char *clean = clg_document_clean(text);
    replace_progress(clean, "\n");
}

void clg_terminal_show_progress(const char *text)
{
    if (!takes_escapes(STDERR_FILENO))
        return;

    /* A line that wrapped could not be erased. */
    g_autofree char *clean = g_strdelimit(clg_document_clean(text), "\n", ' ');
    char *end = clean;
    for (int room = (int)count_columns(STDERR_FILENO) - 2; *end && room > 0; end = g_utf8_next_char(end))
        room -= g_unichar_iswide(g_utf8_get_char(end)) ? 2 : 1;
    *end = '\0';
    replace_progress(clean, "");
}
