/* bench and ab. */
#include "cli/command.h"
#include "cli/devices.h"
#include "cli/terminal.h"
#include "cli/watcher.h"
#include "history/record.h"

#include <math.h>

enum {
    MAX_ROUNDS = 1000,
    MAX_WORK_GROUP = 1 << 20,
};

typedef struct {
    ClgSuiteOptions options;
    gboolean into_history;
    double estimate; /* seconds, for all devices */
    gint64 started;
} Suite;

static void suite_clear(Suite *suite)
{
    g_clear_pointer(&suite->options.tests, g_ptr_array_unref);
    g_clear_pointer(&suite->options.sizes, g_array_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suite, suite_clear)

static char *format_duration(double seconds)
{
    guint count = (guint)ceil(seconds < 100 ? MAX(seconds, 1) : seconds / 60);

    if (seconds < 100)
        return g_strdup_printf(ngettext("%u second", "%u seconds", count), count);
    return g_strdup_printf(ngettext("%u minute", "%u minutes", count), count);
}

/* The estimate gives way to the pace that is seen as the run goes on. */
static void on_progress(const ClgSuiteProgress *progress, gpointer data)
{
    const Suite *suite = data;
    double elapsed = (double)(g_get_monotonic_time() - suite->started) / G_USEC_PER_SEC;
    double rest = 1 - progress->fraction;
    g_autofree char *left = format_duration((elapsed + suite->estimate * rest) * rest);
    /* Translators: "35%, about 8 seconds left. Round 2: FFT" */
    g_autofree char *line =
        g_strdup_printf(_("%3.0f%%, about %s left. %s"), 100 * progress->fraction, left, progress->doing);

    clg_terminal_show_progress(line);
}

static gboolean read_work(const ClgOptions *options, ClgSuiteOptions *suite, GError **error)
{
    g_autofree char *names = options->tests ? g_strjoinv(",", options->tests) : NULL;

    suite->tests = names ? clg_tests_parse(names, error) : clg_tests_in_set(CLG_SET_QUICK);
    if (!suite->tests)
        return FALSE;
    suite->sizes = g_array_new(FALSE, FALSE, sizeof(guint64));
    for (GStrv text = options->sizes; text && *text; text++) {
        guint64 size;
        /* The device's own range is checked later, and named if a size lies outside it. */
        if (!clg_options_read_number("--size", *text, 0, G_MAXUINT64, &size, error))
            return FALSE;
        g_array_append_val(suite->sizes, size);
    }
    return clg_options_read_number("--batch", options->batch, 1, G_MAXUINT64, &suite->batch, error);
}

static gboolean read_suite(const ClgOptions *options, Suite *suite, GError **error)
{
    int shape = clg_name_find(clg_shapes, CLG_N_SHAPES, options->shape ? options->shape : "auto");
    guint64 rounds = 0;
    guint64 work_group = 0;

    if (shape < 0)
        return clg_refuse(error, _("--shape takes auto, gpu or cpu."));
    if (options->no_save && options->save_in)
        return clg_refuse(error, _("Give either --no-save or --save-in, not both."));
    if (!read_work(options, &suite->options, error) ||
        !clg_options_read_number("--rounds", options->rounds, 1, MAX_ROUNDS, &rounds, error) ||
        !clg_options_read_number("--max-work-group", options->max_work_group, 1, MAX_WORK_GROUP, &work_group,
                                 error))
        return FALSE;
    suite->into_history = !options->no_save && !options->save_in;
    suite->options.label = options->label;
    suite->options.shape = shape;
    suite->options.rounds = rounds;
    suite->options.max_work_group = work_group;
    suite->options.timeout = options->timeout;
    suite->options.on_progress = on_progress;
    suite->options.data = suite;
    return TRUE;
}

/* Checks first, so that a run that is refused is never announced. */
static gboolean announce(Suite *suite, GPtrArray *devices, GError **error)
{
    for (guint i = 0; i < devices->len; i++)
        if (!clg_suite_check(devices->pdata[i], &suite->options, error))
            return FALSE;
    suite->estimate = clg_suite_estimate(&suite->options) * devices->len;
    suite->started = g_get_monotonic_time();

    g_autofree char *duration = format_duration(suite->estimate);
    clg_terminal_note(_("This takes about %s. Ctrl-C stops it and keeps what has finished."), duration);
    return TRUE;
}

static void show_runs(ClgCall *call, GPtrArray *runs)
{
    CLG_EACH (const ClgRun, run, runs) {
        clg_section_run(call->document, run);
        if (run->file)
            clg_call_show_saved(call, run->file);
    }
}

/* A measurement may be of a driver that is about to go, so it must not end with this process. */
static void rescue(ClgCall *call, ClgRecording *recording)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *folder = g_dir_make_tmp("clgauge-XXXXXX", &error);
    g_autoptr(JsonArray) files = json_array_new();

    if (!folder || !clg_recording_save_in(recording, folder, &error)) {
        clg_terminal_note(
            _("Not even a temporary folder takes the results. Run again with --save-in DIR. %s"),
            error->message);
        return;
    }
    CLG_EACH (const ClgRun, run, recording->runs) {
        if (!g_str_has_prefix(run->file, folder))
            continue;
        clg_terminal_note(_("The run was put in %s instead. “clgauge-cli import” adds it to the history."),
                          run->file);
        json_array_add_object_element(files, clg_describe_file(run->file));
    }
    if (call->json)
        json_object_set_array_member(call->json, "rescued", g_steal_pointer(&files));
}

static gboolean conclude(ClgCall *call, ClgRecording *recording, GError **error)
{
    g_autoptr(GPtrArray) comparisons = g_ptr_array_new();

    if (call->options.save_in)
        clg_recording_save_in(recording, call->options.save_in, &recording->save_error);
    if (recording->comparison) {
        g_ptr_array_add(comparisons, recording->comparison);
        clg_call_show_comparisons(call, comparisons);
    }
    if (call->json)
        clg_json_add_runs(call->json, recording->runs);
    else
        show_runs(call, recording->runs);
    for (guint i = 0; i < recording->runs->len; i++)
        call->problem |= clg_run_has_problem(recording->runs->pdata[i]);
    if (recording->save_error) {
        rescue(call, recording);
        g_propagate_error(error, g_steal_pointer(&recording->save_error));
        return FALSE;
    }
    return !g_cancellable_set_error_if_cancelled(clg_watcher_get_cancellable(), error);
}

gboolean clg_command_bench(ClgCall *call, GError **error)
{
    const ClgOptions *options = &call->options;
    g_auto(Suite) suite = {0};

    if (!read_suite(options, &suite, error))
        return FALSE;

    g_autoptr(ClgInventory) inventory = clg_cli_probe(options, options->driver, error);
    g_autoptr(GPtrArray) devices = inventory ? clg_cli_select_working(options, inventory, error) : NULL;
    if (!devices || !announce(&suite, devices, error))
        return FALSE;

    g_autoptr(ClgRecording) recording = clg_recording_run(devices, &suite.options, NULL, suite.into_history,
                                                          clg_watcher_get_cancellable(), error);
    return recording && conclude(call, recording, error);
}

gboolean clg_command_ab(ClgCall *call, GError **error)
{
    const ClgOptions *options = &call->options;
    g_auto(Suite) suite = {0};

    if (!read_suite(options, &suite, error))
        return FALSE;

    g_autoptr(ClgInventory) a = clg_cli_probe(options, options->words[0], error);
    g_autoptr(ClgInventory) b = a ? clg_cli_probe(options, options->words[1], error) : NULL;
    if (!b)
        return FALSE;
    clg_cli_note_broken_drivers(a);
    clg_cli_note_broken_drivers(b);

    g_autoptr(GPtrArray) pair = clg_ab_choose(a, b, options->device, error);
    if (!pair || !announce(&suite, pair, error))
        return FALSE;

    g_autoptr(ClgRecording) recording =
        clg_recording_run_ab(pair->pdata[0], pair->pdata[1], &suite.options, NULL, suite.into_history,
                             clg_watcher_get_cancellable(), error);
    return recording && conclude(call, recording, error);
}
