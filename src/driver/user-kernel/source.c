#include "driver/user-kernel/source.h"

#include "driver/user-kernel/user-kernel.h"
#include "model/file/read.h"
#include "model/text.h"

enum {
    QUOTE_LIMIT = 200, /* bytes of a source line */
    MAX_QUOTES = 1000,
};

/* The error is a sentence that does not name the file. */
static char *read_text(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = clg_file_read(path, CLG_KERNEL_SOURCE_LIMIT + 1);

    if (!bytes) {
        g_set_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE, "%s.", g_strerror(errno));
        return NULL;
    }
    g_autoptr(GBytes) decoded = clg_text_decode(bytes);
    gsize length;
    const char *data = g_bytes_get_data(decoded, &length);

    if (g_bytes_get_size(bytes) > CLG_KERNEL_SOURCE_LIMIT)
        g_set_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE, _("It is larger than the limit of %d MiB."),
                    CLG_KERNEL_SOURCE_LIMIT >> 20);
    else if (length == 0 || memchr(data, '\0', length))
        g_set_error_literal(error, CLG_ERROR, CLG_ERROR_UNREADABLE,
                            length ? _("It is not text. Save it as UTF-8.") : _("It is empty."));
    else
        return g_utf8_make_valid(data, (gssize)length);
    return NULL;
}

/* The name must survive a string literal and every compiler's way of printing one. */
static char *name_in_log(const char *path)
{
    return g_strcanon(g_path_get_basename(path), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS " .+-", '_');
}

/* Code that was copied from a web page is indented with no-break spaces, which compilers refuse. */
static void append_plain(GString *source, const char *text)
{
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (character == 0xfeff || (at[0] == '\r' && at[1] == '\n'))
            continue;
        if (character == '\r')
            character = '\n';
        g_string_append_unichar(source, character == 0xa0 ? ' ' : character);
    }
}

char *clg_source_read(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autofree char *text = read_text(path, &cause);

    if (cause) {
        g_autofree char *shown = g_filename_display_basename(path);
        /* Translators: the second %s is a sentence that says why. */
        g_set_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE, _("“%s” cannot be read as OpenCL C. %s"), shown,
                    cause->message);
        return NULL;
    }

    g_autofree char *name = name_in_log(path);
    GString *source = g_string_new(NULL);
    g_string_printf(source, "#line 1 \"%s\"\n", name);
    append_plain(source, text);
    return g_string_free(source, FALSE);
}

static void quote_line(GString *text, const char *line, guint64 number, guint64 column)
{
    g_autofree char *start = g_strndup(line, QUOTE_LIMIT);
    g_autofree char *shown = g_strdelimit(g_utf8_make_valid(start, -1), "\t", ' ');

    g_string_append_printf(text, "%5u | %s\n", (guint)number, shown);
    if (column >= 1 && column <= strlen(shown) + 1)
        g_string_append_printf(text, "      | %*s^\n", (int)g_utf8_strlen(shown, (gssize)column - 1), "");
}

static guint64 fetch_number(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return digits ? g_ascii_strtoull(digits, NULL, 10) : 0;
}

/* Splits `text` where it lies, and gives its lines. */
static GPtrArray *cut_into_lines(char *text)
{
    GPtrArray *lines = g_ptr_array_new();

    while (text)
        g_ptr_array_add(lines, strsep(&text, "\n"));
    return lines;
}

char *clg_source_annotate_log(const char *source, const char *path, const char *log)
{
    g_autofree char *name = name_in_log(path);
    g_autofree char *escaped = g_regex_escape_string(name, -1);
    g_autofree char *pattern = g_strdup_printf("(?:^|[ \"])%s(?::|\", line )(\\d+)(?::(\\d+))?", escaped);
    g_autoptr(GRegex) place = g_regex_new(pattern, 0, 0, NULL);
    g_autofree char *source_copy = g_strdup(source);
    g_autofree char *log_copy = g_strstrip(g_strdup(log));
    /* The #line directive comes first, so a line's index is its number. */
    g_autoptr(GPtrArray) lines = cut_into_lines(source_copy);
    g_autoptr(GPtrArray) entries = cut_into_lines(log_copy);
    GString *text = g_string_new(NULL);

    for (guint i = 0, quotes = 0; i < entries->len; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        g_string_append_printf(text, "%s\n", (char *)entries->pdata[i]);
        if (quotes == MAX_QUOTES || !g_regex_match(place, entries->pdata[i], 0, &match))
            continue;

        guint64 number = fetch_number(match, 1);
        if (number == 0 || number >= lines->len)
            continue;
        /* A newer clang numbers the line itself. */
        if (i + 1 < entries->len && g_regex_match_simple("^ *\\d+ \\| ", entries->pdata[i + 1], 0, 0))
            continue;
        quote_line(text, lines->pdata[number], number, fetch_number(match, 2));
        quotes++;
        /* Some compilers quote the line themselves, without its number. */
        if (i + 2 < entries->len && g_str_equal(entries->pdata[i + 1], lines->pdata[number]) &&
            strchr(entries->pdata[i + 2], '^'))
            i += 2;
    }
    return g_strchomp(g_string_free(text, FALSE));
}
