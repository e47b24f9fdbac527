#include "history/history.h"

#include "driver/system.h"
#include "history/names.h"

static int compare_runs(gconstpointer a, gconstpointer b)
{
    const ClgRun *left = *(ClgRun *const *)a, *right = *(ClgRun *const *)b;
    int order = (left->created > right->created) - (left->created < right->created);
    return order ? order : g_strcmp0(left->id, right->id);
}

/* Sorting is stable, so builds with one version stay in the order of their first runs. */
static int compare_builds(gconstpointer a, gconstpointer b)
{
    const ClgIdentity *left = &clg_runs_newest((*(ClgBuild *const *)a)->runs)->identity;
    const ClgIdentity *right = &clg_runs_newest((*(ClgBuild *const *)b)->runs)->identity;

    if (!clg_identity_same_family(left, right))
        return g_strcmp0(left->platform, right->platform);
    return clg_version_compare(left->driver_version, right->driver_version);
}

static int compare_devices(gconstpointer a, gconstpointer b)
{
    ClgRun *left = clg_runs_newest((*(ClgKnownDevice *const *)a)->runs);
    ClgRun *right = clg_runs_newest((*(ClgKnownDevice *const *)b)->runs);
    return compare_runs(&right, &left);
}

static void build_free(gpointer data)
{
    ClgBuild *build = data;
    g_free(build->label);
    g_ptr_array_unref(build->runs);
    g_free(build);
}

static void device_free(gpointer data)
{
    ClgKnownDevice *device = data;
    g_free(device->key);
    g_free(device->name);
    g_ptr_array_unref(device->runs);
    g_ptr_array_unref(device->builds);
    g_free(device->guess);
    g_free(device);
}

static void damaged_free(gpointer data)
{
    ClgDamagedFile *damaged = data;
    g_free(damaged->file);
    g_free(damaged->message);
    g_free(damaged);
}

static void find_builds(ClgKnownDevice *device)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) identities = g_ptr_array_new();

    CLG_EACH (ClgRun, run, device->runs) {
        g_autofree char *key = clg_identity_driver_key(&run->identity);
        ClgBuild *build = g_hash_table_lookup(by_key, key);
        if (!build) {
            build = g_new0(ClgBuild, 1);
            build->runs = g_ptr_array_new();
            g_hash_table_insert(by_key, g_steal_pointer(&key), build);
            g_ptr_array_add(device->builds, build);
        }
        g_ptr_array_add(build->runs, run);
    }
    g_ptr_array_sort(device->builds, compare_builds);

    for (guint i = 0; i < device->builds->len; i++)
        g_ptr_array_add(identities, &clg_runs_newest(((ClgBuild *)device->builds->pdata[i])->runs)->identity);
    g_autoptr(GPtrArray) labels = clg_name_drivers(identities);
    for (guint i = 0; i < labels->len; i++)
        ((ClgBuild *)device->builds->pdata[i])->label = g_steal_pointer(&labels->pdata[i]);
}

static void mark_guess(ClgKnownDevice *device, const ClgRun *run)
{
    const ClgIdentity *first = &((ClgRun *)device->runs->pdata[0])->identity;

    device->guessed = run;
    device->guess = g_strdup_printf(
        _("It is only a guess that “%s” under driver %s is the same device as “%s” under %s."),
        run->identity.device, run->identity.driver_version, first->device, first->driver_version);
}

static void find_devices(ClgHistory *history)
{
    g_autoptr(GHashTable) by_key = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) first_cores = g_hash_table_new(NULL, NULL);

    CLG_EACH (ClgRun, run, history->runs) {
        ClgPlace place = clg_grouping_find(history->grouping, &run->identity);
        ClgKnownDevice *device = g_hash_table_lookup(by_key, place.device);
        if (!device) {
            device = g_new0(ClgKnownDevice, 1);
            device->key = g_strdup(place.device);
            device->runs = g_ptr_array_new();
            device->builds = g_ptr_array_new_with_free_func(build_free);
            g_hash_table_insert(by_key, (gpointer)place.device, device);
            g_hash_table_insert(first_cores, device, (gpointer)place.core);
            g_ptr_array_add(history->devices, device);
        }
        g_ptr_array_add(device->runs, run);
        if (!device->guess && place.core != g_hash_table_lookup(first_cores, device))
            mark_guess(device, run);
    }
    g_ptr_array_sort(history->devices, compare_devices);
}

static void describe_devices(GPtrArray *devices)
{
    g_autoptr(GPtrArray) identities = g_ptr_array_new();

    CLG_EACH (ClgKnownDevice, device, devices) {
        find_builds(device);
        g_ptr_array_add(identities, &clg_runs_newest(device->runs)->identity);
    }
    g_autoptr(GPtrArray) names = clg_name_devices(identities);
    for (guint i = 0; i < names->len; i++)
        ((ClgKnownDevice *)devices->pdata[i])->name = g_steal_pointer(&names->pdata[i]);
}

static ClgHistory *history_new(GPtrArray *runs, GHashTable *corrections, ClgGrouping *grouping)
{
    ClgHistory *history = g_atomic_rc_box_new0(ClgHistory);

    history->runs = clg_run_array_new();
    history->devices = g_ptr_array_new_with_free_func(device_free);
    history->damaged = g_ptr_array_new_with_free_func(damaged_free);
    history->corrections =
        corrections ? g_hash_table_ref(corrections) : g_hash_table_new(g_str_hash, g_str_equal);
    history->by_id = g_hash_table_new(g_str_hash, g_str_equal);
    CLG_EACH (ClgRun, run, runs) {
        if (g_hash_table_contains(history->by_id, run->id))
            continue;
        g_hash_table_insert(history->by_id, run->id, run);
        g_ptr_array_add(history->runs, clg_run_ref(run));
    }
    g_ptr_array_sort(history->runs, compare_runs);
    history->grouping =
        grouping ? clg_grouping_ref(grouping) : clg_grouping_new(history->runs, history->corrections);
    find_devices(history);
    describe_devices(history->devices);
    return history;
}

ClgHistory *clg_history_new(GPtrArray *runs, GHashTable *corrections)
{
    return history_new(runs, corrections, NULL);
}

ClgHistory *clg_history_narrow(const ClgHistory *history, GPtrArray *runs)
{
    return history_new(runs, history->corrections, history->grouping);
}

ClgHistory *clg_history_ref(ClgHistory *history)
{
    return g_atomic_rc_box_acquire(history);
}

static void history_clear(gpointer data)
{
    ClgHistory *history = data;
    g_ptr_array_unref(history->devices);
    g_ptr_array_unref(history->damaged);
    g_hash_table_unref(history->corrections);
    g_hash_table_unref(history->by_id);
    clg_grouping_unref(history->grouping);
    g_ptr_array_unref(history->runs);
}

void clg_history_unref(ClgHistory *history)
{
    g_atomic_rc_box_release_full(history, history_clear);
}

const ClgKnownDevice *clg_history_find_device(const ClgHistory *history, const ClgIdentity *identity)
{
    const char *key = clg_grouping_find(history->grouping, identity).device;

    for (guint i = 0; key && i < history->devices->len; i++)
        if (g_str_equal(((ClgKnownDevice *)history->devices->pdata[i])->key, key))
            return history->devices->pdata[i];
    return NULL;
}

const ClgKnownDevice *clg_history_find_live(const ClgHistory *history, const ClgDevice *device)
{
    g_auto(ClgIdentity) identity = {0};
    clg_system_identify(device, &identity);
    return clg_history_find_device(history, &identity);
}

ClgMatch clg_history_match(const ClgHistory *history, const ClgIdentity *a, const ClgIdentity *b)
{
    ClgPlace left = history ? clg_grouping_find(history->grouping, a) : (ClgPlace){0};
    ClgPlace right = history ? clg_grouping_find(history->grouping, b) : (ClgPlace){0};
    g_autofree char *left_signature = clg_identity_sign(a);
    g_autofree char *right_signature = clg_identity_sign(b);

    if (g_str_equal(left_signature, right_signature))
        return CLG_MATCH_SURE;
    if (!left.device || !right.device)
        return clg_identity_match(a, b, clg_identity_same_driver(a, b));
    if (left.device != right.device)
        return CLG_MATCH_NONE;
    return left.core && left.core == right.core ? CLG_MATCH_SURE : CLG_MATCH_GUESS;
}
