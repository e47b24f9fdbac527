/* Groups grow in three steps: by the user's corrections, by sure matches, then by guesses. A guess comes last
 * so that it cannot take the place of a sure match. */
#include "history/grouping.h"

/* All runs that describe their device in the same words. */
typedef struct Description {
    char *signature;
    ClgIdentity identity;
    GHashTable *drivers; /* the keys of the driver builds that gave it */
    guint age;           /* 0 for the first that was seen */
    gboolean apart;      /* the user says that it is a device of its own */
    gboolean corrected;
    struct Description *leader; /* the oldest of its group */
    struct Description *core;   /* its leader before any guess */
    GPtrArray *members;         /* of a leader's group */
} Description;

struct ClgGrouping {
    GHashTable *descriptions; /* signature -> Description */
    GHashTable *machines;     /* the machine's hash -> its Descriptions, oldest first */
};

static Description *description_new(const ClgIdentity *identity, const char *signature, guint age)
{
    Description *description = g_new0(Description, 1);

    description->signature = g_strdup(signature);
    clg_identity_copy(&description->identity, identity);
    description->drivers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    description->age = age;
    description->leader = description;
    description->members = g_ptr_array_new();
    g_ptr_array_add(description->members, description);
    return description;
}

static void description_free(Description *description)
{
    g_free(description->signature);
    clg_identity_clear(&description->identity);
    g_hash_table_unref(description->drivers);
    g_ptr_array_unref(description->members);
    g_free(description);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Description, description_free)

static const char *machine_of(const ClgIdentity *identity)
{
    return identity->machine ? identity->machine : "";
}

static void add_identity(ClgGrouping *grouping, const ClgIdentity *identity)
{
    g_autofree char *signature = clg_identity_sign(identity);
    Description *description = g_hash_table_lookup(grouping->descriptions, signature);

    if (!description) {
        description = description_new(identity, signature, g_hash_table_size(grouping->descriptions));
        g_hash_table_insert(grouping->descriptions, description->signature, description);
        if (!g_hash_table_contains(grouping->machines, machine_of(identity)))
            g_hash_table_insert(grouping->machines, g_strdup(machine_of(identity)), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(grouping->machines, machine_of(identity)), description);
    }
    g_hash_table_add(description->drivers, clg_identity_driver_key(identity));
}

static void join(Description *a, Description *b)
{
    Description *older = a->leader->age < b->leader->age ? a->leader : b->leader;
    Description *younger = older == a->leader ? b->leader : a->leader;

    if (older == younger)
        return;
    for (guint i = 0; i < younger->members->len; i++)
        ((Description *)younger->members->pdata[i])->leader = older;
    g_ptr_array_extend(older->members, younger->members, NULL, NULL);
    g_ptr_array_set_size(younger->members, 0);
}

static void correct(gpointer signature, gpointer same_as, gpointer descriptions)
{
    Description *description = g_hash_table_lookup(descriptions, signature);
    Description *other = g_hash_table_lookup(descriptions, same_as);

    if (!description || !other)
        return;
    description->apart = description == other;
    description->corrected = other->corrected = TRUE;
    join(description, other);
}

static gboolean is_in(gpointer key, gpointer value, gpointer table)
{
    return g_hash_table_contains(table, key);
}

/* One pair that cannot be the same device keeps two groups apart, so that a vague description does not
 * bridge two identical cards. The user may have joined what the rules would not, and that is no veto. */
static ClgMatch match_groups(const Description *a, const Description *b)
{
    ClgMatch best = CLG_MATCH_NONE;
    gboolean doubted = FALSE;

    for (guint i = 0; i < a->members->len; i++) {
        for (guint j = 0; j < b->members->len; j++) {
            const Description *left = a->members->pdata[i], *right = b->members->pdata[j];
            gboolean one_driver = g_hash_table_find(left->drivers, is_in, right->drivers) != NULL;
            ClgMatch match = clg_identity_match(&left->identity, &right->identity, one_driver);

            if (left->apart || right->apart || (!match && !left->corrected && !right->corrected))
                return CLG_MATCH_NONE;
            doubted |= !match;
            best = MAX(best, match);
        }
    }
    return doubted && best != CLG_MATCH_SURE ? CLG_MATCH_NONE : best;
}

/* The youngest older group that matches at least as well as `wanted`. A sure match must be the only one. */
static Description *find_group(GPtrArray *machine, const Description *description, ClgMatch wanted)
{
    Description *found = NULL;

    for (guint i = 0; machine && i < machine->len; i++) {
        Description *other = ((Description *)machine->pdata[i])->leader;
        gboolean seen_here = g_str_equal(machine_of(&other->identity), machine_of(&description->identity));

        if ((seen_here && other != machine->pdata[i]) || other == found || other->age >= description->age ||
            match_groups(description, other) < wanted)
            continue;
        if (found && wanted == CLG_MATCH_SURE)
            return NULL;
        found = other;
    }
    return found;
}

static void join_matches(gpointer key, gpointer descriptions, gpointer wanted)
{
    GPtrArray *machine = descriptions;

    CLG_EACH (Description, description, machine) {
        Description *group = find_group(machine, description, GPOINTER_TO_INT(wanted));
        if (group)
            join(description, group);
    }
}

static void remember_core(gpointer key, gpointer value, gpointer data)
{
    Description *description = value;
    description->core = description->leader;
}

ClgGrouping *clg_grouping_new(GPtrArray *runs, GHashTable *corrections)
{
    ClgGrouping *grouping = g_atomic_rc_box_new0(ClgGrouping);

    grouping->descriptions =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)description_free);
    grouping->machines =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref);
    CLG_EACH (const ClgRun, run, runs)
        add_identity(grouping, &run->identity);
    g_hash_table_foreach(corrections, correct, grouping->descriptions);
    g_hash_table_foreach(grouping->machines, join_matches, GINT_TO_POINTER(CLG_MATCH_SURE));
    g_hash_table_foreach(grouping->descriptions, remember_core, NULL);
    g_hash_table_foreach(grouping->machines, join_matches, GINT_TO_POINTER(CLG_MATCH_GUESS));
    return grouping;
}

ClgGrouping *clg_grouping_ref(ClgGrouping *grouping)
{
    return g_atomic_rc_box_acquire(grouping);
}

static void grouping_clear(gpointer data)
{
    ClgGrouping *grouping = data;
    g_hash_table_unref(grouping->machines);
    g_hash_table_unref(grouping->descriptions);
}

void clg_grouping_unref(ClgGrouping *grouping)
{
    g_atomic_rc_box_release_full(grouping, grouping_clear);
}

ClgPlace clg_grouping_find(const ClgGrouping *grouping, const ClgIdentity *identity)
{
    g_autofree char *signature = clg_identity_sign(identity);
    const Description *known = g_hash_table_lookup(grouping->descriptions, signature);

    if (known)
        return (ClgPlace){known->leader->signature, known->core->signature};

    GPtrArray *machine = g_hash_table_lookup(grouping->machines, machine_of(identity));
    g_autoptr(Description) stranger = description_new(identity, signature, G_MAXUINT);
    g_hash_table_add(stranger->drivers, clg_identity_driver_key(identity));

    const Description *sure = find_group(machine, stranger, CLG_MATCH_SURE);
    for (guint i = 0; sure && i < sure->members->len; i++) {
        const Description *member = sure->members->pdata[i];
        if (clg_identity_match(identity, &member->identity, FALSE) == CLG_MATCH_SURE)
            return (ClgPlace){sure->signature, member->core->signature};
    }
    const Description *guess = find_group(machine, stranger, CLG_MATCH_GUESS);
    return (ClgPlace){guess ? guess->signature : NULL};
}
