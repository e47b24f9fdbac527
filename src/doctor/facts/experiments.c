/* What only workers can tell: whether each device works, what other programs get, and which fixes help. */
#include "doctor/facts/facts.h"

#include <glib/gstdio.h>

enum {
    FEWEST_WORKERS = 2,
    MOST_WORKERS = 8
};

typedef struct {
    ClgFacts *facts;
    double timeout;
    GCancellable *cancellable;
} Laboratory;

static void run_side_by_side(GFunc function, GPtrArray *items, Laboratory *lab)
{
    /* More than the processors can take would only starve the window. */
    int workers = CLAMP((int)g_get_num_processors(), FEWEST_WORKERS, MOST_WORKERS);
    GThreadPool *pool = g_thread_pool_new(function, lab, workers, FALSE, NULL);

    CLG_EACH (void, item, items)
        g_thread_pool_push(pool, item, NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}

static ClgInventory *probe_as_others(const Laboratory *lab, const char *const *environment)
{
    return clg_probe_unisolated(&(ClgProbeOptions){.environment = environment, .timeout = lab->timeout},
                                lab->cancellable);
}

static gpointer ask_others(gpointer lab)
{
    return probe_as_others(lab, NULL);
}

/* One that dies only as it is unloaded has done its work by then. */
static gboolean dies_in_use(const ClgDriver *driver)
{
    return clg_driver_died(driver) && driver->stage != CLG_STAGE_EXIT;
}

static void try_device(gpointer item, gpointer data)
{
    static const char *const uncached[] = {"POCL_KERNEL_CACHE=0", NULL};
    static const char *const system_path[] = {"POCL_KERNEL_CACHE=0", "PATH=/usr/bin:/bin", NULL};
    ClgListed *listed = item;
    const Laboratory *lab = data;
    const ClgDriver *driver = listed->device->platform->driver;
    g_autofree char *linker = g_find_program_in_path("ld");

    if (dies_in_use(driver))
        return;
    /* PoCL needs a linker for each new kernel, and its cache would hide that there is none. */
    listed->trial =
        clg_trial(listed->device, linker ? NULL : uncached, lab->timeout, &listed->stage, lab->cancellable);
    if (linker || clg_listed_works(listed) || listed->trial->status == CLG_STATUS_HUNG)
        return;
    g_autoptr(ClgResult) again = clg_trial(listed->device, system_path, lab->timeout, NULL, lab->cancellable);
    listed->works_with_system_path = again->status == CLG_STATUS_OK;
}

void clg_facts_list_devices(ClgFacts *facts, const ClgInventory *inventory)
{
    facts->inventory = inventory;
    CLG_EACH (const ClgDevice, device, inventory->devices) {
        ClgListed *listed = clg_facts_new_item(facts, ClgListed);
        g_ptr_array_add(facts->listed, listed);
        listed->device = device;
        listed->index = facts->listed->len;
    }
}

/* Asking again would only wait out the same deadline. */
static gboolean hangs_at_start(const ClgInventory *inventory)
{
    CLG_EACH (const ClgDriver, driver, inventory->drivers)
        if (driver->status == CLG_DRIVER_HUNG && driver->stage == CLG_STAGE_LOAD)
            return TRUE;
    return FALSE;
}

void clg_facts_run_drivers(ClgFacts *facts, const ClgInventory *inventory, const ClgProbeOptions *options,
                           GCancellable *cancellable)
{
    Laboratory lab = {facts, options->timeout, cancellable};

    clg_facts_list_devices(facts, inventory);
    facts->one_driver = options->driver != NULL;
    facts->others_die = !facts->one_driver && hangs_at_start(inventory);
    GThread *thread =
        facts->one_driver || facts->others_die ? NULL : g_thread_new("others", ask_others, &lab);
    run_side_by_side(try_device, facts->listed, &lab);
    if (!thread)
        return;
    facts->others = g_thread_join(thread);
    facts->others_die = dies_in_use(facts->others->drivers->pdata[0]);
}

/* Writes a clean .icd file into `folder` for each driver that the attempt is made with. */
static void register_privately(const ClgFacts *facts, const ClgAttempt *attempt, const char *folder,
                               GPtrArray *files)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();

    CLG_EACH (ClgEntry, entry, facts->entries)
        if (attempt->without && entry != attempt->without && !entry->twin && clg_entry_is_usable(entry))
            g_ptr_array_add(entries, entry);
    if (attempt->with)
        g_ptr_array_add(entries, (gpointer)attempt->with);
    CLG_EACH (const ClgEntry, entry, entries) {
        char *file = g_strdup_printf("%s/%u.icd", folder, files->len);
        g_ptr_array_add(files, file);
        g_file_set_contents_full(file, entry->replacement ? entry->replacement : entry->name, -1,
                                 G_FILE_SET_CONTENTS_NONE, 0600, NULL);
    }
}

static void run_attempt(gpointer item, gpointer data)
{
    ClgAttempt *attempt = item;
    const Laboratory *lab = data;
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *folder = attempt->setting ? NULL : g_dir_make_tmp("clgauge-XXXXXX", NULL);

    if (!folder) {
        attempt->result = attempt->setting ? probe_as_others(lab, (const char *[]){attempt->setting, NULL})
                                           : clg_inventory_new();
        return;
    }
    g_autofree char *setting = g_strdup_printf("OCL_ICD_VENDORS=%s/", folder);
    register_privately(lab->facts, attempt, folder, files);
    attempt->result = probe_as_others(lab, (const char *[]){setting, "OCL_ICD_FILENAMES", NULL});
    CLG_EACH (const char, file, files)
        g_remove(file);
    g_rmdir(folder);
}

static void plan(ClgFacts *facts, ClgAttempt attempt)
{
    CLG_EACH (const ClgAttempt, planned, facts->attempts)
        if (g_strcmp0(planned->setting, attempt.setting) == 0 && planned->with == attempt.with &&
            planned->without == attempt.without)
            return;
    g_ptr_array_add(facts->attempts, clg_facts_keep(facts, g_memdup2(&attempt, sizeof attempt)));
}

static void plan_settings(ClgFacts *facts, const ClgGap *gap)
{
    const char *vendors = clg_facts_getenv(facts, "OCL_ICD_VENDORS");

    if (gap->listed && vendors && !g_str_has_suffix(vendors, "/"))
        plan(facts, (ClgAttempt){clg_facts_keep(facts, g_strconcat("OCL_ICD_VENDORS=", vendors, "/", NULL))});
    if (gap->listed && !vendors && facts->foreign_loader)
        plan(facts, (ClgAttempt){"OCL_ICD_VENDORS=" CLG_SYSTEM_VENDORS "/"});
    for (gsize i = 0; i < CLG_N_VARIABLES; i++)
        if (clg_facts_getenv(facts, clg_variables[i].name))
            plan(facts, (ClgAttempt){clg_variables[i].name});
    if (gap->listed)
        return;
    if (clg_facts_find_entry(facts, CLG_FAMILY_RUSTICL) && (!gap->card || gap->card->mesa_driver))
        plan(facts, (ClgAttempt){clg_facts_keep(facts, clg_rusticl_setting(facts, gap->card))});
    if (gap->entry && gap->entry->family == CLG_FAMILY_ROCM &&
        gap->card->chip->generation == CLG_GENERATION_AMD_GFX8)
        plan(facts, (ClgAttempt){"ROC_ENABLE_PRE_VEGA=1"});
}

static void plan_files(ClgFacts *facts, const ClgGap *gap)
{
    gboolean any_device = !gap->card && !gap->listed;

    CLG_EACH (const ClgEntry, entry, facts->entries) {
        gboolean can_mend = entry->replacement || (entry->library.path && !entry->library.is_loader &&
                                                   (entry->defect || entry->variable));
        if (can_mend && !entry->twin && (any_device || entry == gap->entry))
            plan(facts, (ClgAttempt){.with = entry});
    }
    CLG_EACH (const ClgEntry, entry, facts->unregistered)
        if (any_device ? entry->family == CLG_FAMILY_POCL
                       : !gap->listed && clg_family_serves(entry->family, gap->card))
            plan(facts, (ClgAttempt){.with = entry});
}

static gboolean dies_alone(const ClgFacts *facts)
{
    CLG_EACH (const ClgEntry, entry, facts->entries)
        if (entry->library.is_loader || dies_in_use(entry->driver))
            return TRUE;
    return FALSE;
}

void clg_facts_try_fixes(ClgFacts *facts, double timeout, GCancellable *cancellable)
{
    if (!facts->others || facts->no_loader)
        return;
    /* A job that was given some of the GPUs is not to reach for the rest. */
    CLG_EACH (const ClgGap, gap, facts->gaps) {
        if (!facts->others_die && (!gap->card || !clg_card_has_sibling(facts, gap->card)))
            plan_settings(facts, gap);
        plan_files(facts, gap);
    }
    if (facts->others_die && !dies_alone(facts))
        CLG_EACH (const ClgEntry, entry, facts->entries)
            if (clg_entry_is_usable(entry) && !entry->twin)
                plan(facts, (ClgAttempt){.without = entry});
    run_side_by_side(run_attempt, facts->attempts, &(Laboratory){facts, timeout, cancellable});
}
