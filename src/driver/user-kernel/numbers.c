#include "driver/user-kernel/numbers.h"

#include <float.h>
#include <math.h>

enum {
    ROW_COLUMNS = 70
};

static const struct {
    const char *name;
    ClgNumberType type;
} scalars[] = {
    {"char", {1, 1, FALSE, TRUE}},    {"uchar", {1, 1, FALSE, FALSE}}, {"short", {2, 1, FALSE, TRUE}},
    {"ushort", {2, 1, FALSE, FALSE}}, {"int", {4, 1, FALSE, TRUE}},    {"uint", {4, 1, FALSE, FALSE}},
    {"long", {8, 1, FALSE, TRUE}},    {"ulong", {8, 1, FALSE, FALSE}}, {"half", {2, 1, TRUE, TRUE}},
    {"float", {4, 1, TRUE, TRUE}},    {"double", {8, 1, TRUE, TRUE}},
};

gboolean clg_number_type_parse(const char *name, ClgNumberType *type)
{
    static const char *const suffixes[] = {"", "2", "3", "4", "8", "16", NULL};

    for (gsize i = 0; i < G_N_ELEMENTS(scalars); i++) {
        if (!g_str_has_prefix(name, scalars[i].name))
            continue;
        const char *suffix = name + strlen(scalars[i].name);
        *type = scalars[i].type;
        type->lanes = MAX(1, g_ascii_strtoull(suffix, NULL, 10));
        return g_strv_contains(suffixes, suffix);
    }
    return FALSE;
}

guint clg_number_type_size(const ClgNumberType *type)
{
    return type->width * (type->lanes == 3 ? 4 : type->lanes);
}

static guint8 *low_bytes(guint64 *whole, guint width)
{
    return (guint8 *)whole + (G_BYTE_ORDER == G_BIG_ENDIAN ? sizeof *whole - width : 0);
}

static gboolean parse_whole(const ClgNumberType *type, const char *text, guint8 *target)
{
    guint64 largest = G_MAXUINT64 >> (64 - 8 * type->width);
    guint64 whole;
    gboolean parsed;

    if (g_str_has_prefix(text, "0x"))
        parsed = g_ascii_string_to_unsigned(text + 2, 16, 0, largest, &whole, NULL);
    else if (type->is_signed)
        parsed = g_ascii_string_to_signed(text, 10, -(gint64)(largest / 2) - 1, (gint64)(largest / 2),
                                          (gint64 *)&whole, NULL);
    else
        parsed = g_ascii_string_to_unsigned(text, 10, 0, largest, &whole, NULL);
    if (parsed)
        memcpy(target, low_bytes(&whole, type->width), type->width);
    return parsed;
}

static double from_half(guint16 bits)
{
    int exponent = bits >> 10 & 0x1f;
    int fraction = bits & 0x3ff;
    double size = exponent == 0 ? ldexp(fraction, -24) : ldexp(1024 + fraction, exponent - 25);

    if (exponent == 0x1f)
        size = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -size : size;
}

/* `number` is finite and within a half's range. A fraction that rounds up carries into the exponent. */
static guint16 to_half(double number)
{
    int exponent = number == 0 ? -14 : MAX(ilogb(number), -14);
    long rounded = lrint(ldexp(fabs(number), 10 - exponent));

    return (signbit(number) ? 0x8000 : 0) | (((exponent + 14) << 10) + rounded);
}

static gboolean parse_real(const ClgNumberType *type, const char *text, guint8 *target)
{
    char *end;
    double number = g_ascii_strtod(text, &end);

    if (end == text || (*end && !g_str_equal(end, "f")))
        return FALSE;
    if (type->width == 8)
        memcpy(target, &number, 8);
    else if (type->width == 4 && !(isfinite(number) && fabs(number) > FLT_MAX))
        memcpy(target, &(float){(float)number}, 4);
    else if (type->width == 2 && fabs(number) <= 65504)
        memcpy(target, &(guint16){to_half(number)}, 2);
    else
        return FALSE;
    return TRUE;
}

gboolean clg_number_parse(const ClgNumberType *type, const char *text, guint8 *target)
{
    return type->real ? parse_real(type, text, target) : parse_whole(type, text, target);
}

static char *format_real(const ClgNumberType *type, const guint8 *data)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    union {
        guint16 half;
        float single;
        double wide;
    } number;

    memcpy(&number, data, type->width);
    if (type->width == 2)
        return g_strdup(g_ascii_formatd(text, sizeof text, "%.5g", from_half(number.half)));
    if (type->width == 4)
        return g_strdup(g_ascii_formatd(text, sizeof text, "%.9g", number.single));
    return g_strdup(g_ascii_dtostr(text, sizeof text, number.wide));
}

static char *format_whole(const ClgNumberType *type, const guint8 *data)
{
    guint unused_bits = 64 - 8 * type->width;
    guint64 whole = 0;

    memcpy(low_bytes(&whole, type->width), data, type->width);
    if (type->is_signed)
        return g_strdup_printf("%" G_GINT64_FORMAT, (gint64)(whole << unused_bits) >> unused_bits);
    return g_strdup_printf("%" G_GUINT64_FORMAT, whole);
}

GStrv clg_numbers_format(const ClgNumberType *type, const guint8 *data, gsize bytes)
{
    gsize count = bytes / type->width;
    GStrv numbers = g_new0(char *, count + 1);

    for (gsize i = 0; i < count; i++)
        numbers[i] = (type->real ? format_real : format_whole)(type, data + i * type->width);
    return numbers;
}

char *clg_numbers_tabulate(GStrv numbers)
{
    GString *text = g_string_new(NULL);
    int width = 1;
    guint in_row = 16;

    for (GStrv number = numbers; *number; number++)
        width = MAX(width, (int)strlen(*number));
    while (in_row * (width + 1) > ROW_COLUMNS)
        in_row /= 2;
    for (guint i = 0; numbers[i]; i++) {
        if (i % in_row == 0)
            g_string_append_printf(text, "%s[%5u]", i ? "\n" : "", i);
        g_string_append_printf(text, " %*s", width, numbers[i]);
    }
    return g_string_free(text, FALSE);
}
