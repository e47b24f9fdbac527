/* Which runs a comparison is to be of. */
#include "history/compare.h"

#include "history/search.h"
#include "model/file/file.h"

/* Runs made this close together are taken to come from one press of Run. */
static const gint64 one_sitting = G_TIME_SPAN_HOUR;

/* First the work that it shares with `after`, or with NULL all its work; then whether nothing held it back;
 * then how sure its figures are. */
static guint64 worth(const ClgRun *run, const ClgRun *after)
{
    guint64 shared = 0, confirmed = 0;

    for (guint i = 0; i < run->results->len; i++) {
        if (after && !clg_run_find_work(after, run->results->pdata[i]))
            continue;
        shared++;
        confirmed += clg_result_is_confirmed(run->results->pdata[i]);
    }
    guint64 unhampered = !clg_is_poor_baseline(run, after);
    return shared << 32 | unhampered << 31 | confirmed;
}

ClgRun *clg_compare_find_best(GPtrArray *runs, const ClgIdentity *driver, const ClgRun *after)
{
    ClgRun *best = NULL;
    guint64 best_worth = 0;

    CLG_EACH (ClgRun, run, runs) {
        if (run == after || !clg_identity_same_driver(&run->identity, driver))
            continue;
        if (after && g_strcmp0(after->paired, run->id) == 0)
            return run;
        guint64 run_worth = worth(run, after);
        if (run_worth >= best_worth) {
            best = run;
            best_worth = run_worth;
        }
    }
    return best;
}

/* The newest run made by `until`, or alongside `after`, under another driver than its own. An earlier version
 * of the same product comes before another product, which may be installed beside it. */
static const ClgRun *find_other_driver(GPtrArray *runs, const ClgRun *after, gint64 until)
{
    const ClgRun *stranger = NULL;

    for (guint i = runs->len; i-- > 0;) {
        const ClgRun *run = runs->pdata[i];
        gboolean later = run->created > until && g_strcmp0(after->paired, run->id) != 0;
        if (later || clg_identity_same_driver(&run->identity, &after->identity))
            continue;
        if (clg_identity_same_family(&run->identity, &after->identity))
            return run;
        stranger = stranger ? stranger : run;
    }
    return stranger;
}

ClgRun *clg_compare_find_before(const ClgKnownDevice *device, const ClgRun *after)
{
    const ClgRun *other = find_other_driver(device->runs, after, after->created);
    return other ? clg_compare_find_best(device->runs, &other->identity, after) : NULL;
}

static gboolean add_comparison(GPtrArray *comparisons, ClgRun *before, ClgRun *after,
                               const ClgHistory *history, GError **error)
{
    ClgComparison *comparison = clg_compare(before, after, history, error);
    if (comparison)
        g_ptr_array_add(comparisons, comparison);
    return comparison != NULL;
}

/* If the newest run's device has had only one driver, a device that ran just before it may have had two. */
static gboolean choose_newest(GPtrArray *comparisons, const ClgHistory *history, GPtrArray *devices,
                              GError **error)
{
    if (devices->len == 0) {
        g_set_error_literal(
            error, CLG_ERROR, CLG_ERROR_USAGE,
            _("There is no run to compare yet. Run the tests, change the driver, and run them again."));
        return FALSE;
    }
    const ClgKnownDevice *first = devices->pdata[0];
    const ClgRun *newest = clg_runs_newest(first->runs);

    CLG_EACH (const ClgKnownDevice, device, devices) {
        ClgRun *after = clg_runs_newest(device->runs);
        ClgRun *before = after->paired ? g_hash_table_lookup(history->by_id, after->paired) : NULL;

        if (newest->created - after->created > one_sitting)
            break;
        if (before || (before = clg_compare_find_before(device, after)))
            return add_comparison(comparisons, before, after, history, error);
    }
    g_set_error(
        error, CLG_ERROR, CLG_ERROR_USAGE,
        _("“%s” has been measured only with driver %s. Run the tests again after changing the driver, "
          "or name two runs."),
        first->name, newest->identity.driver_version);
    return FALSE;
}

/* "3.1" names "3.1+debian" and "3.1.2", but not "3.10". */
static gboolean begins_version(const char *version, const char *text)
{
    return *text && g_str_has_prefix(version, text) && !g_ascii_isdigit(version[strlen(text)]);
}

static void add_named(GPtrArray *runs, const ClgKnownDevice *device, const char *text, gboolean exact)
{
    CLG_EACH (const ClgBuild, build, device->builds) {
        CLG_EACH (ClgRun, run, build->runs) {
            const char *version = run->identity.driver_version;
            if (exact ? g_str_equal(version, text) || g_str_equal(build->label, text) ||
                            g_strcmp0(run->label, text) == 0
                      : begins_version(version, text))
                g_ptr_array_add(runs, clg_run_ref(run));
        }
    }
}

static GPtrArray *read_side(const char *path, GError **error)
{
    g_autoptr(ClgMachine) machine = clg_file_load(path, error);

    if (machine && machine->runs->len == 0) {
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("“%s” is a snapshot with no run in it."),
                    machine->name);
        return NULL;
    }
    return machine ? g_ptr_array_ref(machine->runs) : NULL;
}

/* Every run that `text` may mean; at least one. */
static GPtrArray *find_side(const ClgHistory *history, GPtrArray *devices, const char *text, GError **error)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    /* Drivers are often installed in folders named after their versions. */
    if (g_file_test(text, G_FILE_TEST_EXISTS) && !g_file_test(text, G_FILE_TEST_IS_DIR))
        return read_side(text, error);
    for (int exact = TRUE; exact >= FALSE && runs->len == 0; exact--)
        for (guint i = 0; i < devices->len; i++)
            add_named(runs, devices->pdata[i], text, exact);

    ClgRun *run = runs->len ? NULL : clg_history_find_run(history, text, NULL);
    if (run)
        g_ptr_array_add(runs, clg_run_ref(run));
    if (runs->len)
        return g_steal_pointer(&runs);
    if (strchr(text, '/') || g_str_has_suffix(text, CLG_FILE_SUFFIX))
        return read_side(text, error);

    g_autofree char *shown = g_utf8_make_valid(text, -1);
    g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE,
                _("“%s” is neither a file, nor a driver version, label or id in the history."), shown);
    return NULL;
}

static ClgRun *pick_before(GPtrArray *runs, const ClgRun *after)
{
    const ClgRun *other = find_other_driver(runs, after, G_MAXINT64);
    return clg_compare_find_best(runs, other ? &other->identity : &after->identity, after);
}

static gboolean choose_named(GPtrArray *comparisons, const ClgHistory *history, GPtrArray *befores,
                             GPtrArray *afters, GError **error)
{
    if (befores->len == 1 && afters->len == 1)
        return add_comparison(comparisons, befores->pdata[0], afters->pdata[0], history, error);
    g_autoptr(ClgHistory) earlier = clg_history_new(befores, history->corrections);
    g_autoptr(ClgHistory) later = clg_history_new(afters, history->corrections);
    gboolean one_each = earlier->devices->len == 1 && later->devices->len == 1;

    for (guint i = 0; i < later->devices->len; i++) {
        ClgRun *after = clg_runs_newest(((ClgKnownDevice *)later->devices->pdata[i])->runs);
        const ClgKnownDevice *device =
            one_each ? earlier->devices->pdata[0] : clg_history_find_device(earlier, &after->identity);
        ClgRun *before = device ? pick_before(device->runs, after) : NULL;

        if (before && !add_comparison(comparisons, before, after, history, error))
            return FALSE;
    }
    if (comparisons->len == 0)
        g_set_error_literal(error, CLG_ERROR, CLG_ERROR_USAGE,
                            _("No device has a run on both sides. Name two runs by their files or ids."));
    return comparisons->len > 0;
}

GPtrArray *clg_compare_choose(const ClgHistory *history, GPtrArray *devices, const char *before,
                              const char *after, GError **error)
{
    g_autoptr(GPtrArray) comparisons = g_ptr_array_new_with_free_func((GDestroyNotify)clg_comparison_unref);

    devices = devices ? devices : history->devices;
    if (!before || !after)
        return choose_newest(comparisons, history, devices, error) ? g_steal_pointer(&comparisons) : NULL;

    g_autoptr(GPtrArray) befores = find_side(history, devices, before, error);
    g_autoptr(GPtrArray) afters = befores ? find_side(history, devices, after, error) : NULL;
    if (!afters || !choose_named(comparisons, history, befores, afters, error))
        return NULL;
    return g_steal_pointer(&comparisons);
}
