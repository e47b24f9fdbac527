/* GitHub's flavour of Markdown. */
#include "report/report.h"
#include "report/writers.h"
#include "report/writers/abridge.h"

enum {
    LONG_TABLE_ROWS = 30
};

/* Whether the character at `at` could be read as markup, or start a link. */
static gboolean is_special(const char *text, const char *at)
{
    switch (*at) {
    case '_':
        return at == text || !g_ascii_isalnum(at[-1]) || !g_ascii_isalnum(at[1]);
    case '-':
    case '+':
        return at == text;
    case ':':
        return at[1] == '/';
    case '.':
    case ')': /* "1." opens a list, and "www." a link */
        return (at > text && g_ascii_isdigit(*text) && text + strspn(text, "0123456789") == at &&
                !g_ascii_isalnum(at[1])) ||
               (at - text >= 3 && g_ascii_strncasecmp(at - 3, "www", 3) == 0);
    default:
        return strchr("\\`*[]<>|&#~$", *at) != NULL;
    }
}

static void put(GString *out, const char *text, gboolean bold)
{
    text += strspn(text, " \n");
    if (!*text)
        return;
    g_string_append(out, bold ? "**" : "");
    for (const char *at = text; *at; at++) {
        if (*at == '\n')
            g_string_append(out, "<br>");
        else if (is_special(text, at))
            g_string_append_printf(out, "\\%c", *at);
        else
            g_string_append_c(out, *at);
    }
    g_string_append(out, bold ? "**" : "");
}

static void put_code(GString *out, const char *text)
{
    gsize longest = 2;

    for (const char *at = strchr(text, '`'); at; at = strchr(at + strspn(at, "`"), '`'))
        longest = MAX(longest, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    g_string_append_printf(out, "%s\n%s\n%s", fence, text, fence);
}

static void put_row(GString *out, const ClgTable *table, guint row)
{
    const ClgCell *cells = clg_table_get(table, row, 0);
    guint first = 0;

    /* Markdown has no spanning cell, and a title among numbers would widen their column. */
    while (cells->spans && first + 1 < table->n_columns && table->layout[first] == 'r')
        first++;
    g_string_append_c(out, '|');
    for (guint i = 0; i < table->n_columns; i++) {
        g_string_append_c(out, ' ');
        if (!cells->spans)
            put(out, cells[i].text, cells[i].tone == CLG_TONE_BAD);
        else if (i == first)
            put(out, cells->text, TRUE);
        g_string_append(out, " |");
    }
}

static void put_table(GString *out, const ClgTable *table)
{
    if (table->has_header)
        put_row(out, table, 0);
    for (guint i = 0; !table->has_header && i <= table->n_columns; i++)
        g_string_append(out, i ? " |" : "|");
    g_string_append(out, "\n|");
    for (guint i = 0; i < table->n_columns; i++)
        g_string_append(out, table->layout[i] == 'r' ? "--:|" : "---|");
    for (guint row = table->has_header; row < clg_table_count_rows(table); row++) {
        g_string_append_c(out, '\n');
        put_row(out, table, row);
    }
}

static void open_fold(GString *out, const char *summary)
{
    g_autofree char *escaped = g_markup_escape_text(summary, -1);
    g_string_append_printf(out, "<details><summary>%s</summary>", escaped);
}

static void put_folded_table(GString *out, const ClgTable *table)
{
    guint rows = clg_table_count_rows(table) - table->has_header;
    g_autofree char *summary = g_strdup_printf(ngettext("%'u row", "%'u rows", rows), rows);

    open_fold(out, summary);
    g_string_append(out, "\n\n");
    put_table(out, table);
    g_string_append(out, "\n\n</details>");
}

static void put_block(GString *out, const ClgBlock *block, gboolean in_fold)
{
    switch (block->kind) {
    case CLG_BLOCK_VERDICT:
        put(out, block->text, TRUE);
        break;
    case CLG_BLOCK_HEADING:
        g_string_append_printf(out, "%.*s ", (int)block->level + 1, "####");
        put(out, block->text, FALSE);
        break;
    case CLG_BLOCK_PARAGRAPH:
        if (block->label) {
            put(out, block->label, TRUE);
            g_string_append_c(out, ' ');
        }
        put(out, block->text, FALSE);
        break;
    case CLG_BLOCK_CODE:
        put_code(out, block->text);
        break;
    case CLG_BLOCK_TABLE:
    case CLG_BLOCK_CHART:
        if (!in_fold && clg_table_count_rows(block->table) > LONG_TABLE_ROWS)
            put_folded_table(out, block->table);
        else
            put_table(out, block->table);
        break;
    }
}

static char *render(const ClgDocument *document)
{
    GString *out = g_string_new(NULL);
    guint fold_end = 0;

    for (guint i = 0; i < document->blocks->len; i++) {
        const ClgBlock *block = document->blocks->pdata[i];
        if (block->folded) {
            open_fold(out, block->text);
            fold_end = clg_document_find_section_end(document, i);
        } else {
            put_block(out, block, i < fold_end);
        }
        g_string_append(out, i + 1 == fold_end ? "\n\n</details>\n\n" : "\n\n");
    }
    return g_string_free(g_string_truncate(out, out->len - 1), FALSE);
}

GBytes *clg_write_markdown(const ClgReport *report, GError **error)
{
    g_autoptr(ClgDocument) document = clg_report_compose(report, FALSE);
    return clg_abridge(document, render);
}
