#include "model/text.h"

GBytes *clg_text_decode(GBytes *bytes)
{
    gsize size, read, written;
    const char *data = g_bytes_get_data(bytes, &size);

    if (size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0)
        return g_bytes_new_from_bytes(bytes, 3, size - 3);
    if (size >= 2 && (memcmp(data, "\xff\xfe", 2) == 0 || memcmp(data, "\xfe\xff", 2) == 0)) {
        /* Asking how much was read lets a file end in the middle of a character. */
        char *text = g_convert(data, (gssize)size, "UTF-8", "UTF-16", &read, &written, NULL);
        if (text)
            return g_bytes_new_take(text, written);
    }
    return g_bytes_ref(bytes);
}

char *clg_text_decode_to_string(GBytes *bytes)
{
    g_autoptr(GBytes) decoded = clg_text_decode(bytes);
    gsize size;
    const char *data = g_bytes_get_data(decoded, &size);

    return g_utf8_make_valid(size ? data : "", (gssize)size);
}

char *clg_text_cut_middle(const char *text, guint limit)
{
    g_auto(GStrv) lines = g_strsplit_set(text, "\n", -1);
    guint count = g_strv_length(lines), tail = limit / 4;

    if (count <= limit + 1)
        return g_strdup(text);
    GString *cut = g_string_new(NULL);
    for (guint i = 0; i < limit - tail; i++)
        g_string_append_printf(cut, "%s\n", lines[i]);
    g_string_append_printf(cut, ngettext("[%u more line]", "[%u more lines]", count - limit), count - limit);
    for (guint i = count - tail; i < count; i++)
        g_string_append_printf(cut, "\n%s", lines[i]);
    return g_string_free(cut, FALSE);
}
