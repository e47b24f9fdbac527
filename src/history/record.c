#include "history/record.h"

#include "driver/system.h"
#include "history/store.h"

typedef struct {
    const ClgSuiteOptions *options;
    ClgRecording *recording;
    ClgHistory *history;
    gboolean save;
    guint step; /* of `steps`, from 0 */
    guint steps;
} Recorder;

static void recorder_clear(Recorder *recorder)
{
    g_clear_pointer(&recorder->recording, clg_recording_free);
    clg_history_unref(recorder->history);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recorder, recorder_clear)

static Recorder recorder_new(const ClgSuiteOptions *options, const ClgHistory *known, gboolean save,
                             guint steps)
{
    ClgRecording *recording = g_new0(ClgRecording, 1);
    recording->runs = clg_run_array_new();
    return (Recorder){options, recording, clg_store_reload(known), save, .steps = steps};
}

void clg_recording_free(ClgRecording *recording)
{
    g_ptr_array_unref(recording->runs);
    g_clear_error(&recording->save_error);
    g_clear_pointer(&recording->comparison, clg_comparison_unref);
    g_free(recording);
}

static void relay_progress(const ClgSuiteProgress *progress, gpointer data)
{
    const Recorder *recorder = data;
    g_autoptr(GPtrArray) runs = clg_runs_extend(clg_run_array_new(), recorder->recording->runs);
    ClgSuiteProgress whole = *progress;

    whole.runs = clg_runs_extend(runs, progress->runs);
    whole.fraction = (recorder->step + progress->fraction) / recorder->steps;
    recorder->options->on_progress(&whole, recorder->options->data);
}

/* Also the runs just made: two drivers of one device must get the same work, saved or not. */
static void add_earlier(GPtrArray *earlier, const Recorder *recorder, const ClgDevice *device)
{
    g_auto(ClgIdentity) identity = {0};

    clg_system_identify(device, &identity);
    const ClgKnownDevice *known = clg_history_find_device(recorder->history, &identity);
    if (known)
        g_ptr_array_extend(earlier, known->runs, NULL, NULL);
    CLG_EACH (ClgRun, run, recorder->recording->runs)
        if (clg_history_match(recorder->history, &run->identity, &identity) != CLG_MATCH_NONE)
            g_ptr_array_add(earlier, run);
}

static void keep(Recorder *recorder, ClgRun *run)
{
    ClgRecording *recording = recorder->recording;

    if (run->results->len == 0)
        return;
    /* Of a pair, the later one is AFTER. */
    if (recording->runs->len)
        run->created = MAX(run->created, clg_runs_newest(recording->runs)->created + 1);
    g_ptr_array_add(recording->runs, clg_run_ref(run));
    if (recorder->save)
        clg_store_save(run, NULL, recording->save_error ? NULL : &recording->save_error);
}

/* `second` is the other side of a pair, or NULL. */
static gboolean run_step(Recorder *recorder, const ClgDevice *first, const ClgDevice *second,
                         GCancellable *cancellable, GError **error)
{
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    ClgSuiteOptions options = *recorder->options;

    g_ptr_array_add(devices, (gpointer)first);
    if (second)
        g_ptr_array_add(devices, (gpointer)second);
    add_earlier(earlier, recorder, first);
    /* Another product may be far slower, so a pair of two products picks its work afresh. */
    if (second &&
        clg_history_find_live(recorder->history, first) != clg_history_find_live(recorder->history, second))
        g_ptr_array_set_size(earlier, 0);
    options.earlier = earlier;
    options.on_progress = options.on_progress ? relay_progress : NULL;
    options.data = recorder;

    g_autoptr(GPtrArray) runs = clg_suite_run(devices, &options, cancellable, error);
    for (guint i = 0; runs && i < runs->len; i++)
        keep(recorder, runs->pdata[i]);
    return runs != NULL;
}

ClgRecording *clg_recording_run(GPtrArray *devices, const ClgSuiteOptions *options, const ClgHistory *known,
                                gboolean save, GCancellable *cancellable, GError **error)
{
    for (guint i = 0; i < devices->len; i++)
        if (!clg_suite_check(devices->pdata[i], options, error))
            return NULL;

    g_auto(Recorder) recorder = recorder_new(options, known, save, devices->len);
    GPtrArray *runs = recorder.recording->runs;
    for (; recorder.step < devices->len && !g_cancellable_is_cancelled(cancellable); recorder.step++)
        if (!run_step(&recorder, devices->pdata[recorder.step], NULL, cancellable, error))
            return NULL;
    /* The new run matters more than an earlier one that has meanwhile become unreadable. */
    if (options->repeat && runs->len == 1)
        recorder.recording->comparison =
            clg_compare((ClgRun *)options->repeat, runs->pdata[0], recorder.history, NULL);
    return g_steal_pointer(&recorder.recording);
}

ClgRecording *clg_recording_run_ab(const ClgDevice *a, const ClgDevice *b, const ClgSuiteOptions *options,
                                   const ClgHistory *known, gboolean save, GCancellable *cancellable,
                                   GError **error)
{
    g_auto(Recorder) recorder = recorder_new(options, known, save, 1);
    GPtrArray *runs = recorder.recording->runs;

    if (!run_step(&recorder, a, b, cancellable, error))
        return NULL;
    if (runs->len == 2)
        recorder.recording->comparison = clg_compare(runs->pdata[0], runs->pdata[1], recorder.history, NULL);
    return g_steal_pointer(&recorder.recording);
}

gboolean clg_recording_save_in(ClgRecording *recording, const char *folder, GError **error)
{
    CLG_EACH (ClgRun, run, recording->runs)
        if (!run->file && !clg_store_save(run, folder, error))
            return FALSE;
    return TRUE;
}

static gboolean share_hardware(const ClgDevice *a, const ClgDevice *b)
{
    g_auto(ClgIdentity) left = {0};
    g_auto(ClgIdentity) right = {0};

    clg_system_identify(a, &left);
    clg_system_identify(b, &right);
    return clg_identity_same_hardware(&left, &right);
}

GPtrArray *clg_ab_find_partners(const ClgInventory *inventory, const ClgDevice *device)
{
    GPtrArray *partners = g_ptr_array_new();

    CLG_EACH (ClgDevice, other, inventory->devices)
        if (other->platform->driver != device->platform->driver && share_hardware(device, other))
            g_ptr_array_add(partners, other);
    return partners;
}

static GPtrArray *pair_of(ClgDevice *a, ClgDevice *b)
{
    GPtrArray *pair = g_ptr_array_new();
    g_ptr_array_add(pair, a);
    g_ptr_array_add(pair, b);
    return pair;
}

static GPtrArray *find_pair(GPtrArray *lefts, GPtrArray *rights, gboolean gpus_only)
{
    for (guint i = 0; i < lefts->len; i++)
        for (guint j = 0; j < rights->len; j++)
            if ((!gpus_only || clg_device_is_gpu(lefts->pdata[i])) &&
                share_hardware(lefts->pdata[i], rights->pdata[j]))
                return pair_of(lefts->pdata[i], rights->pdata[j]);
    return NULL;
}

GPtrArray *clg_ab_choose(const ClgInventory *a, const ClgInventory *b, const char *text, GError **error)
{
    /* The two drivers may call the device by different names, and either will do. */
    g_autoptr(GPtrArray) lefts = clg_inventory_select(a, text, NULL);
    g_autoptr(GPtrArray) rights = clg_inventory_select(b, lefts ? NULL : text, error);

    if (!rights)
        return NULL;
    if (!lefts && !(lefts = clg_inventory_select(a, NULL, error)))
        return NULL;

    GPtrArray *pair = find_pair(lefts, rights, TRUE);
    if (pair || (pair = find_pair(lefts, rights, FALSE)))
        return pair;
    if (lefts->len == 1 && rights->len == 1)
        return pair_of(lefts->pdata[0], rights->pdata[0]);
    g_set_error_literal(error, CLG_ERROR, CLG_ERROR_NO_DEVICE,
                        _("The two drivers have no device in common."));
    return NULL;
}
