/* Decides whether a property may be asked. */
#include "model/property/property.h"

#include "model/inventory.h"

typedef struct {
    const ClgValues *known;
    const char *version; /* the names of the properties that hold them */
    const char *extensions;
    const char *revisions;
} Subject;

static gboolean has_version(const Subject *subject, const char *least)
{
    return clg_opencl_is_at_least(clg_values_get_string(subject->known, subject->version), least);
}

static gboolean has_revision(const Subject *subject, const char *extension, const char *least)
{
    g_autoptr(GHashTable) versions = clg_list_versions(clg_values_get(subject->known, subject->revisions));
    const char *version = g_hash_table_lookup(versions, extension);
    return version && strverscmp(version, least) >= 0;
}

static gboolean holds(const Subject *subject, const char *condition)
{
    g_auto(GStrv) parts = g_strsplit_set(condition, ">:", 2);

    if (g_ascii_isdigit(*condition))
        return has_version(subject, condition);
    if (*condition == '<')
        return !has_version(subject, condition + 1);
    if (g_str_equal(condition, "gpu"))
        return clg_values_contains(subject->known, "CL_DEVICE_TYPE", "CL_DEVICE_TYPE_GPU");
    if (g_str_has_prefix(condition, "CL_"))
        return parts[1] ? clg_values_contains(subject->known, parts[0], parts[1])
                        : clg_values_get_boolean(subject->known, condition);
    return parts[1] ? has_revision(subject, parts[0], parts[1] + strlen("="))
                    : clg_values_contains(subject->known, subject->extensions, condition);
}

static gboolean all_hold(const Subject *subject, const char *alternative)
{
    g_auto(GStrv) conditions = g_strsplit(alternative, "&", -1);
    for (char **condition = conditions; *condition; condition++)
        if (!holds(subject, *condition))
            return FALSE;
    return TRUE;
}

gboolean clg_property_applies(const ClgProperty *property, const ClgValues *known)
{
    Subject platform = {known, "CL_PLATFORM_VERSION", "CL_PLATFORM_EXTENSIONS",
                        "CL_PLATFORM_EXTENSIONS_WITH_VERSION"};
    Subject device = {known, "CL_DEVICE_VERSION", "CL_DEVICE_EXTENSIONS",
                      "CL_DEVICE_EXTENSIONS_WITH_VERSION"};
    g_auto(GStrv) alternatives = g_strsplit(property->gate, "|", -1);

    for (char **alternative = alternatives; *alternative; alternative++)
        if (all_hold(clg_property_is_of_platform(property) ? &platform : &device, *alternative))
            return TRUE;
    return !*property->gate;
}
