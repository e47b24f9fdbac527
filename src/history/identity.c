#include "history/identity.h"

static const char *text_of(const char *text)
{
    return text ? text : "";
}

static gboolean agree(const char *a, const char *b)
{
    return a && b && g_str_equal(a, b);
}

static gboolean conflict(const char *a, const char *b)
{
    return a && b && !g_str_equal(a, b);
}

/* PoCL's single-threaded device, under its old and its new name. */
static gboolean is_serial(const ClgIdentity *identity)
{
    return g_str_has_prefix(identity->device, "basic-") || g_str_has_prefix(identity->device, "cpu-minimal-");
}

/* PoCL says "pthread-haswell-AMD EPYC": its own module, the compiler's target, and only then the model. */
static const char *skip_pocl_prefix(const char *name)
{
    static const char *const modules[] = {"pthread-", "cpu-minimal-", "cpu-", "basic-"};

    for (gsize i = 0; i < G_N_ELEMENTS(modules); i++) {
        if (!g_str_has_prefix(name, modules[i]))
            continue;
        const char *model = name + strlen(modules[i]);
        for (const char *dash = model; (dash = strchr(dash, '-')); dash++)
            if (g_ascii_isupper(dash[1]) || g_ascii_isdigit(dash[1]))
                return dash + 1;
        return model;
    }
    return name;
}

/* The name without what drivers change: versions and ids in brackets, ROCm's ":xnack-", a leading brand. */
static char *stem_of(const char *name)
{
    GString *stem = g_string_new("");
    int depth = 0;

    name = skip_pocl_prefix(name);
    if (g_str_has_prefix(name, "NVIDIA ") || g_str_has_prefix(name, "AMD "))
        name = strchr(name, ' ');
    for (const char *at = name; *at && (depth || *at != ':'); at++) {
        if (*at == '(' || *at == '[')
            depth++;
        else if (*at == ')' || *at == ']')
            depth = MAX(depth - 1, 0);
        else if (depth == 0 && *at != ' ')
            g_string_append_c(stem, g_ascii_tolower(*at));
    }
    return g_string_free(stem, FALSE);
}

static gboolean same_model(const ClgIdentity *a, const ClgIdentity *b)
{
    g_autofree char *left = stem_of(a->device);
    g_autofree char *right = stem_of(b->device);
    return g_str_equal(left, right);
}

/* Vendors reword their platforms ("Intel(R) OpenCL HD Graphics") but keep the first word. */
static int family_length(const ClgIdentity *identity)
{
    return (int)strcspn(text_of(identity->platform), " (");
}

gboolean clg_identity_same_family(const ClgIdentity *a, const ClgIdentity *b)
{
    return family_length(a) == family_length(b) &&
           strncmp(text_of(a->platform), text_of(b->platform), family_length(a)) == 0;
}

gboolean clg_identity_same_driver(const ClgIdentity *a, const ClgIdentity *b)
{
    return g_str_equal(a->driver_version, b->driver_version) &&
           g_str_equal(text_of(a->build_id), text_of(b->build_id)) && clg_identity_same_family(a, b);
}

char *clg_identity_driver_key(const ClgIdentity *identity)
{
    return g_strdup_printf("%.*s\n%s\n%s", family_length(identity), text_of(identity->platform),
                           identity->driver_version, text_of(identity->build_id));
}

static gboolean same_processor(const ClgIdentity *a, const ClgIdentity *b)
{
    return clg_identity_is_processor(a) && clg_identity_is_processor(b) && a->ordinal == b->ordinal &&
           is_serial(a) == is_serial(b);
}

/* A name that changes with the driver may be a renaming. One that changes by itself is new hardware. */
static ClgMatch match_by_name(const ClgIdentity *a, const ClgIdentity *b, gboolean one_driver)
{
    if (same_model(a, b))
        return CLG_MATCH_SURE;
    return one_driver ? CLG_MATCH_NONE : CLG_MATCH_GUESS;
}

/* Only NVIDIA's UUID is known to be the card's own. Others are made from the slot or the model. */
static ClgMatch match_card(const ClgIdentity *a, const ClgIdentity *b, gboolean one_driver)
{
    gboolean one_family = clg_identity_same_family(a, b);
    gboolean new_uuid = one_family && conflict(a->uuid, b->uuid);

    if (a->vendor_id && b->vendor_id && a->vendor_id != b->vendor_id)
        return CLG_MATCH_NONE;
    if (one_family && g_str_has_prefix(text_of(a->platform), "NVIDIA") && a->uuid && b->uuid)
        return new_uuid ? CLG_MATCH_NONE : CLG_MATCH_SURE;
    if (conflict(a->pci, b->pci) || (new_uuid && one_driver))
        return CLG_MATCH_NONE;

    ClgMatch match = match_by_name(a, b, one_driver);
    if (agree(a->pci, b->pci))
        return new_uuid ? MIN(match, CLG_MATCH_GUESS) : match;
    if (a->ordinal != b->ordinal || (!one_family && match != CLG_MATCH_SURE))
        return CLG_MATCH_NONE;
    /* With no address, twins may have changed places. */
    return new_uuid || (a->ordinal > 0 && !agree(a->uuid, b->uuid)) ? MIN(match, CLG_MATCH_GUESS) : match;
}

ClgMatch clg_identity_match(const ClgIdentity *a, const ClgIdentity *b, gboolean one_driver)
{
    if (g_strcmp0(a->machine, b->machine) != 0 || g_strcmp0(a->type, b->type) != 0)
        return CLG_MATCH_NONE;
    if (!clg_identity_is_processor(a))
        return match_card(a, b, one_driver);
    /* CPU drivers are installed side by side, and one is no upgrade of another. Their vendor ids are
     * arbitrary. */
    if (!same_processor(a, b) || !clg_identity_same_family(a, b))
        return CLG_MATCH_NONE;
    return match_by_name(a, b, one_driver);
}

gboolean clg_identity_same_hardware(const ClgIdentity *a, const ClgIdentity *b)
{
    return (g_strcmp0(a->machine, b->machine) == 0 && same_processor(a, b)) ||
           clg_identity_match(a, b, clg_identity_same_driver(a, b)) != CLG_MATCH_NONE;
}

char *clg_identity_sign(const ClgIdentity *identity)
{
    g_autofree char *text =
        g_strdup_printf("%s\n%s\n%s\n%s\n%u\n%u\n%s\n%s", text_of(identity->machine), text_of(identity->uuid),
                        text_of(identity->pci), text_of(identity->type), identity->vendor_id,
                        identity->ordinal, identity->device, text_of(identity->platform));
    char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    hash[32] = '\0';
    return hash;
}

static char *release_of(const char *version)
{
    static const char *const previews[] = {"~", "-rc", "-RC", "-pre", "-dev", "-alpha", "-beta"};
    gsize length = strlen(version);

    for (gsize i = 0; i < G_N_ELEMENTS(previews); i++) {
        const char *preview = g_strstr_len(version, length, previews[i]);
        if (preview)
            length = preview - version;
    }
    return g_strndup(version, length);
}

int clg_version_compare(const char *a, const char *b)
{
    g_autofree char *left = release_of(a);
    g_autofree char *right = release_of(b);
    int order = strverscmp(left, right);

    if (order == 0)
        order = g_str_equal(left, a) - g_str_equal(right, b);
    return order ? order : strverscmp(a, b);
}
