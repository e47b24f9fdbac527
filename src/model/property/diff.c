#include "model/property/diff.h"

#include "model/property/rows.h"
#include "model/property/search.h"

static void difference_free(gpointer data)
{
    ClgDifference *difference = data;
    g_variant_unref(difference->before);
    g_variant_unref(difference->after);
    g_free(difference->before_text);
    g_free(difference->after_text);
    g_strfreev(difference->lost);
    g_strfreev(difference->gained);
    g_free(difference);
}

static void add_all(GHashTable *set, const ClgValues *values, const char *name)
{
    g_autofree const char **items = clg_list_items(clg_values_get(values, name));
    for (const char **item = items; item && *item; item++)
        g_hash_table_add(set, (gpointer)*item);
}

/* The items of the list on `side` that `other` is known to lack. A list of revisions speaks only of names
 * that both have, since the plain list beside it already tells what came and went. */
static GStrv only_on(const ClgValues *side, const ClgValues *other, const char *name)
{
    g_autofree const char **items = clg_list_items(clg_values_get(side, name));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) versions = clg_list_versions(clg_values_get(other, name));
    g_autoptr(GStrvBuilder) only = g_strv_builder_new();

    add_all(seen, other, name);
    add_all(seen, other, "CLG_UNRECORDED_FLAGS");
    for (const char **item = items; *item; item++) {
        g_autofree char *first_word = g_strndup(*item, strcspn(*item, " "));
        if (g_str_has_suffix(name, "_WITH_VERSION") && !g_hash_table_contains(versions, first_word))
            continue;
        if (g_hash_table_add(seen, (gpointer)*item))
            g_strv_builder_add(only, *item);
    }
    return g_strv_builder_end(only);
}

static char *format_items(const char *name, GStrv items)
{
    g_autoptr(GVariant) list = g_variant_ref_sink(g_variant_new_strv((const char *const *)items, -1));
    return *items ? clg_property_format(name, list) : g_strdup("");
}

/* Rounding must not make two sizes that differ look alike. */
static char *format_apart(const char *name, GVariant *value, GVariant *other)
{
    g_autofree char *text = clg_property_format(name, value);
    g_autofree char *other_text = clg_property_format(name, other);
    g_autofree char *exact = clg_property_format_exact(name, value);
    return g_str_equal(text, other_text) ? g_strdup_printf("%s (%s)", text, exact) : g_steal_pointer(&text);
}

static void compare(GPtrArray *differences, const ClgProperty *property, const ClgValues *before,
                    const ClgValues *after)
{
    const char *name = property->name;
    GVariant *old = clg_values_get(before, name), *new = clg_values_get(after, name);

    if (!old || !new || property->flags & CLG_PROPERTY_VOLATILE || g_variant_equal(old, new))
        return;
    ClgDifference *difference = g_new(ClgDifference, 1);
    *difference = (ClgDifference){property, _(property->label), _(property->meaning), g_variant_ref(old),
                                  g_variant_ref(new)};
    if (g_variant_is_of_type(old, G_VARIANT_TYPE_STRING_ARRAY) &&
        g_variant_is_of_type(new, G_VARIANT_TYPE_STRING_ARRAY)) {
        difference->lost = only_on(before, after, name);
        difference->gained = only_on(after, before, name);
        difference->before_text = format_items(name, difference->lost);
        difference->after_text = format_items(name, difference->gained);
    } else {
        difference->before_text = format_apart(name, old, new);
        difference->after_text = format_apart(name, new, old);
    }
    if (difference->lost && !*difference->lost && !*difference->gained)
        difference_free(difference);
    else
        g_ptr_array_add(differences, difference);
}

GPtrArray *clg_diff_devices(const ClgDevice *before, const ClgDevice *after)
{
    GPtrArray *differences = g_ptr_array_new_with_free_func(difference_free);

    for (ClgGroup group = 0; group < CLG_N_GROUPS; group++) {
        for (const ClgProperty *property = clg_properties; property < clg_properties + clg_n_properties;
             property++) {
            if (property->group != group)
                continue;
            if (clg_property_is_of_platform(property))
                compare(differences, property, before->platform->properties, after->platform->properties);
            else
                compare(differences, property, before->properties, after->properties);
        }
    }
    return differences;
}

gboolean clg_difference_matches(const ClgDifference *difference, const char *search)
{
    return clg_search_matches(search,
                              (const char *[]){difference->label, difference->property->name,
                                               difference->before_text, difference->after_text, NULL});
}

static guint likeness(const ClgDevice *a, const ClgDevice *b)
{
    /* Each outweighs all that follow it. */
    static const char *const traits[] = {"CL_DEVICE_NAME", "CL_DEVICE_TYPE", "CL_DEVICE_VENDOR_ID",
                                         "CL_DEVICE_UUID_KHR", "CL_DEVICE_MAX_COMPUTE_UNITS"};
    guint score = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(traits); i++) {
        GVariant *first = clg_values_get(a->properties, traits[i]),
                 *second = clg_values_get(b->properties, traits[i]);
        score = 2 * score + (first && second && g_variant_equal(first, second));
    }
    score = 2 * score + g_str_equal(clg_platform_get_name(a->platform), clg_platform_get_name(b->platform));
    return 2 * score + (a->position == b->position);
}

ClgDevice *clg_diff_find_counterpart(const ClgDevice *device, GPtrArray *candidates)
{
    ClgDevice *best = NULL;
    for (guint i = 0; i < candidates->len; i++)
        if (!best || likeness(device, candidates->pdata[i]) > likeness(device, best))
            best = candidates->pdata[i];
    return best;
}
