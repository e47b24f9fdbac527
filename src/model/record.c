#include "model/record.h"

const ClgName clg_stages[CLG_N_STAGES] = {
    [CLG_STAGE_LOAD] = {"load", N_("load")},          [CLG_STAGE_QUERY] = {"query", N_("query")},
    [CLG_STAGE_CONTEXT] = {"context", N_("context")}, [CLG_STAGE_BUILD] = {"build", N_("build")},
    [CLG_STAGE_LAUNCH] = {"launch", N_("launch")},    [CLG_STAGE_CHECK] = {"check", N_("check")},
    [CLG_STAGE_EXIT] = {"exit", N_("exit")},
};

GVariant *clg_record_new(const char *kind, ...)
{
    GVariantBuilder builder;
    va_list arguments;

    g_variant_builder_init(&builder, G_VARIANT_TYPE_VARDICT);
    g_variant_builder_add(&builder, "{sv}", "kind", g_variant_new_string(kind));
    va_start(arguments, kind);
    for (const char *key; (key = va_arg(arguments, const char *));) {
        GVariant *value = va_arg(arguments, GVariant *);
        if (value)
            g_variant_builder_add(&builder, "{sv}", key, value);
    }
    va_end(arguments);
    return g_variant_builder_end(&builder);
}

GVariant *clg_record_text(const char *text)
{
    return text ? g_variant_new_take_string(g_utf8_make_valid(text, -1)) : NULL;
}

gboolean clg_record_is(GVariant *record, const char *kind)
{
    return g_strcmp0(clg_record_get_string(record, "kind"), kind) == 0;
}

const char *clg_record_get_string(GVariant *record, const char *key)
{
    const char *text = NULL;
    g_variant_lookup(record, key, "&s", &text);
    return text;
}

guint64 clg_record_get_number(GVariant *record, const char *key)
{
    guint64 number = 0;
    g_variant_lookup(record, key, "t", &number);
    return number;
}

double clg_record_get_double(GVariant *record, const char *key)
{
    double number = 0;
    g_variant_lookup(record, key, "d", &number);
    return number;
}

GBytes *clg_record_encode(GVariant *record)
{
    g_autoptr(GVariant) owned = g_variant_ref_sink(record);
    guint32 length = g_variant_get_size(owned);
    GByteArray *bytes = g_byte_array_new();

    g_byte_array_append(bytes, (const guint8 *)&length, sizeof length);
    g_byte_array_append(bytes, g_variant_get_data(owned), length);
    return g_byte_array_free_to_bytes(bytes);
}

GVariant *clg_record_take(GByteArray *buffer, GError **error)
{
    guint32 length;

    if (buffer->len < sizeof length)
        return NULL;
    memcpy(&length, buffer->data, sizeof length);
    if (length > CLG_RECORD_LIMIT) {
        g_set_error_literal(error, CLG_ERROR, CLG_ERROR_FAILED,
                            _("The driver wrote over the channel that carries the results."));
        return NULL;
    }
    if (buffer->len - sizeof length < length)
        return NULL;

    g_autoptr(GBytes) bytes = g_bytes_new(buffer->data + sizeof length, length);
    g_byte_array_remove_range(buffer, 0, sizeof length + length);
    return g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARDICT, bytes, FALSE));
}
