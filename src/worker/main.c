/* clgauge-worker: holds one driver for one request. See model/record.h for the protocol. */
#include "worker/load.h"
#include "worker/requests.h"

#include <fcntl.h>
#include <locale.h>
#include <sched.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/resource.h>

enum {
    TRIAL_NICENESS = 5
};

static const struct {
    const char *kind;
    gboolean (*handle)(ClgSession *session, GVariant *request, GError **error);
} device_handlers[] = {
    {"trial", clg_handle_trial},
    {"bench", clg_handle_bench},
    {"kernel", clg_handle_kernel},
};

static GVariant *read_request(void)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(STDIN_FILENO, FALSE, NULL);
    g_autoptr(GByteArray) bytes = g_byte_array_new();

    if (file)
        g_byte_array_append(bytes, (guint8 *)g_mapped_file_get_contents(file),
                            g_mapped_file_get_length(file));
    return clg_record_take(bytes, NULL);
}

static gboolean handle(ClgSession *session, GVariant *request, GError **error)
{
    if (!clg_load(clg_record_get_string(request, "library"), error))
        return FALSE;
    for (gsize i = 0; i < G_N_ELEMENTS(device_handlers); i++)
        if (clg_record_is(request, device_handlers[i].kind))
            return clg_session_open(session, request, error) &&
                   device_handlers[i].handle(session, request, error);
    return clg_handle_probe(request, error);
}

int main(void)
{
    g_autoptr(GError) error = NULL;
    ClgSession session = {0};

    /* Die with the supervisor; keep Ctrl-C for it to handle; let it kill a driver's compilers along with us.
     */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    closefrom(CLG_RECORD_FD + 1);
    clg_init();
    /* Drivers parse and print numbers, kernel printf included, through the C library. */
    setlocale(LC_NUMERIC, "C");

    g_autoptr(GVariant) request = read_request();
    if (!request || fcntl(CLG_RECORD_FD, F_SETFD, FD_CLOEXEC) != 0) {
        g_printerr("%s\n", _("This program is started by clgauge and clgauge-cli. Run one of those."));
        return 2;
    }

    /* Trials are not timed, and start while the window is laying out its devices. */
    if (clg_record_is(request, "trial"))
        setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + TRIAL_NICENESS);
    gboolean handled = handle(&session, request, &error);
    fflush(stdout);
    fflush(stderr);
    if (!handled) {
        clg_send(clg_record_new("error", "message", clg_record_text(error->message), NULL));
        _exit(1);
    }
    /* Drivers crash and hang in their destructors. Only a trial, which stands for other programs, runs them.
     */
    if (clg_record_is(request, "trial")) {
        clg_enter(CLG_STAGE_EXIT);
        clg_session_close(&session);
        return 0;
    }
    clg_send(clg_record_new("done", NULL));
    /* Unmapping a driver takes milliseconds, which the drivers that are still being asked should have. */
    if (clg_record_is(request, "probe"))
        sched_setscheduler(0, SCHED_IDLE, &(struct sched_param){0});
    _exit(0);
}
