#include "worker/bench/printing.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>

enum {
    CAPTURE_LIMIT = 1 << 20,
    LINE_LIMIT = 400
};

static gboolean has_printf(const ClgSession *session)
{
    return clg_session_has_version(session, "1.2") || clg_session_has_extension(session, "cl_amd_printf") ||
           clg_session_has_extension(session, "cl_intel_printf");
}

/* Takes `fd`. */
static gboolean redirect(int fd, GError **error)
{
    fflush(stdout);
    if (fd < 0 || dup2(fd, STDOUT_FILENO) < 0) {
        g_set_error(error, CLG_STATUS_ERROR, CLG_STATUS_FAILED,
                    _("The kernel’s output cannot be captured: %s"), g_strerror(errno));
        return FALSE;
    }
    close(fd);
    return TRUE;
}

gboolean clg_printing_prepare(ClgBench *bench, GError **error)
{
    g_autofree char *profile = clg_session_get_string(bench->session, CL_DEVICE_PROFILE);

    if (!has_printf(bench->session))
        return clg_bench_unsupported(error, _("The device has no printf."));
    if (g_str_has_prefix(profile, "EMBEDDED") && !clg_session_has_extension(bench->session, "cles_khr_int64"))
        return clg_bench_unsupported(error, _("The device has no 64-bit integers."));
    ((ClgPrinting *)bench->state)->original = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, CLG_RECORD_FD + 1);
    return redirect(open("/dev/null", O_WRONLY | O_CLOEXEC), error);
}

gboolean clg_printing_capture(ClgBench *bench, GError **error)
{
    int fd = memfd_create("clgauge-printf", MFD_CLOEXEC | MFD_ALLOW_SEALING);

    /* Sealed, so that a driver that floods it cannot fill the memory. */
    if (fd >= 0 && ftruncate(fd, CAPTURE_LIMIT) == 0)
        fcntl(fd, F_ADD_SEALS, F_SEAL_GROW);
    return redirect(fd, error);
}

GPtrArray *clg_printing_read_lines(const char *prefix)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *bytes = g_malloc0(CAPTURE_LIMIT);

    fflush(stdout);
    gssize length =
        pread(STDOUT_FILENO, bytes, CLAMP(lseek(STDOUT_FILENO, 0, SEEK_CUR), 0, CAPTURE_LIMIT), 0);
    g_autofree char *text = g_utf8_make_valid(bytes, MAX(length, 0));
    g_auto(GStrv) all = g_strsplit(text, "\n", -1);

    for (char **line = all; *line; line++)
        if (g_str_has_prefix(*line, prefix))
            g_ptr_array_add(lines, g_utf8_make_valid(*line, (gssize)MIN(strlen(*line), LINE_LIMIT)));
    return lines;
}

void clg_printing_clear(gpointer state)
{
    const ClgPrinting *printing = state;
    if (printing->original > 0)
        redirect(printing->original, NULL);
}
