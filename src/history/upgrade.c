#include "history/upgrade.h"

#include "driver/system.h"
#include "history/compare.h"
#include "history/names.h"

static void identity_clear(gpointer identity)
{
    clg_identity_clear(identity);
}

/* The other drivers that serve the device now. */
static GArray *identify_neighbours(const ClgInventory *live, const ClgDevice *device)
{
    GArray *identities = g_array_new(FALSE, TRUE, sizeof(ClgIdentity));

    g_array_set_clear_func(identities, identity_clear);
    CLG_EACH (const ClgPlatform, platform, live->platforms) {
        if (platform == device->platform || platform->devices->len == 0)
            continue;
        g_array_set_size(identities, identities->len + 1);
        clg_system_identify(platform->devices->pdata[0],
                            &g_array_index(identities, ClgIdentity, identities->len - 1));
    }
    return identities;
}

static gboolean is_installed(GArray *neighbours, const ClgIdentity *driver)
{
    for (guint i = 0; i < neighbours->len; i++)
        if (clg_identity_same_driver(&g_array_index(neighbours, ClgIdentity, i), driver))
            return TRUE;
    return FALSE;
}

static void find_runs(ClgUpgrade *upgrade, const ClgKnownDevice *known, const ClgIdentity *now,
                      GArray *neighbours)
{
    const ClgRun *replaced = NULL;

    for (guint i = known->runs->len; i-- > 0 && !upgrade->latest;) {
        ClgRun *run = known->runs->pdata[i];
        if (clg_identity_same_driver(&run->identity, now))
            upgrade->latest = clg_run_ref(run);
        else if (!replaced && !is_installed(neighbours, &run->identity))
            replaced = run;
    }
    if (replaced) {
        upgrade->state = CLG_UPGRADE_CHANGED;
        upgrade->before = clg_run_ref(clg_compare_find_best(known->runs, &replaced->identity, NULL));
    } else if (upgrade->latest) {
        ClgRun *before = clg_compare_find_before(known, upgrade->latest);
        upgrade->before = before ? clg_run_ref(before) : NULL;
        upgrade->state = upgrade->before ? CLG_UPGRADE_MEASURED : CLG_UPGRADE_BASELINE;
    }
}

static void describe_change(ClgUpgrade *upgrade, const ClgHistory *history, const ClgIdentity *now)
{
    const ClgIdentity *then = &upgrade->before->identity;
    g_autoptr(GPtrArray) identities = g_ptr_array_new();

    g_ptr_array_add(identities, (gpointer)then);
    g_ptr_array_add(identities, (gpointer)now);
    g_autoptr(GPtrArray) names = clg_name_drivers(identities);
    const char *before = names->pdata[0], *after = names->pdata[1];

    if (upgrade->state == CLG_UPGRADE_CHANGED) {
        upgrade->sentence = g_strdup_printf(_("The driver changed from %s to %s."), before, after);
        upgrade->action = _("Run the Same Tests and Compare");
    } else {
        upgrade->sentence = g_strdup_printf(_("Drivers %s and %s have both been measured."), before, after);
        upgrade->action = _("Show the Comparison");
    }
    if (clg_history_match(history, then, now) == CLG_MATCH_GUESS)
        upgrade->guess = g_strdup_printf(_("It is only a guess that “%s” is the same device as “%s”."),
                                         now->device, then->device);
}

static void describe_baseline(ClgUpgrade *upgrade, const ClgKnownDevice *known, const ClgIdentity *now)
{
    const ClgRun *best = clg_compare_find_best(known->runs, now, NULL);
    g_autofree char *date = clg_run_format_date(best);
    g_autofree char *doubt = clg_run_describe_doubt(best);
    g_autofree char *sentence = g_strdup_printf(
        _("Driver %s was measured on %s, as a baseline for the next upgrade."), now->driver_version, date);

    upgrade->sentence = g_strjoin(" ", sentence, doubt, NULL);
}

ClgUpgrade *clg_upgrade_check(const ClgHistory *history, const ClgInventory *live, const ClgDevice *device)
{
    ClgUpgrade *upgrade = g_new0(ClgUpgrade, 1);
    g_autoptr(GArray) neighbours = identify_neighbours(live, device);
    g_auto(ClgIdentity) now = {0};

    clg_system_identify(device, &now);
    const ClgKnownDevice *known = clg_history_find_device(history, &now);
    if (known)
        find_runs(upgrade, known, &now, neighbours);

    if (upgrade->before) {
        describe_change(upgrade, history, &now);
    } else if (upgrade->latest) {
        describe_baseline(upgrade, known, &now);
    } else {
        upgrade->sentence = g_strdup(
            _("There is no earlier run to compare with. Record a baseline before you change the driver."));
        upgrade->action = _("Record a Baseline");
    }
    return upgrade;
}

static int urgency(const ClgUpgrade *upgrade, const ClgDevice *device)
{
    static const int ranks[] = {[CLG_UPGRADE_NO_BASELINE] = 1,
                                [CLG_UPGRADE_BASELINE] = 2,
                                [CLG_UPGRADE_MEASURED] = 3,
                                [CLG_UPGRADE_CHANGED] = 4};
    return 2 * ranks[upgrade->state] + clg_device_is_gpu(device);
}

ClgUpgrade *clg_upgrade_find_most_urgent(const ClgHistory *history, const ClgMachine *live,
                                         const GPtrArray *devices, ClgDevice **chosen)
{
    ClgUpgrade *most = NULL;

    CLG_EACH (ClgDevice, device, devices) {
        const ClgVerdict *verdict = clg_machine_get_device_verdict(live, device);
        g_autoptr(ClgUpgrade) upgrade = clg_upgrade_check(history, live->inventory, device);

        if (verdict && !verdict->good && upgrade->state == CLG_UPGRADE_NO_BASELINE)
            continue;
        if (most && urgency(upgrade, device) <= urgency(most, *chosen))
            continue;
        g_clear_pointer(&most, clg_upgrade_free);
        most = g_steal_pointer(&upgrade);
        *chosen = device;
    }
    return most;
}

void clg_upgrade_free(ClgUpgrade *upgrade)
{
    g_free(upgrade->sentence);
    g_free(upgrade->guess);
    g_clear_pointer(&upgrade->before, clg_run_unref);
    g_clear_pointer(&upgrade->latest, clg_run_unref);
    g_free(upgrade);
}
