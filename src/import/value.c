#include "import/value.h"

#include <errno.h>

enum {
    MOST_CONSTANTS = 256
};

/* Where clinfo's words for a constant are not our label for it. */
static const struct {
    const char *phrase;
    const char *name;
} spellings[] = {
#include "import/spellings.def"
};

/* Compares letters and digits alone, in any case. */
static gboolean reads_alike(const char *a, const char *b)
{
    for (;; a++, b++) {
        while (*a && !g_ascii_isalnum(*a))
            a++;
        while (*b && !g_ascii_isalnum(*b))
            b++;
        if (!*a || g_ascii_tolower(*a) != g_ascii_tolower(*b))
            return !*a && !*b;
    }
}

const char *clg_value_find_constant(const ClgProperty *property, const char *phrase)
{
    for (const ClgConstant *constant = property->constants; constant && constant->name; constant++) {
        /* Two lists share the labels of the partitions, and differ in this suffix. */
        if (g_str_has_suffix(property->name, "_EXT") != g_str_has_suffix(constant->name, "_EXT") &&
            !strstr(constant->name, "BY_NAMES"))
            continue;
        if (reads_alike(phrase, constant->name) || reads_alike(phrase, constant->label))
            return constant->name;
        for (gsize i = 0; i < G_N_ELEMENTS(spellings); i++)
            if (reads_alike(phrase, spellings[i].phrase) && g_str_equal(spellings[i].name, constant->name))
                return constant->name;
    }
    return NULL;
}

char *clg_value_parse_error(const char *text)
{
    const char *end = strchr(text, '>');
    return *text == '<' && end && memchr(text, ':', end - text) ? g_strndup(text + 1, end - text - 1) : NULL;
}

gboolean clg_value_parse_number(const char *text, guint64 *number)
{
    gsize digits = strspn(text, "0123456789abcdefABCDEF");
    gboolean hexadecimal = g_str_has_prefix(text, "0x") || (digits > 0 && g_str_equal(text + digits, "h"));
    char *end;

    if (!hexadecimal && !g_ascii_isdigit(*text))
        return FALSE;
    errno = 0;
    *number = g_ascii_strtoull(text, &end, hexadecimal ? 16 : 10);
    /* "7.9GiB" and "4,096" would read as other numbers. */
    return errno == 0 && !((*end == '.' || *end == ',') && g_ascii_isdigit(end[1]));
}

GArray *clg_value_parse_numbers(const char *text)
{
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(guint64));

    for (char *at = (char *)text; *at;) {
        if (g_ascii_isdigit(*at)) {
            guint64 number = g_ascii_strtoull(at, &at, 10);
            g_array_append_val(numbers, number);
        } else {
            at += *at == '(' ? strcspn(at, ")") : 1;
        }
    }
    return numbers;
}

gboolean clg_value_parse_pci(const char *text, guint address[4])
{
    gboolean decimal = strstr(text, "B#") != NULL; /* "PCI[ B#3, D#0, F#0 ]", else "PCI-E, 0000:03:00.0" */
    const char *start = strchr(text, decimal ? '#' : ',');
    g_auto(GStrv) parts = start ? g_strsplit_set(start + 1, decimal ? "#" : ":.", 5) : NULL;
    guint count = parts ? g_strv_length(parts) : 0;

    if (count != 3 && count != 4)
        return FALSE;
    address[0] = 0;
    for (guint i = 0; i < count; i++)
        address[4 - count + i] = g_ascii_strtoll(parts[i], NULL, decimal ? 10 : 16);
    address[1] &= 0xff; /* AMD's is a signed char */
    return TRUE;
}

static GVariant *parse_boolean(const char *text)
{
    static const char *const words[] = {"no", "yes", "CL_FALSE", "CL_TRUE", "0", "1", "big", "little"};
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        if (reads_alike(text, words[i]))
            return g_variant_new_boolean(i % 2);
    return NULL;
}

static GVariant *parse_numbers(const char *text)
{
    g_autoptr(GArray) numbers = clg_value_parse_numbers(text);
    if (*text && (!g_ascii_isdigit(*text) || strstr(text, "0x")))
        return NULL;
    return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT64, numbers->data, numbers->len, sizeof(guint64));
}

/* clinfo gives the bits that it has no name for as one number. */
static void add_bits(GVariantBuilder *names, const ClgProperty *property, guint64 bits)
{
    g_autoptr(GVariant) list = g_variant_ref_sink(clg_bits_to_variant(property->constants, bits));
    g_autofree const char **items = clg_list_items(list);

    for (const char **item = items; *item; item++)
        g_variant_builder_add(names, "s", *item);
}

static GVariant *parse_constants(const ClgProperty *property, const char *text)
{
    g_autoptr(GVariant) phrases = g_variant_ref_sink(clg_split_to_variant(text, ",|"));
    g_autofree const char **items = clg_list_items(phrases);
    GVariantBuilder names;
    guint64 bits;

    if (g_variant_n_children(phrases) > MOST_CONSTANTS)
        return NULL;
    g_variant_builder_init(&names, G_VARIANT_TYPE_STRING_ARRAY);
    for (const char **item = items; *item; item++) {
        const char *known = clg_value_find_constant(property, *item);
        const char *name = known ? known : *item;

        /* "(core)" and "(cl_khr_fp64)" say where a feature comes from. */
        if (!*name || *name == '(' || reads_alike(name, "None") || reads_alike(name, "CL_NONE"))
            continue;
        if (property->type == CLG_VALUE_BITS && clg_value_parse_number(name, &bits))
            add_bits(&names, property, bits);
        else
            g_variant_builder_add(&names, "s", name);
    }
    return g_variant_builder_end(&names);
}

/* "cl_khr_icd:0x400000 …" or "OpenCL C  0x400000 (1.0.0) …" */
static GVariant *parse_named_versions(const char *text)
{
    g_autoptr(GString) name = g_string_new(NULL);
    g_autofree char *words = g_strdup(text);
    GVariantBuilder items;
    char *rest;

    g_variant_builder_init(&items, G_VARIANT_TYPE_STRING_ARRAY);
    for (char *word = strtok_r(words, " \t:", &rest); word; word = strtok_r(NULL, " \t:", &rest)) {
        if (name->len && (g_str_has_prefix(word, "0x") || g_str_equal(word, "0"))) {
            g_autofree char *version = clg_version_to_string(g_ascii_strtoull(word, NULL, 16));
            g_variant_builder_add(&items, "s", g_string_append(name, version)->str);
            g_string_truncate(name, 0);
        } else if (*word != '(') {
            g_string_append_c(g_string_append(name, word), ' ');
        }
    }
    return g_variant_builder_end(&items);
}

static GVariant *parse_identifier(const char *text)
{
    g_autoptr(GString) digits = g_string_new(NULL);

    for (; g_ascii_isxdigit(*text) || *text == '-'; text++)
        if (*text != '-')
            g_string_append_c(digits, g_ascii_tolower(*text));
    return *text || !digits->len ? NULL : clg_identifier_to_variant(digits->str);
}

static GVariant *parse(const ClgProperty *property, const char *text)
{
    const char *constant;
    guint64 number;
    guint pci[4];

    switch (property->type) {
    case CLG_VALUE_UINT:
    case CLG_VALUE_SIZE:
    case CLG_VALUE_ULONG:
        return clg_value_parse_number(text, &number) ? g_variant_new_uint64(number) : NULL;
    case CLG_VALUE_SIZES:
    case CLG_VALUE_UINTS:
        return parse_numbers(text);
    case CLG_VALUE_BOOLEAN:
        return parse_boolean(text);
    case CLG_VALUE_TEXT:
        return g_variant_new_string(text);
    case CLG_VALUE_WORDS:
    case CLG_VALUE_STRINGS:
        return clg_split_to_variant(text, " \t,");
    case CLG_VALUE_LIST:
        return clg_split_to_variant(text, ";");
    case CLG_VALUE_BITS:
    case CLG_VALUE_ENUMS:
    case CLG_VALUE_PROPERTIES:
    case CLG_VALUE_LONG_ENUMS:
        return parse_constants(property, text);
    case CLG_VALUE_ENUM:
        constant = clg_value_find_constant(property, text);
        return constant ? g_variant_new_string(constant) : NULL;
    case CLG_VALUE_VERSION:
        return clg_value_parse_number(text, &number)
                   ? g_variant_new_take_string(clg_version_to_string(number))
                   : NULL;
    case CLG_VALUE_NAMED_VERSIONS:
        return parse_named_versions(text);
    case CLG_VALUE_IDENTIFIER:
        return parse_identifier(text);
    case CLG_VALUE_PCI:
    case CLG_VALUE_TOPOLOGY:
        return clg_value_parse_pci(text, pci)
                   ? g_variant_new_take_string(clg_pci_to_string(pci[0], pci[1], pci[2], pci[3]))
                   : NULL;
    default:
        return NULL;
    }
}

GVariant *clg_value_parse(const ClgProperty *property, const char *text)
{
    GVariant *value = parse(property, g_str_equal(text, "(n/a)") ? "" : text);
    return value ? g_variant_ref_sink(value) : NULL;
}
