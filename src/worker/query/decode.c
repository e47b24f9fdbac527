#include "worker/query/decode.h"

#include <CL/cl.h>

enum {
    NAME_SIZE = 64,
    UUID_SIZE = 16,
    DOT_PRODUCT_KINDS = 6,
    TOPOLOGY_PCIE = 1
};

/* The structures of extensions, which older headers lack. */
typedef struct {
    cl_uint type;
    cl_uchar unused[17], bus, device, function;
} AmdTopology;

typedef struct {
    cl_ulong properties, capabilities;
    cl_uint count;
    char name[NAME_SIZE];
} QueueFamily;

gsize clg_answer_size(ClgValueType type)
{
    switch (type) {
    case CLG_VALUE_UINT:
    case CLG_VALUE_SIZE:
    case CLG_VALUE_ULONG:
    case CLG_VALUE_BOOLEAN:
    case CLG_VALUE_BITS:
    case CLG_VALUE_ENUM:
    case CLG_VALUE_VERSION:
        return sizeof(cl_ulong); /* some drivers answer in the wrong width */
    case CLG_VALUE_IDENTIFIER:
        return UUID_SIZE;
    case CLG_VALUE_PCI:
        return 4 * sizeof(cl_uint);
    case CLG_VALUE_TOPOLOGY:
        return sizeof(AmdTopology);
    case CLG_VALUE_DOT_PRODUCT:
        return DOT_PRODUCT_KINDS * sizeof(cl_bool);
    default:
        return 0;
    }
}

static guint64 number_at(const void *answer, gsize width, gsize index)
{
    return width == sizeof(cl_uint) ? ((const cl_uint *)answer)[index] : ((const cl_ulong *)answer)[index];
}

static char *clean_text(const char *text, gsize limit)
{
    return g_strstrip(g_utf8_make_valid(text, strnlen(text, limit)));
}

static GVariant *decode_numbers(const void *answer, gsize size, gsize width)
{
    GVariantBuilder numbers;
    g_variant_builder_init(&numbers, G_VARIANT_TYPE("at"));
    for (gsize i = 0; i < size / width; i++)
        g_variant_builder_add(&numbers, "t", number_at(answer, width, i));
    return g_variant_builder_end(&numbers);
}

/* Each gives the text of one element of an array, or NULL to leave it out. */
typedef char *(*ItemFunc)(const ClgProperty *property, const void *item, gsize width);

static char *constant_item(const ClgProperty *property, const void *item, gsize width)
{
    guint64 value = number_at(item, width, 0);
    return value ? clg_constant_name(property->constants, value) : NULL;
}

static char *string_item(const ClgProperty *property, const void *item, gsize width)
{
    const char *text = *(const char *const *)item;
    return text ? clean_text(text, G_MAXSHORT) : NULL;
}

static char *named_version_item(const ClgProperty *property, const void *item, gsize width)
{
    const cl_name_version *entry = item;
    g_autofree char *name = clean_text(entry->name, sizeof entry->name);
    g_autofree char *version = clg_version_to_string(entry->version);
    return *name ? g_strjoin(" ", name, version, NULL) : NULL;
}

static char *queue_family_item(const ClgProperty *property, const void *item, gsize width)
{
    const QueueFamily *family = item;
    g_autofree char *name = clean_text(family->name, sizeof family->name);
    return g_strdup_printf("%s (%u)", name, family->count);
}

static GVariant *decode_list(const ClgProperty *property, const char *answer, gsize size, gsize width,
                             ItemFunc describe)
{
    GVariantBuilder items;
    g_variant_builder_init(&items, G_VARIANT_TYPE_STRING_ARRAY);
    for (gsize i = 0; i < size / width; i++) {
        char *item = describe(property, answer + i * width, width);
        if (item)
            g_variant_builder_add_value(&items, g_variant_new_take_string(item));
    }
    return g_variant_builder_end(&items);
}

static GVariant *decode_identifier(const guchar *bytes, gsize size)
{
    g_autoptr(GString) digits = g_string_new(NULL);
    for (gsize i = 0; i < size; i++)
        g_string_append_printf(digits, "%02x", bytes[i]);
    return clg_identifier_to_variant(digits->str);
}

static GVariant *decode_topology(const AmdTopology *topology)
{
    if (topology->type != TOPOLOGY_PCIE)
        return NULL;
    return g_variant_new_take_string(
        clg_pci_to_string(0, topology->bus, topology->device, topology->function));
}

static GVariant *decode_dot_product(const ClgProperty *property, const cl_bool *accelerated)
{
    guint64 bits = 0;
    for (guint i = 0; i < DOT_PRODUCT_KINDS; i++)
        bits |= accelerated[i] ? 1U << i : 0;
    return clg_bits_to_variant(property->constants, bits);
}

GVariant *clg_answer_decode(const ClgProperty *property, const void *answer, gsize size)
{
    const cl_uint *words = answer;

    switch (property->type) {
    case CLG_VALUE_UINT:
        return g_variant_new_uint64(words[0]);
    case CLG_VALUE_SIZE:
        return g_variant_new_uint64(number_at(answer, sizeof(size_t), 0));
    case CLG_VALUE_ULONG:
        return g_variant_new_uint64(number_at(answer, sizeof(cl_ulong), 0));
    case CLG_VALUE_SIZES:
        return decode_numbers(answer, size, sizeof(size_t));
    case CLG_VALUE_UINTS:
        return decode_numbers(answer, size, sizeof(cl_uint));
    case CLG_VALUE_BOOLEAN:
        return g_variant_new_boolean(words[0] != 0);
    case CLG_VALUE_TEXT:
        return g_variant_new_take_string(clean_text(answer, G_MAXINT));
    case CLG_VALUE_WORDS:
        return clg_split_to_variant(answer, " \t\n");
    case CLG_VALUE_LIST:
        return clg_split_to_variant(answer, ";");
    case CLG_VALUE_STRINGS:
        return decode_list(property, answer, size, sizeof(char *), string_item);
    case CLG_VALUE_BITS:
        return clg_bits_to_variant(property->constants, number_at(answer, sizeof(cl_bitfield), 0));
    case CLG_VALUE_ENUM:
        return g_variant_new_take_string(clg_constant_name(property->constants, words[0]));
    case CLG_VALUE_ENUMS:
        return decode_list(property, answer, size, sizeof(cl_uint), constant_item);
    case CLG_VALUE_PROPERTIES:
        return decode_list(property, answer, size, sizeof(intptr_t), constant_item);
    case CLG_VALUE_LONG_ENUMS:
        return decode_list(property, answer, size, sizeof(cl_ulong), constant_item);
    case CLG_VALUE_VERSION:
        return g_variant_new_take_string(clg_version_to_string(words[0]));
    case CLG_VALUE_NAMED_VERSIONS:
        return decode_list(property, answer, size, sizeof(cl_name_version), named_version_item);
    case CLG_VALUE_IDENTIFIER:
        return decode_identifier(answer,
                                 g_str_has_suffix(property->name, "LUID_KHR") ? UUID_SIZE / 2 : UUID_SIZE);
    case CLG_VALUE_PCI:
        return g_variant_new_take_string(clg_pci_to_string(words[0], words[1], words[2], words[3]));
    case CLG_VALUE_TOPOLOGY:
        return decode_topology(answer);
    case CLG_VALUE_DOT_PRODUCT:
        return decode_dot_product(property, answer);
    case CLG_VALUE_QUEUE_FAMILIES:
        return decode_list(property, answer, size, sizeof(QueueFamily), queue_family_item);
    default:
        g_return_val_if_reached(NULL);
    }
}
