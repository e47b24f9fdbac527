#include "history/names.h"

#include "history/identity.h"

typedef char *(*Describe)(const ClgIdentity *identity);

void clg_names_distinguish(GPtrArray *names, GPtrArray *details)
{
    g_autoptr(GHashTable) first_detail = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) unclear = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < names->len; i++) {
        gpointer detail;
        if (!g_hash_table_lookup_extended(first_detail, names->pdata[i], NULL, &detail))
            g_hash_table_insert(first_detail, names->pdata[i], details->pdata[i]);
        else if (g_strcmp0(detail, details->pdata[i]) != 0)
            g_hash_table_add(unclear, g_strdup(names->pdata[i]));
    }
    for (guint i = 0; i < names->len; i++) {
        if (!details->pdata[i] || !g_hash_table_contains(unclear, names->pdata[i]))
            continue;
        g_autofree char *name = names->pdata[i];
        names->pdata[i] = g_strdup_printf("%s (%s)", name, (char *)details->pdata[i]);
    }
}

static GPtrArray *describe_each(GPtrArray *identities, Describe describe)
{
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < identities->len; i++)
        g_ptr_array_add(texts, describe(identities->pdata[i]));
    return texts;
}

static void distinguish_by(GPtrArray *names, GPtrArray *identities, Describe describe)
{
    g_autoptr(GPtrArray) details = describe_each(identities, describe);
    clg_names_distinguish(names, details);
}

static char *version(const ClgIdentity *identity)
{
    return g_strdup(identity->driver_version);
}

static char *platform(const ClgIdentity *identity)
{
    return g_strdup(g_strcmp0(identity->platform, "Portable Computing Language") == 0 ? "PoCL"
                                                                                      : identity->platform);
}

static char *platform_and_version(const ClgIdentity *identity)
{
    g_autofree char *name = platform(identity);
    return name ? g_strconcat(name, " ", identity->driver_version, NULL) : version(identity);
}

static char *shorten(const char *hash)
{
    return g_utf8_substring(hash, 0, MIN(g_utf8_strlen(hash, -1), 7));
}

static char *build(const ClgIdentity *identity)
{
    g_autofree char *id = identity->build_id ? shorten(identity->build_id) : NULL;
    return id ? g_strdup_printf(_("build %s"), id) : NULL;
}

static char *whole_build(const ClgIdentity *identity)
{
    return g_strdup(identity->build_id);
}

GPtrArray *clg_name_drivers(GPtrArray *identities)
{
    gboolean one_family = TRUE;

    for (guint i = 1; i < identities->len; i++)
        one_family &= clg_identity_same_family(identities->pdata[0], identities->pdata[i]);
    GPtrArray *names = describe_each(identities, one_family ? version : platform_and_version);
    distinguish_by(names, identities, build);
    distinguish_by(names, identities, whole_build);
    return names;
}

static char *device(const ClgIdentity *identity)
{
    return g_strdup(identity->device);
}

static char *machine(const ClgIdentity *identity)
{
    g_autofree char *id = identity->machine ? shorten(identity->machine) : NULL;
    return id ? g_strdup_printf(_("machine %s"), id) : NULL;
}

static char *place(const ClgIdentity *identity)
{
    return identity->pci ? g_strdup(identity->pci) : g_strdup_printf("#%u", identity->ordinal + 1);
}

static char *uuid(const ClgIdentity *identity)
{
    return identity->uuid ? shorten(identity->uuid) : NULL;
}

GPtrArray *clg_name_devices(GPtrArray *identities)
{
    static const Describe details[] = {machine, place, platform, uuid};
    GPtrArray *names = describe_each(identities, device);

    for (gsize i = 0; i < G_N_ELEMENTS(details); i++)
        distinguish_by(names, identities, details[i]);
    return names;
}
