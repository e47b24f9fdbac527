/* Ties the devices that drivers offer to the GPUs that the machine has, and lists what is left over. */
#include "doctor/facts/facts.h"
#include "model/property/property.h"

/* A device that gives no known address is its platform's next GPU of that vendor. */
static ClgCard *card_of(const ClgFacts *facts, const ClgDevice *device)
{
    g_autofree char *address = clg_device_pci_address(device);
    guint64 vendor = clg_values_get_number(device->properties, "CL_DEVICE_VENDOR_ID");
    ClgCard *found = clg_facts_find_card(facts, address);
    guint earlier = 0;

    if (found || !clg_device_is_real_gpu(device))
        return found;
    for (guint i = 0; i < device->position; i++) {
        const ClgDevice *other = device->platform->devices->pdata[i];
        earlier += clg_device_is_real_gpu(other) &&
                   clg_values_get_number(other->properties, "CL_DEVICE_VENDOR_ID") == vendor;
    }
    CLG_EACH (ClgCard, card, facts->cards) {
        gboolean is_on_board = card->integrated && !card->device_id;
        gboolean is_reachable = !card->node || card->node->access == CLG_ACCESS_GRANTED;
        if (is_on_board || (card->vendor == vendor && is_reachable && earlier-- == 0))
            return card;
    }
    return NULL;
}

static gboolean is_alike(const ClgDevice *a, const ClgDevice *b)
{
    return g_str_equal(clg_device_get_name(a), clg_device_get_name(b)) &&
           g_str_equal(clg_platform_get_name(a->platform), clg_platform_get_name(b->platform));
}

/* An index means nothing from one process to the next, so devices are matched by name and counted. */
static const ClgDevice *find_again(const ClgDevice *device, const ClgInventory *inventory)
{
    guint earlier = 0;

    for (guint i = 0; i < device->position; i++)
        earlier += is_alike(device, device->platform->devices->pdata[i]);
    CLG_EACH (const ClgDevice, other, inventory->devices)
        if (is_alike(device, other) && earlier-- == 0)
            return other;
    return NULL;
}

static const ClgDevice *find_offer(const ClgFacts *facts, const ClgCard *card, const ClgInventory *inventory)
{
    CLG_EACH (const ClgDevice, device, inventory->devices)
        if (card_of(facts, device) == card)
            return device;
    return NULL;
}

const ClgDevice *clg_attempt_fills(const ClgFacts *facts, const ClgAttempt *attempt, const ClgGap *gap)
{
    if (!attempt)
        return NULL;
    if (gap->listed)
        return find_again(gap->listed->device, attempt->result);
    if (gap->card)
        return find_offer(facts, gap->card, attempt->result);
    return attempt->result->devices->len ? attempt->result->devices->pdata[0] : NULL;
}

static int rank(const ClgListed *listed)
{
    return listed ? 1 + 2 * !listed->hidden + clg_listed_works(listed) : 0;
}

/* Where sysfs shows nothing, as under WSL, the driver is the only witness of a GPU. */
static ClgCard *add_card_for(ClgFacts *facts, const ClgListed *listed)
{
    ClgCard *card = clg_facts_new_item(facts, ClgCard);
    char *address = clg_device_pci_address(listed->device);

    card->name = clg_device_get_name(listed->device);
    card->address = clg_facts_keep(facts, address ? address : g_strdup_printf("device:%u", listed->index));
    card->vendor = (guint)clg_values_get_number(listed->device->properties, "CL_DEVICE_VENDOR_ID");
    card->chip = clg_chip_find(0, 0);
    g_ptr_array_add(facts->cards, card);
    return card;
}

void clg_facts_match_devices(ClgFacts *facts)
{
    gboolean others_known = facts->others && !facts->others_die && !facts->others->no_loader;

    CLG_EACH (ClgListed, listed, facts->listed) {
        ClgCard *card = card_of(facts, listed->device);
        listed->hidden = others_known && !find_again(listed->device, facts->others);
        CLG_EACH (const ClgEntry, entry, facts->entries)
            if (entry->driver == listed->device->platform->driver &&
                (!listed->entry || (listed->entry->twin == entry && !clg_entry_is_usable(listed->entry))))
                listed->entry = entry;
        if (!card && clg_device_is_real_gpu(listed->device))
            card = add_card_for(facts, listed);
        if (card && rank(listed) > rank(card->listed))
            card->listed = listed;
    }
    CLG_EACH (ClgCard, card, facts->cards) {
        card->seen = (card->listed && !card->listed->hidden) ||
                     (others_known && !card->listed && find_offer(facts, card, facts->others));
        /* A database names a range of products, or a number; a driver names this one, unless by its "gfx"
         * code. */
        const char *offered = card->listed ? clg_device_get_name(card->listed->device) : NULL;
        if (offered && !g_str_has_prefix(offered, "gfx") &&
            (!card->device_id || clg_text_matches(card->name, "/|:")))
            card->name = offered;
    }
}

/* The vendor's own runtime comes before Mesa's, unless only Mesa can drive the GPU. */
static const ClgEntry *entry_for(const ClgFacts *facts, const ClgCard *card)
{
    const ClgEntry *best = NULL;

    for (ClgFamily family = CLG_FAMILY_UNKNOWN + 1; family < CLG_N_FAMILIES; family++) {
        const ClgEntry *entry = clg_family_serves(family, card) ? clg_facts_find_entry(facts, family) : NULL;
        if (entry && (!best || (clg_families[best->family].vendor && clg_card_needs_mesa(card))))
            best = entry;
    }
    return best;
}

static void add_gap(ClgFacts *facts, ClgGap gap)
{
    g_ptr_array_add(facts->gaps, clg_facts_keep(facts, g_memdup2(&gap, sizeof gap)));
}

static gboolean may_have_device(const ClgFacts *facts)
{
    if (clg_facts_ran(facts))
        return facts->listed->len || (facts->others && facts->others->devices->len);
    CLG_EACH (const ClgEntry, entry, facts->entries)
        if (clg_entry_is_usable(entry))
            return TRUE;
    return !facts->drivers_known;
}

void clg_facts_find_gaps(ClgFacts *facts)
{
    clg_facts_match_devices(facts);
    CLG_EACH (const ClgCard, card, facts->cards)
        if (!card->listed && !card->seen && !facts->one_driver)
            add_gap(facts, (ClgGap){card, NULL, entry_for(facts, card), card->name});
    CLG_EACH (const ClgListed, listed, facts->listed) {
        const ClgCard *card = card_of(facts, listed->device);
        if (listed->hidden)
            add_gap(facts, (ClgGap){card && card->listed == listed ? card : NULL, listed, listed->entry,
                                    clg_device_get_name(listed->device)});
    }
    if (facts->gaps->len == 0 && !may_have_device(facts))
        add_gap(facts, (ClgGap){0});
}
