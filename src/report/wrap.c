#include "report/wrap.h"

static guint character_width(gunichar c)
{
    if (c < 0x80)
        return 1;
    return g_unichar_iszerowidth(c) ? 0 : g_unichar_iswide(c) ? 2 : 1;
}

guint clg_text_width(const char *text)
{
    guint widest = 0, width = 0;

    for (; *text; text = g_utf8_next_char(text)) {
        width = *text == '\n' ? 0 : width + character_width(g_utf8_get_char(text));
        widest = MAX(widest, width);
    }
    return widest;
}

/* Where the line that starts at `text` ends: at a space or between wide characters if it can, or else after
 * the punctuation of a path or a name, or else anywhere. */
static const char *find_line_end(const char *text, guint width, gboolean split_words)
{
    const char *at = text, *space = NULL, *punctuation = NULL;

    for (guint used = 0; *at && *at != '\n'; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        guint needed = character_width(c);

        if (at > text && (c == ' ' || (needed == 2 && !g_unichar_ispunct(c))))
            space = at;
        used += needed;
        if (width && used > width && at > text && (space || split_words))
            return space ? space : punctuation ? punctuation : at;
        if (at > text && strchr("/-_", *at))
            punctuation = at + 1;
    }
    return at;
}

static GPtrArray *break_lines(const char *text, guint width, gboolean split_words)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);

    do {
        const char *end = find_line_end(text, width, split_words);
        g_ptr_array_add(lines, g_strchomp(g_strndup(text, end - text)));
        text = end + strspn(end, " ");
        text += *text == '\n';
    } while (*text);
    return lines;
}

GPtrArray *clg_text_wrap(const char *text, guint width)
{
    return break_lines(text, width, TRUE);
}

GPtrArray *clg_text_flow(const char *text, guint width)
{
    return break_lines(text, width, FALSE);
}

char *clg_text_shorten(const char *text, long limit)
{
    long length = g_utf8_strlen(text, -1);

    if (length <= limit)
        return g_strdup(text);
    g_autofree char *head = g_utf8_substring(text, 0, limit / 2);
    return g_strconcat(head, " […] ", g_utf8_offset_to_pointer(text, length - limit / 2), NULL);
}
