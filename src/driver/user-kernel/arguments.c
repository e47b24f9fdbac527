#include "driver/user-kernel/arguments.h"

#include "model/record.h"

static const guint64 COUNT_LIMIT = G_GUINT64_CONSTANT(1) << 40;

static gboolean parse_count(const char *text, guint64 *count)
{
    return g_ascii_string_to_unsigned(text, 10, 1, COUNT_LIMIT, count, NULL);
}

/* Each parser gives NULL, or a sentence on what is wrong. */

static const char *parse_type(const char *name, ClgArgument *argument)
{
    if (clg_number_type_parse(name, &argument->type))
        return NULL;
    return _("The types are char, uchar, short, ushort, int, uint, long, ulong, half, float and double, and "
             "their vectors, such as float4.");
}

static const char *parse_scalar(const char *type, const char *text, ClgArgument *argument)
{
    g_auto(GStrv) values = g_strsplit(text, ",", -1);
    guint count = g_strv_length(values);
    const char *problem = parse_type(type, argument);

    if (problem)
        return problem;
    if (count != 1 && count != argument->type.lanes)
        return _("Give one number, or one for each component of a vector. A fraction is written as 0.5.");
    for (guint i = 0; i < argument->type.lanes; i++)
        if (!clg_number_parse(&argument->type, values[i % count], argument->value + i * argument->type.width))
            return _("The value is not a number that this type can hold.");
    argument->bytes = clg_number_type_size(&argument->type);
    return NULL;
}

static const char *parse_buffer(GStrv fields, ClgArgument *argument)
{
    static const char *const fills[] = {"zero", "count", "random"};
    const char *problem = parse_type(fields[1], argument);
    guint64 length;

    if (problem)
        return problem;
    if (!parse_count(fields[2], &length))
        return _("A buffer’s length is a whole number of elements, from 1.");
    argument->kind = CLG_ARGUMENT_BUFFER;
    argument->bytes = length * clg_number_type_size(&argument->type);
    for (gsize i = 0; i < G_N_ELEMENTS(fills); i++)
        if (g_str_equal(fields[3] ? fields[3] : fills[0], fills[i]))
            argument->fill = fills[i];
    return argument->fill ? NULL : _("A buffer is filled with zero, count or random.");
}

static const char *parse_argument(const char *text, ClgArgument *argument)
{
    g_auto(GStrv) fields = g_strsplit(text, ":", 4);
    guint count = g_strv_length(fields);
    gboolean is_buffer = g_str_equal(fields[0], "buffer");

    if (is_buffer && count >= 3)
        return parse_buffer(fields, argument);
    if (is_buffer || count != 2)
        return _("An argument looks like uint:16, buffer:float:1024:zero or local:4096.");
    if (!g_str_equal(fields[0], "local"))
        return parse_scalar(fields[0], fields[1], argument);
    argument->kind = CLG_ARGUMENT_LOCAL;
    return parse_count(fields[1], &argument->bytes) ? NULL : _("Local memory is a number of bytes, from 1.");
}

GArray *clg_arguments_parse(const char *text, GError **error)
{
    g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(ClgArgument));
    g_auto(GStrv) words = g_strsplit_set(text ? text : "", " \t\r\n", -1);

    for (GStrv word = words; *word; word++) {
        ClgArgument argument = {CLG_ARGUMENT_SCALAR};
        if (!**word)
            continue;
        const char *problem = parse_argument(*word, &argument);
        if (problem) {
            /* Translators: the second %s is a sentence that says why. */
            g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("The argument “%s” is not valid. %s"), *word,
                        problem);
            return NULL;
        }
        g_array_append_val(arguments, argument);
    }
    return g_steal_pointer(&arguments);
}

GVariant *clg_argument_to_record(const ClgArgument *argument)
{
    GVariant *bytes = g_variant_new_uint64(argument->bytes);

    if (argument->kind == CLG_ARGUMENT_LOCAL)
        return clg_record_new("local", "bytes", bytes, NULL);
    if (argument->kind == CLG_ARGUMENT_SCALAR)
        return clg_record_new(
            "scalar", "bytes", bytes, "value",
            g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, argument->value, argument->bytes, 1), NULL);
    return clg_record_new("buffer", "bytes", bytes, "fill", clg_record_text(argument->fill), "width",
                          g_variant_new_uint64(argument->type.width), "real",
                          g_variant_new_uint64(argument->type.real), NULL);
}

gboolean clg_range_parse(const char *text, ClgRange *range, GError **error)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text ? text : ""));
    g_auto(GStrv) sizes = g_strsplit_set(trimmed, ",x", 4);
    guint64 count = 1;

    *range = (ClgRange){g_strv_length(sizes)};
    for (guint i = 0; i < range->dimensions; i++) {
        if (i < 3 && parse_count(g_strstrip(sizes[i]), &range->sizes[i]) &&
            g_uint64_checked_mul(&count, count, range->sizes[i]) && count <= MIN(COUNT_LIMIT, G_MAXSIZE))
            continue;
        g_set_error(
            error, CLG_ERROR, CLG_ERROR_USAGE,
            _("“%s” is not a size. Give one to three whole numbers from 1, such as 1024 or 64,64, that "
              "make at most 2^40 work-items."),
            text);
        return FALSE;
    }
    return TRUE;
}

guint64 clg_range_count(const ClgRange *range)
{
    guint64 count = 1;

    for (guint i = 0; i < range->dimensions; i++)
        count *= range->sizes[i];
    return count;
}

char *clg_range_format(const ClgRange *range)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < range->dimensions; i++)
        g_string_append_printf(text, "%s%" G_GUINT64_FORMAT, i ? "," : "", range->sizes[i]);
    return g_string_free(text, FALSE);
}
