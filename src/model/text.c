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

GStrv clg_text_cut_middle(GStrv lines, guint limit)
{
    guint count = g_strv_length(lines), tail = limit / 4;

    if (count <= limit + 1)
        return g_strdupv(lines);
    g_autoptr(GStrvBuilder) cut = g_strv_builder_new();
    g_autofree char *gap =
        g_strdup_printf(ngettext("[%u more line]", "[%u more lines]", count - limit), count - limit);

    for (guint i = 0; i < limit - tail; i++)
        g_strv_builder_add(cut, lines[i]);
    g_strv_builder_add(cut, gap);
    g_strv_builder_addv(cut, (const char **)lines + count - tail);
    return g_strv_builder_end(cut);
}
