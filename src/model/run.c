#include "model/run.h"

void clg_identity_copy(ClgIdentity *target, const ClgIdentity *source)
{
    *target = *source;
    target->machine = g_strdup(source->machine);
    target->uuid = g_strdup(source->uuid);
    target->pci = g_strdup(source->pci);
    target->type = g_strdup(source->type);
    target->device = g_strdup(source->device);
    target->platform = g_strdup(source->platform);
    target->driver_version = g_strdup(source->driver_version);
    target->build_id = g_strdup(source->build_id);
}

void clg_identity_clear(ClgIdentity *identity)
{
    g_free(identity->machine);
    g_free(identity->uuid);
    g_free(identity->pci);
    g_free(identity->type);
    g_free(identity->device);
    g_free(identity->platform);
    g_free(identity->driver_version);
    g_free(identity->build_id);
    *identity = (ClgIdentity){0};
}

gboolean clg_identity_is_processor(const ClgIdentity *identity)
{
    return g_strcmp0(identity->type, "cpu") == 0;
}

ClgRun *clg_run_new(void)
{
    ClgRun *run = g_atomic_rc_box_new0(ClgRun);
    run->results = g_ptr_array_new_with_free_func((GDestroyNotify)clg_result_free);
    return run;
}

ClgRun *clg_run_copy(const ClgRun *run)
{
    ClgRun *copy = clg_run_new();
    copy->id = g_strdup(run->id);
    copy->created = run->created;
    copy->label = g_strdup(run->label);
    copy->file = g_strdup(run->file);
    copy->paired = g_strdup(run->paired);
    copy->cancelled = run->cancelled;
    copy->crowded = run->crowded;
    copy->throttled = run->throttled;
    copy->duration = run->duration;
    copy->yardstick = run->yardstick;
    clg_identity_copy(&copy->identity, &run->identity);
    for (guint i = 0; i < run->results->len; i++)
        g_ptr_array_add(copy->results, clg_result_copy(run->results->pdata[i]));
    copy->inventory = run->inventory ? clg_inventory_ref(run->inventory) : NULL;
    return copy;
}

ClgRun *clg_run_ref(ClgRun *run)
{
    return g_atomic_rc_box_acquire(run);
}

static void run_clear(gpointer data)
{
    ClgRun *run = data;
    g_free(run->id);
    g_free(run->label);
    g_free(run->file);
    g_free(run->paired);
    clg_identity_clear(&run->identity);
    g_ptr_array_unref(run->results);
    g_clear_pointer(&run->inventory, clg_inventory_unref);
}

void clg_run_unref(ClgRun *run)
{
    g_atomic_rc_box_release_full(run, run_clear);
}

GPtrArray *clg_run_array_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)clg_run_unref);
}

GPtrArray *clg_runs_extend(GPtrArray *runs, const GPtrArray *more)
{
    for (guint i = 0; i < more->len; i++)
        g_ptr_array_add(runs, clg_run_ref(more->pdata[i]));
    return runs;
}

ClgRun *clg_runs_newest(const GPtrArray *runs)
{
    return runs->len ? runs->pdata[runs->len - 1] : NULL;
}

void clg_run_set_label(ClgRun *run, const char *label)
{
    g_free(run->label);
    run->label = label && *label ? g_utf8_make_valid(label, -1) : NULL;
}

gboolean clg_run_is_of(const ClgRun *run, const ClgDevice *device)
{
    return device == clg_run_get_device(run) ||
           g_strcmp0(run->identity.device, clg_device_get_name(device)) == 0;
}

ClgDevice *clg_run_get_device(const ClgRun *run)
{
    return run->inventory && run->inventory->devices->len ? run->inventory->devices->pdata[0] : NULL;
}

gboolean clg_run_has_problem(const ClgRun *run)
{
    for (guint i = 0; i < run->results->len; i++)
        if (clg_result_is_problem(run->results->pdata[i]))
            return TRUE;
    return FALSE;
}

const ClgResult *clg_run_find_work(const ClgRun *run, const ClgResult *wanted)
{
    CLG_EACH (const ClgResult, result, run->results)
        if (result->size == wanted->size && result->batch == wanted->batch &&
            result->revision == wanted->revision && g_str_equal(result->test, wanted->test))
            return result;
    return NULL;
}

double clg_run_unrest(const ClgRun *run)
{
    g_autofree double *lags = g_new(double, run->results->len);
    guint count = 0;

    CLG_EACH (const ClgResult, result, run->results)
        if (clg_result_has_score(result))
            lags[count++] = clg_result_unrest(result);
    return count ? clg_median(lags, count) : 0;
}

char *clg_run_describe_doubt(const ClgRun *run)
{
    guint unconfirmed = 0, scored = 0, most_rounds = 0;

    CLG_EACH (const ClgResult, result, run->results) {
        scored += clg_result_has_score(result);
        unconfirmed += clg_result_has_score(result) && !clg_result_is_confirmed(result);
        most_rounds = MAX(most_rounds, result->rounds->len);
    }
    if (run->crowded && scored > 0)
        return g_strdup(_("Other programs kept the processors busy, so these figures are too low. Close them "
                          "and run again."));
    if (run->throttled && scored > 0)
        return g_strdup(
            _("The processor’s clock was slower than usual, so these figures are too low. Let the "
              "machine rest, and run again."));
    if (unconfirmed == 0 && clg_run_unrest(run) > 0)
        return g_strdup(
            _("Most rounds were much slower than the fastest. Close other programs and run again."));
    if (unconfirmed == 0)
        return NULL;
    if (most_rounds < CLG_MIN_ROUNDS)
        return g_strdup(_("This run had too few rounds to confirm its figures. For a baseline, run again."));
    return g_strdup_printf(ngettext("%u figure is not confirmed. Close other programs and run again.",
                                    "%u figures are not confirmed. Close other programs and run again.",
                                    unconfirmed),
                           unconfirmed);
}

char *clg_run_format_date(const ClgRun *run)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(run->created / G_USEC_PER_SEC);
    return time ? g_date_time_format(time, "%Y-%m-%d %H:%M") : g_strdup("");
}

double clg_yardstick_best(double one, double other)
{
    return one > 0 && other > 0 ? MIN(one, other) : MAX(one, other);
}

gboolean clg_yardstick_is_worse(double yardstick, double reference)
{
    /* It varies by half in one place, and fourfold between places. */
    return reference > 0 && yardstick > 2.5 * reference;
}
