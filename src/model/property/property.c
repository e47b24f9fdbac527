#include "model/property/property.h"

#include "model/privacy.h"

static gpointer index_properties(gpointer unused)
{
    GHashTable *index = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < clg_n_properties; i++)
        g_hash_table_insert(index, (gpointer)clg_properties[i].name, (gpointer)&clg_properties[i]);
    return index;
}

const ClgProperty *clg_property_find(const char *name)
{
    static GOnce once = G_ONCE_INIT;
    return g_hash_table_lookup(g_once(&once, index_properties, NULL), name);
}

gboolean clg_property_is_of_platform(const ClgProperty *property)
{
    return g_str_has_prefix(property->name, "CL_PLATFORM_");
}

char *clg_constant_name(const ClgConstant *constants, guint64 value)
{
    for (const ClgConstant *constant = constants; constant->name; constant++)
        if (constant->value == value)
            return g_strdup(constant->name);
    return g_strdup_printf("0x%" G_GINT64_MODIFIER "x", value);
}

GVariant *clg_bits_to_variant(const ClgConstant *constants, guint64 bits)
{
    GVariantBuilder names;
    g_variant_builder_init(&names, G_VARIANT_TYPE_STRING_ARRAY);
    for (guint64 bit = 1; bit; bit <<= 1) {
        g_autofree char *name = bits & bit ? clg_constant_name(constants, bit) : NULL;
        if (name && *name)
            g_variant_builder_add(&names, "s", name);
    }
    return g_variant_builder_end(&names);
}

GVariant *clg_identifier_to_variant(const char *hexadecimal)
{
    g_autofree char *hash = clg_keyed_hash(hexadecimal);
    return g_variant_new_printf("hash:%s", hash);
}

char *clg_version_to_string(guint32 version)
{
    return g_strdup_printf("%u.%u.%u", version >> 22, (version >> 12) & 0x3ff, version & 0xfff);
}

char *clg_pci_to_string(guint domain, guint bus, guint device, guint function)
{
    return g_strdup_printf("%04x:%02x:%02x.%x", domain, bus, device, function);
}

GVariant *clg_split_to_variant(const char *text, const char *separators)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GVariantBuilder items;
    char *rest;

    g_variant_builder_init(&items, G_VARIANT_TYPE_STRING_ARRAY);
    for (char *item = strtok_r(valid, separators, &rest); item; item = strtok_r(NULL, separators, &rest))
        if (*g_strstrip(item))
            g_variant_builder_add(&items, "s", item);
    return g_variant_builder_end(&items);
}

const char **clg_list_items(GVariant *value)
{
    return value && g_variant_is_of_type(value, G_VARIANT_TYPE_STRING_ARRAY) ? g_variant_get_strv(value, NULL)
                                                                             : NULL;
}

GHashTable *clg_list_versions(GVariant *value)
{
    GHashTable *versions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autofree const char **items = clg_list_items(value);

    for (const char **item = items; item && *item; item++) {
        const char *space = strrchr(*item, ' ');
        if (space)
            g_hash_table_insert(versions, g_strndup(*item, space - *item), (gpointer)(space + 1));
    }
    return versions;
}

const char *clg_extension_get_meaning(const char *extension)
{
    int index = clg_name_find(clg_extensions, clg_n_extensions, extension);
    return index < 0 ? NULL : _(clg_extensions[index].label);
}

char *clg_device_pci_address(const ClgDevice *device)
{
    const ClgValues *values = device->properties;
    const char *address = clg_values_get_string(values, "CL_DEVICE_PCI_BUS_INFO_KHR");
    guint slot = clg_values_get_number(values, "CL_DEVICE_PCI_SLOT_ID_NV");

    if (address)
        return g_strdup(address);
    if (!clg_values_get(values, "CL_DEVICE_PCI_BUS_ID_NV"))
        return g_strdup(clg_values_get_string(values, "CL_DEVICE_TOPOLOGY_AMD"));
    return clg_pci_to_string(clg_values_get_number(values, "CL_DEVICE_PCI_DOMAIN_ID_NV"),
                             clg_values_get_number(values, "CL_DEVICE_PCI_BUS_ID_NV"), slot >> 3, slot & 7);
}
