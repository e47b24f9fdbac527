#include "import/paste.h"

enum {
    TAB_STOP = 8,
    NARROWEST_TERMINAL = 60,
    WIDEST_TERMINAL = 240
};

static char *replace(const char *text, const char *pattern, const char *replacement)
{
    /* On bytes, since in UTF-8 mode each match would validate the rest of the text again. */
    g_autoptr(GRegex) regex =
        g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_OPTIMIZE, 0, NULL);
    return g_regex_replace_literal(regex, text, (gssize)strlen(text), 0, replacement, 0, NULL);
}

/* Turns CRLF and CR into LF, and no-break spaces into spaces. */
static char *plain_blanks(const char *text)
{
    char *plain = g_malloc(strlen(text) + 1), *out = plain;

    for (; *text; text++) {
        if (text[0] == '\xc2' && text[1] == '\xa0') {
            *out++ = ' ';
            text++;
        } else if (*text != '\r') {
            *out++ = *text;
        } else if (text[1] != '\n' && text[1] != '\r') {
            *out++ = '\n';
        }
    }
    *out = '\0';
    return plain;
}

char *clg_paste_clean(const char *text)
{
    g_autofree char *plain = plain_blanks(text);
    return replace(plain,
                   "^(?:> ?){1,8}|^\\d{4}-\\d\\d-\\d\\dT[\\d:.]{8,20}Z |\\e\\[[\\d;?]{0,32}[A-Za-z]|"
                   "```++(?:\\w{1,16} *+$)?|^~~~++\\w{0,16}$|(?i:\\[/?code\\]|</?(?:pre|code)>)",
                   "");
}

char *clg_paste_next_line(const char **cursor)
{
    const char *start = *cursor, *end = strchrnul(start, '\n');

    if (!*start)
        return NULL;
    *cursor = *end ? end + 1 : end;
    return g_strchomp(g_strndup(start, end - start));
}

static gsize width_of(const char *line)
{
    gsize width = 0;
    for (; *line; line = g_utf8_next_char(line))
        width += *line == '\t' ? TAB_STOP - width % TAB_STOP : 1;
    return width;
}

typedef struct {
    gsize width;  /* at which lines were wrapped, or 0 */
    gsize indent; /* that was put before every line afterwards */
} Wrapping;

static gboolean can_continue(const char *line, ClgLayout layout)
{
    gsize indent = strspn(line, " \t");

    if (!*line || (indent >= 2 && !g_ascii_isdigit(line[indent])))
        return FALSE;
    /* A raw dump indents or tags its names, so this one is from the text of an error. */
    return g_str_has_prefix(line + indent, "CL_") ||
           clg_field_recognise(line, layout).kind == CLG_FIELD_UNKNOWN;
}

static const char *unindent(const char *line, const Wrapping *wrapping)
{
    return line + MIN(wrapping->indent, strspn(line, " \t"));
}

/* A terminal wrapped the dump if no property's line is longer than some width, and lines that just reach it
 * go on below. Once could be chance, unless what goes on is a list of names. */
static Wrapping measure(const char *text, ClgLayout layout)
{
    guint evidence[WIDEST_TERMINAL + 1] = {0};
    Wrapping wrapping = {0};
    gsize previous = 0;

    while (*text) {
        g_autofree char *line = clg_paste_next_line(&text);
        ClgFieldKind kind = clg_field_recognise(line, layout).kind;

        if (kind == CLG_FIELD_PLATFORM_COUNT || kind == CLG_FIELD_DEVICE_COUNT)
            wrapping.indent = strspn(line, " \t");
        if (previous >= NARROWEST_TERMINAL && previous <= WIDEST_TERMINAL &&
            can_continue(unindent(line, &wrapping), layout))
            evidence[previous] += strchr(line, '_') ? 2 : 1;
        previous = width_of(line);
        if (kind != CLG_FIELD_UNKNOWN)
            wrapping.width = MAX(wrapping.width, previous);
        if (wrapping.width > WIDEST_TERMINAL)
            return (Wrapping){0};
    }
    return evidence[wrapping.width] >= 2 ? wrapping : (Wrapping){0};
}

char *clg_paste_unwrap(const char *text, ClgLayout layout)
{
    Wrapping wrapping = measure(text, layout);
    GString *joined = g_string_new(NULL);
    const char *glue = NULL; /* what joins the next line to this one, if this one is full */

    while (*text) {
        const char *start = text;
        g_autofree char *line = clg_paste_next_line(&text);
        const char *content = unindent(line, &wrapping);
        gsize width = width_of(line);

        if (glue && can_continue(content, layout))
            g_string_append(g_string_truncate(joined, joined->len - 1), glue);
        g_string_append(g_string_append(joined, content), text[-1] == '\n' ? "\n" : "");
        /* One column short, the line ended in a space, which the paste may have trimmed. */
        if (wrapping.width && width == wrapping.width)
            glue = strncmp(start + strlen(line), " \n", 2) == 0 ? " " : "";
        else
            glue = width + 1 == wrapping.width ? " " : NULL;
    }
    return g_string_free(joined, FALSE);
}

gboolean clg_paste_is_prompt(const char *line)
{
    const char *program = strcasestr(line, "clinfo");
    const char *rest = program ? program + strlen("clinfo") : NULL;

    if (!program || (program > line && !strpbrk(line, "$#>%") && !g_str_has_prefix(line, "./")))
        return FALSE;
    return !*rest || g_str_equal(rest, ".exe") || g_str_has_prefix(rest, " -");
}
