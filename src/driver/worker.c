#include "driver/worker.h"

#include "driver/spawn.h"
#include "model/privacy.h"

#include <glib-unix.h>

enum {
    DEFAULT_TEXT_LIMIT = 64 << 10,
    PIPE_CAPACITY = 64 << 10,
    BURST_MICROSECONDS = 300
};

static const double stage_deadlines[CLG_N_STAGES] = {
    [CLG_STAGE_LOAD] = 10,   [CLG_STAGE_QUERY] = 10,  [CLG_STAGE_CONTEXT] = 30, [CLG_STAGE_BUILD] = 120,
    [CLG_STAGE_LAUNCH] = 30, [CLG_STAGE_CHECK] = 120, [CLG_STAGE_EXIT] = 10,
};

typedef struct {
    GString *text;
    gsize limit;
    gboolean keep_end; /* a driver's last words explain a crash; a kernel's first lines are its output */
    gboolean cut;
} Capture;

typedef struct {
    const ClgWorkerOptions *options;
    ClgOutcome *outcome;
    GSubprocess *process;
    GByteArray *records;
    Capture output;
    Capture chatter;
    gint64 deadline;
    gboolean ended;
    gboolean wait_returned;
} Supervisor;

/* Takes `message`. The first end counts. */
static void end(Supervisor *self, ClgEnd how, char *message)
{
    if (!self->ended) {
        self->outcome->end = how;
        self->outcome->message = clg_redact(message);
    }
    self->ended = TRUE;
    g_free(message);
}

static double stage_seconds(const Supervisor *self)
{
    return self->options->timeout > 0 ? self->options->timeout : stage_deadlines[self->outcome->stage];
}

static void enter_stage(Supervisor *self, guint64 stage)
{
    self->outcome->stage = MIN(stage, CLG_N_STAGES - 1);
    self->deadline = g_get_monotonic_time() + (gint64)(MIN(stage_seconds(self), G_MAXINT32) * G_USEC_PER_SEC);
}

/* Results must not be filed under the driver that was installed when the window opened. */
static gboolean driver_was_replaced(const ClgDevice *device, GVariant *record)
{
    const char *build_id = clg_record_get_string(record, "build-id");
    return device && build_id && g_strcmp0(build_id, device->platform->driver->build_id) != 0;
}

static void take_record(Supervisor *self, GVariant *record)
{
    const char *kind = clg_record_get_string(record, "kind");

    if (g_strcmp0(kind, "stage") == 0)
        enter_stage(self, clg_record_get_number(record, "stage"));
    else if (g_strcmp0(kind, "done") == 0)
        end(self, CLG_END_DONE, NULL);
    else if (g_strcmp0(kind, "error") == 0)
        end(self, CLG_END_FAILED, g_strdup(clg_record_get_string(record, "message")));
    else if (g_strcmp0(kind, "driver") == 0 && driver_was_replaced(self->options->device, record))
        end(self, CLG_END_FAILED,
            g_strdup(
                _("The driver has been replaced since its devices were listed. Refresh and try again.")));
    else if (self->options->on_record)
        self->options->on_record(record, self->options->data);
}

/* The readers take one pipeful at most, so that a flood starves nothing. FALSE at the end of the pipe. */
static gboolean read_records(int fd, Supervisor *self)
{
    guint8 bytes[PIPE_CAPACITY];
    gssize count = read(fd, bytes, sizeof bytes);
    g_autoptr(GError) error = NULL;

    if (count <= 0)
        return count < 0;
    g_byte_array_append(self->records, bytes, count);
    while (!self->ended) {
        g_autoptr(GVariant) record = clg_record_take(self->records, &error);
        if (!record)
            break;
        take_record(self, record);
    }
    if (error)
        end(self, CLG_END_FAILED, g_strdup(error->message));
    return TRUE;
}

static gboolean read_text(int fd, Capture *capture)
{
    char bytes[PIPE_CAPACITY];
    gssize count = read(fd, bytes, sizeof bytes);

    if (count <= 0)
        return count < 0;
    g_string_append_len(capture->text, bytes, count);
    if (capture->text->len > capture->limit) {
        gssize excess = (gssize)(capture->text->len - capture->limit);
        g_string_erase(capture->text, capture->keep_end ? 0 : (gssize)capture->limit, excess);
        capture->cut = TRUE;
    }
    return TRUE;
}

static gboolean on_records(int fd, GIOCondition condition, gpointer data)
{
    Supervisor *self = data;

    /* Queries answer in a burst, and waking for each answer would take the processor from a driver. */
    if (self->outcome->stage == CLG_STAGE_QUERY)
        g_usleep(BURST_MICROSECONDS);
    return read_records(fd, self);
}

static gboolean on_text(int fd, GIOCondition condition, gpointer capture)
{
    return read_text(fd, capture);
}

static gboolean on_wake(gpointer data)
{
    return G_SOURCE_CONTINUE;
}

static void on_waited(GObject *process, GAsyncResult *result, gpointer data)
{
    ((Supervisor *)data)->wait_returned = TRUE;
}

static void watch(GMainContext *context, int fd, GUnixFDSourceFunc callback, gpointer data)
{
    g_autoptr(GSource) source = g_unix_fd_source_new(fd, G_IO_IN | G_IO_HUP);
    g_source_set_callback(source, G_SOURCE_FUNC(callback), data, NULL);
    g_source_attach(source, context);
}

static char *driver_name(const Supervisor *self)
{
    const char *library = clg_worker_library(self->options);
    return g_filename_display_basename(library ? library : "libOpenCL.so.1");
}

static void explain_hang(Supervisor *self)
{
    g_autofree char *name = driver_name(self);
    end(self, CLG_END_HUNG,
        g_strdup_printf(_("The driver %s hung at the %s stage and was stopped after %g s."), name,
                        _(clg_stages[self->outcome->stage].label), stage_seconds(self)));
}

static void explain_death(Supervisor *self)
{
    g_autofree char *name = driver_name(self);
    const char *stage = _(clg_stages[self->outcome->stage].label);

    if (g_subprocess_get_if_signaled(self->process)) {
        int signal = self->outcome->signal = g_subprocess_get_term_sig(self->process);
        end(self, CLG_END_CRASHED,
            g_strdup_printf(_("The driver %s crashed at the %s stage with signal %d (SIG%s)."), name, stage,
                            signal, sigabbrev_np(signal) ? sigabbrev_np(signal) : "RT"));
        return;
    }

    int status = g_subprocess_get_exit_status(self->process);
    gboolean never_started = status == 127 && strstr(self->chatter.text->str, "clgauge-worker");
    if (self->outcome->stage == CLG_STAGE_EXIT)
        end(self, CLG_END_DONE, NULL);
    else if (never_started && strstr(self->chatter.text->str, "libOpenCL.so"))
        end(self, CLG_END_NO_LOADER, g_strdup(_("The OpenCL loader, libOpenCL.so.1, is not installed.")));
    else
        end(self, CLG_END_CRASHED,
            g_strdup_printf(_("The driver %s ended the process at the %s stage with exit status %d."), name,
                            stage, status));
}

/* Never waits: a process inside a stuck kernel driver cannot be killed, and GLib reaps it if it ever goes. */
static void kill_worker(GSubprocess *process, pid_t group)
{
    g_subprocess_force_exit(process);
    if (group > 0)
        kill(-group, SIGKILL);
}

static void supervise(Supervisor *self, const ClgPipes *pipes, GCancellable *cancellable)
{
    g_autoptr(GMainContext) context = g_main_context_new();
    G_GNUC_UNUSED g_autoptr(GMainContextPusher) pusher = g_main_context_pusher_new(context);
    g_autoptr(GCancellable) stop_waiting = g_cancellable_new();
    g_autoptr(GSource) tick = g_timeout_source_new(100);
    const char *identifier = g_subprocess_get_identifier(self->process);
    pid_t group = identifier ? (pid_t)g_ascii_strtoll(identifier, NULL, 10) : 0;

    watch(context, pipes->records, on_records, self);
    watch(context, pipes->output, on_text, &self->output);
    watch(context, pipes->chatter, on_text, &self->chatter);
    g_source_set_callback(tick, on_wake, NULL, NULL);
    g_source_attach(tick, context);
    g_subprocess_wait_async(self->process, stop_waiting, on_waited, self);

    enter_stage(self, CLG_STAGE_LOAD);
    while (!self->ended && !self->wait_returned) {
        g_main_context_iteration(context, TRUE);
        if (g_cancellable_is_cancelled(cancellable))
            end(self, CLG_END_CANCELLED, g_strdup(_("Cancelled.")));
        else if (g_get_monotonic_time() > self->deadline && !self->wait_returned)
            explain_hang(self);
    }

    read_records(pipes->records, self);
    read_text(pipes->output, &self->output);
    read_text(pipes->chatter, &self->chatter);
    if (!self->ended)
        explain_death(self);
    kill_worker(self->process, group);
    g_cancellable_cancel(stop_waiting);
    while (!self->wait_returned)
        g_main_context_iteration(context, TRUE);
}

void clg_worker_run(GVariant *request, const ClgWorkerOptions *options, GCancellable *cancellable,
                    ClgOutcome *outcome)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(request);
    g_autoptr(GByteArray) records = g_byte_array_new();
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GString) chatter = g_string_new(NULL);
    g_autoptr(GError) error = NULL;
    ClgPipes pipes;
    g_autoptr(GSubprocess) process = clg_spawn_worker(owned, options, &pipes, &error);
    Supervisor self = {
        .options = options,
        .outcome = outcome,
        .process = process,
        .records = records,
        .output = {output, options->output_limit ? options->output_limit : DEFAULT_TEXT_LIMIT},
        .chatter = {chatter, DEFAULT_TEXT_LIMIT / 4, .keep_end = TRUE},
    };

    *outcome = (ClgOutcome){0};
    if (process) {
        supervise(&self, &pipes, cancellable);
        close(pipes.records);
        close(pipes.output);
        close(pipes.chatter);
    } else {
        end(&self, CLG_END_FAILED,
            g_strdup_printf(_("clgauge’s worker cannot be started: %s"), error->message));
    }

    g_autofree char *valid_chatter = g_utf8_make_valid(chatter->str, (gssize)chatter->len);
    outcome->output = g_utf8_make_valid(output->str, (gssize)output->len);
    outcome->output_cut = self.output.cut;
    outcome->chatter = clg_redact(valid_chatter);
}
