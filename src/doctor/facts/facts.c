#include "doctor/facts/facts.h"

ClgFacts *clg_facts_new(gboolean live)
{
    ClgFacts *facts = g_new0(ClgFacts, 1);

    facts->live = live;
    facts->environment = live ? g_get_environ() : g_new0(char *, 1);
    facts->owned = g_ptr_array_new_with_free_func(g_free);
    facts->cards = g_ptr_array_new();
    facts->other_displays = g_ptr_array_new();
    facts->entries = g_ptr_array_new();
    facts->unregistered = g_ptr_array_new();
    facts->listed = g_ptr_array_new();
    facts->gaps = g_ptr_array_new();
    facts->attempts = g_ptr_array_new();
    return facts;
}

void clg_facts_free(ClgFacts *facts)
{
    CLG_EACH (ClgListed, listed, facts->listed)
        g_clear_pointer(&listed->trial, clg_result_free);
    CLG_EACH (ClgAttempt, attempt, facts->attempts)
        g_clear_pointer(&attempt->result, clg_inventory_unref);
    g_clear_pointer(&facts->others, clg_inventory_unref);
    g_strfreev(facts->environment);
    g_strfreev(facts->distribution);
    g_ptr_array_unref(facts->cards);
    g_ptr_array_unref(facts->other_displays);
    g_ptr_array_unref(facts->entries);
    g_ptr_array_unref(facts->unregistered);
    g_ptr_array_unref(facts->listed);
    g_ptr_array_unref(facts->gaps);
    g_ptr_array_unref(facts->attempts);
    g_ptr_array_unref(facts->owned);
    g_free(facts);
}

gpointer clg_facts_keep(ClgFacts *facts, gpointer memory)
{
    g_ptr_array_add(facts->owned, memory);
    return memory;
}

const char *clg_facts_getenv(const ClgFacts *facts, const char *name)
{
    return g_environ_getenv(facts->environment, name);
}

gboolean clg_entry_is_usable(const ClgEntry *entry)
{
    return entry->defect == CLG_ICD_SOUND && !entry->dangling && !entry->library.foreign_architecture &&
           !entry->library.is_loader;
}

gboolean clg_entry_is_skipped(const ClgFacts *facts, const ClgEntry *entry)
{
    return entry->defect != CLG_ICD_SOUND &&
           !(entry->defect == CLG_ICD_MORE_LINES && facts->loader.is_ocl_icd);
}

const ClgEntry *clg_facts_find_entry(const ClgFacts *facts, ClgFamily family)
{
    const ClgEntry *broken = NULL;

    CLG_EACH (const ClgEntry, entry, facts->entries) {
        if (entry->family != family)
            continue;
        if (clg_entry_is_usable(entry))
            return entry;
        if (!broken || broken->library.foreign_architecture)
            broken = entry;
    }
    return broken;
}

gboolean clg_family_serves(ClgFamily family, const ClgCard *card)
{
    if (family == CLG_FAMILY_RUSTICL)
        return card->mesa_driver != NULL;
    if (family == CLG_FAMILY_CLOVER)
        return card->mesa_driver && card->vendor == CLG_VENDOR_AMD;
    return card->vendor && clg_families[family].vendor == card->vendor;
}

gboolean clg_driver_died(const ClgDriver *driver)
{
    return driver && (driver->status == CLG_DRIVER_CRASHED || driver->status == CLG_DRIVER_HUNG);
}

gboolean clg_device_is_real_gpu(const ClgDevice *device)
{
    return clg_device_is_gpu(device) && !strstr(clg_device_get_name(device), "llvmpipe");
}

gboolean clg_listed_works(const ClgListed *listed)
{
    if (!listed || !listed->trial)
        return FALSE;
    ClgStatus status = listed->trial->status;
    /* A driver that dies as it is unloaded has passed the check by then. */
    return status == CLG_STATUS_OK ||
           (listed->stage == CLG_STAGE_EXIT && (status == CLG_STATUS_CRASHED || status == CLG_STATUS_HUNG));
}

const ClgAttempt *clg_facts_find_attempt(const ClgFacts *facts, const char *setting, const ClgEntry *entry)
{
    CLG_EACH (const ClgAttempt, attempt, facts->attempts)
        if (setting ? g_strcmp0(attempt->setting, setting) == 0 : attempt->with == entry)
            return attempt;
    return NULL;
}

gboolean clg_card_needs_mesa(const ClgCard *card)
{
    static const char *const mesa_only[] = {"nouveau", "radeon", "panfrost", "panthor", NULL};
    ClgGeneration generation = card->chip->generation;

    return generation == CLG_GENERATION_AMD_TERASCALE || generation == CLG_GENERATION_AMD_GCN1 ||
           (card->kernel_driver && g_strv_contains(mesa_only, card->kernel_driver));
}

gboolean clg_facts_ran(const ClgFacts *facts)
{
    return facts->inventory && !facts->inventory->no_loader;
}

gboolean clg_card_has_sibling(const ClgFacts *facts, const ClgCard *card)
{
    CLG_EACH (const ClgCard, other, facts->cards)
        if (other != card && other->seen && other->vendor == card->vendor &&
            g_strcmp0(other->kernel_driver, card->kernel_driver) == 0)
            return TRUE;
    return FALSE;
}

char *clg_rusticl_setting(const ClgFacts *facts, const ClgCard *card)
{
    const char *enabled = clg_facts_getenv(facts, "RUSTICL_ENABLE");
    const char *wanted = card ? card->mesa_driver : "llvmpipe";

    /* People try 1, which enables nothing. */
    if (!card || !clg_text_matches(enabled, "^[a-z]"))
        return g_strconcat("RUSTICL_ENABLE=", wanted, NULL);
    return g_strconcat("RUSTICL_ENABLE=", enabled, ",", wanted, NULL);
}

ClgCard *clg_facts_find_card(const ClgFacts *facts, const char *address)
{
    CLG_EACH (ClgCard, card, facts->cards)
        if (address && g_ascii_strcasecmp(card->address, address) == 0)
            return card;
    return NULL;
}
