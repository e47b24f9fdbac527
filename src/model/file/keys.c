#include "model/file/keys.h"

#include "model/privacy.h"

void clg_keys_clear(ClgKeys *keys)
{
    g_clear_pointer(&keys->file, g_key_file_unref);
    g_clear_pointer(&keys->damage, g_free);
}

gboolean clg_keys_enter(ClgKeys *keys, const char *format, ...)
{
    gsize length = g_strlcpy(keys->group, keys->prefix, sizeof keys->group);
    va_list arguments;

    va_start(arguments, format);
    g_vsnprintf(keys->group + length, sizeof keys->group - length, format, arguments);
    va_end(arguments);
    return g_key_file_has_group(keys->file, keys->group);
}

void clg_keys_refuse(ClgKeys *keys, const char *key)
{
    if (!keys->damage)
        keys->damage = g_strdup_printf(_("“%.80s” in [%s] is missing or not valid"), key, keys->group);
}

/* GKeyFile's own getters are not used for numbers: they take "nan", "-1" and "12 abc". The bounds keep every
 * ratio of two stored numbers finite. */
static gboolean parse_double(const char *text, char **end, double *number)
{
    *number = g_ascii_strtod(text, end);
    return g_ascii_isdigit(*text) && (*number == 0 || clg_is_measurable(*number));
}

/* Short where that loses nothing. */
static char *format_double(double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", number), NULL) != number)
        g_ascii_dtostr(text, sizeof text, number);
    return g_strdup(text);
}

static char *format_field(const ClgField *field, gconstpointer item)
{
    gconstpointer place = (const char *)item + field->offset;

    switch (field->type) {
    case CLG_FIELD_TEXT:
        return g_strdup(*(char *const *)place);
    case CLG_FIELD_UINT:
        return g_strdup_printf("%u", *(const guint *)place);
    case CLG_FIELD_UINT64:
        return g_strdup_printf("%" G_GUINT64_FORMAT, *(const guint64 *)place);
    case CLG_FIELD_DOUBLE:
        return format_double(*(const double *)place);
    case CLG_FIELD_BOOLEAN:
        return g_strdup(*(const gboolean *)place ? "true" : "false");
    default:
        return g_strdup(field->names[*(const int *)place].word);
    }
}

static gboolean parse_field(const ClgField *field, const char *text, gpointer item)
{
    gpointer place = (char *)item + field->offset;
    guint64 number = 0;
    char *end;

    switch (field->type) {
    case CLG_FIELD_TEXT:
        g_free(*(char **)place);
        *(char **)place = g_strdup(text);
        return TRUE;
    case CLG_FIELD_UINT:
        if (!g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT, &number, NULL))
            return FALSE;
        *(guint *)place = number;
        return TRUE;
    case CLG_FIELD_UINT64:
        return g_ascii_string_to_unsigned(text, 10, 0, G_MAXUINT64, place, NULL);
    case CLG_FIELD_DOUBLE:
        return parse_double(text, &end, place) && !*end;
    case CLG_FIELD_BOOLEAN:
        *(gboolean *)place = g_str_equal(text, "true");
        return *(gboolean *)place || g_str_equal(text, "false");
    default:
        *(int *)place = clg_name_find(field->names, field->n_names, text);
        return *(int *)place >= 0;
    }
}

void clg_keys_write_fields(ClgKeys *keys, const ClgField *fields, gconstpointer item)
{
    for (const ClgField *field = fields; field->key; field++) {
        g_autofree char *text = format_field(field, item);
        clg_keys_write_text(keys, field->key, text);
    }
}

void clg_keys_read_fields(ClgKeys *keys, const ClgField *fields, gpointer item)
{
    for (const ClgField *field = fields; field->key; field++) {
        g_autofree char *text = clg_keys_read_text(keys, field->key);
        if (text ? !parse_field(field, text, item) : field->required)
            clg_keys_refuse(keys, field->key);
    }
}

void clg_keys_write_columns(ClgKeys *keys, const ClgField *fields, GPtrArray *items)
{
    for (const ClgField *field = fields; field->key; field++) {
        g_autoptr(GPtrArray) column = g_ptr_array_new_with_free_func(g_free);
        for (guint i = 0; i < items->len; i++)
            g_ptr_array_add(column, format_field(field, items->pdata[i]));
        clg_keys_write_list(keys, field->key, (const char *const *)column->pdata, column->len);
    }
}

void clg_keys_read_columns(ClgKeys *keys, const ClgField *fields, GPtrArray *items)
{
    for (const ClgField *field = fields; field->key; field++) {
        g_auto(GStrv) column = clg_keys_read_list(keys, field->key);
        gboolean valid = column && g_strv_length(column) == items->len;

        for (guint i = 0; valid && i < items->len; i++)
            valid = *column[i] ? parse_field(field, column[i], items->pdata[i]) : !field->required;
        if (!valid)
            clg_keys_refuse(keys, field->key);
    }
}

void clg_keys_write_text(ClgKeys *keys, const char *key, const char *text)
{
    g_autofree char *redacted = clg_redact(text);

    if (!redacted)
        return;
    g_key_file_set_string(keys->file, keys->group, key, redacted);
    if (!g_str_has_suffix(redacted, " "))
        return;
    /* Mail adds and removes spaces at the end of a line, so the reader ignores them. */
    g_autofree char *line = g_key_file_get_value(keys->file, keys->group, key, NULL);
    if (g_str_has_suffix(line, " ")) {
        g_autofree char *escaped = g_strdup_printf("%.*s\\s", (int)strlen(line) - 1, line);
        g_key_file_set_value(keys->file, keys->group, key, escaped);
    }
}

/* Asking first spares GLib from formatting and translating an error for each absent key. */
gboolean clg_keys_has(ClgKeys *keys, const char *key)
{
    return g_key_file_has_key(keys->file, keys->group, key, NULL);
}

char *clg_keys_read_text(ClgKeys *keys, const char *key)
{
    g_autoptr(GError) error = NULL;
    char *text = clg_keys_has(keys, key) ? g_key_file_get_string(keys->file, keys->group, key, &error) : NULL;

    if (error)
        clg_keys_refuse(keys, key);
    return text;
}

void clg_keys_write_list(ClgKeys *keys, const char *key, const char *const *items, gsize count)
{
    g_auto(GStrv) redacted = g_new0(char *, count + 1);

    for (gsize i = 0; i < count; i++)
        redacted[i] = clg_redact(items[i] ? items[i] : "");
    g_key_file_set_string_list(keys->file, keys->group, key, (const char *const *)redacted, count);
}

/* GLib 2.74 warns when a list holds two bad escapes, so it must never see one. */
static gboolean has_valid_escapes(const char *raw)
{
    for (const char *at = raw; (at = strchr(at, '\\')); at += 2)
        if (!at[1] || !strchr("sntr\\;", at[1]))
            return FALSE;
    return TRUE;
}

GStrv clg_keys_read_list(ClgKeys *keys, const char *key)
{
    if (!clg_keys_has(keys, key))
        return NULL;
    g_autofree char *raw = g_key_file_get_value(keys->file, keys->group, key, NULL);
    if (has_valid_escapes(raw))
        return g_key_file_get_string_list(keys->file, keys->group, key, NULL, NULL);
    clg_keys_refuse(keys, key);
    return NULL;
}

void clg_keys_write_times(ClgKeys *keys, const char *key, GArray *times)
{
    g_autoptr(GString) line = g_string_new("");

    for (guint i = 0; i < times->len; i++) {
        g_autofree char *text = format_double(g_array_index(times, double, i));
        g_string_append_c(g_string_append(line, text), ';');
    }
    g_key_file_set_value(keys->file, keys->group, key, line->str);
}

gboolean clg_keys_read_times(ClgKeys *keys, const char *key, GArray *times)
{
    if (!clg_keys_has(keys, key))
        return FALSE;
    g_autofree char *line = g_key_file_get_value(keys->file, keys->group, key, NULL);

    for (char *at = line; *at; at++) {
        double seconds;
        if (!parse_double(at, &at, &seconds) || *at != ';') {
            clg_keys_refuse(keys, key);
            break;
        }
        g_array_append_val(times, seconds);
    }
    return TRUE;
}
