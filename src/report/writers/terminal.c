/* Plain text in columns: the command line's output, and the body of a text report. */
#include "report/wrap.h"
#include "report/writers.h"

enum {
    INDENT = 2,
    GAP = 2,
    MIN_WIDTH = 40,
    PROSE_WIDTH = 100,  /* longer lines are hard to read, however wide the terminal */
    ALIGNED_WIDTH = 56, /* unwrapped, a longer cell pushes its own row aside and no other */
    COMFORTABLE_WIDTH = 36,
};

typedef struct {
    GString *out;
    guint width;
    gboolean colour;
    guint owed; /* spaces to write once text follows them, so that no line ends in any */
} Terminal;

static void put(Terminal *terminal, const char *text, ClgTone tone, gboolean bold)
{
    static const char *const codes[CLG_N_TONES] = {"0", "2", "32", "33", "31"};

    if (!*text)
        return;
    for (; terminal->owed; terminal->owed--)
        g_string_append_c(terminal->out, ' ');
    if (terminal->colour && (bold || tone != CLG_TONE_PLAIN))
        g_string_append_printf(terminal->out, "\033[%s%sm%s\033[0m", codes[tone], bold ? ";1" : "", text);
    else
        g_string_append(terminal->out, text);
}

static void end_line(Terminal *terminal)
{
    terminal->owed = 0;
    g_string_append_c(terminal->out, '\n');
}

static guint room_after(const Terminal *terminal, guint indent)
{
    return terminal->width ? MIN(terminal->width, PROSE_WIDTH) - indent : 0;
}

static void put_lines(Terminal *terminal, const char *text, guint indent, guint room, ClgTone tone,
                      gboolean bold)
{
    g_autoptr(GPtrArray) lines = clg_text_wrap(text, room);

    for (guint i = 0; i < lines->len; i++) {
        terminal->owed = indent;
        put(terminal, lines->pdata[i], tone, bold);
        end_line(terminal);
    }
}

static void put_prose(Terminal *terminal, const char *text, guint indent, ClgTone tone, gboolean bold)
{
    put_lines(terminal, text, indent, room_after(terminal, indent), tone, bold);
}

static void put_heading(Terminal *terminal, const ClgBlock *block)
{
    guint length = MIN(clg_text_width(block->text), terminal->width ? room_after(terminal, 0) : PROSE_WIDTH);
    g_autofree char *rule = g_strnfill(length, block->level == 1 ? '=' : '-');

    put_prose(terminal, block->text, 0, block->tone, TRUE);
    if (block->level <= 2)
        put_lines(terminal, rule, 0, 0, CLG_TONE_QUIET, FALSE);
}

static void put_paragraph(Terminal *terminal, const ClgBlock *block)
{
    guint indent = block->level * INDENT;

    if (!block->label || clg_text_width(block->label) + indent > MIN_WIDTH / 2) {
        if (block->label)
            put_prose(terminal, block->label, indent, block->tone, TRUE);
        put_prose(terminal, block->text, block->label ? indent + INDENT : indent,
                  block->label ? CLG_TONE_PLAIN : block->tone, FALSE);
        return;
    }

    guint hanging = indent + clg_text_width(block->label) + 1;
    g_autoptr(GPtrArray) lines = clg_text_flow(block->text, room_after(terminal, hanging));
    terminal->owed = indent;
    put(terminal, block->label, block->tone, block->tone != CLG_TONE_QUIET);
    for (guint i = 0; i < lines->len; i++) {
        terminal->owed = i == 0 ? 1 : hanging;
        put(terminal, lines->pdata[i], CLG_TONE_PLAIN, FALSE);
        end_line(terminal);
    }
}

/* Sets the columns' widths, and gives the number that stand side by side. */
static guint measure_table(const Terminal *terminal, const ClgTable *table, guint indent, guint *widths)
{
    guint count = table->n_columns, last = count - 1, wanted = indent;

    for (guint i = 0; i < table->cells->len; i++) {
        const ClgCell *cell = &g_array_index(table->cells, ClgCell, i);
        guint width = cell->spans ? 0 : clg_text_width(cell->text);
        if (terminal->width || width <= ALIGNED_WIDTH)
            widths[i % count] = MAX(widths[i % count], width);
    }
    if (!terminal->width)
        return count;

    gboolean gives_way = strchr("no", table->layout[last]) != NULL;
    for (guint i = 0; i < last; i++)
        wanted += (table->layout[last] == 'o' ? MIN(widths[i], COMFORTABLE_WIDTH) : widths[i]) + GAP;
    if (gives_way && wanted + widths[last] <= terminal->width) {
        clg_fit_columns(widths, last, terminal->width - indent - last * GAP - widths[last]);
        return count;
    }
    count -= gives_way;
    clg_fit_columns(widths, count, terminal->width - indent - (count - 1) * GAP);
    return count;
}

static void put_row(Terminal *terminal, const ClgTable *table, guint row, guint indent, const guint *widths,
                    guint count)
{
    g_autoptr(GPtrArray) columns = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    const ClgCell *cells = clg_table_get(table, row, 0);
    gboolean header = table->has_header && row == 0;
    guint height = 0;

    for (guint i = 0; i < count; i++) {
        GPtrArray *lines = clg_text_wrap(cells[i].text, terminal->width ? widths[i] : 0);
        height = MAX(height, lines->len);
        g_ptr_array_add(columns, lines);
    }
    for (guint line = 0; line < height; line++) {
        terminal->owed = indent;
        for (guint i = 0; i < count; i++) {
            const GPtrArray *lines = columns->pdata[i];
            const char *text = line < lines->len ? lines->pdata[line] : "";
            guint used = clg_text_width(text);
            guint spare = widths[i] - MIN(used, widths[i]);
            gboolean right = table->layout[i] == 'r';

            terminal->owed += right ? spare : 0;
            put(terminal, text, header ? CLG_TONE_PLAIN : cells[i].tone, header);
            terminal->owed += (right ? 0 : spare) + GAP;
        }
        end_line(terminal);
    }
    if (table->layout[count] == 'n' && !header && *cells[count].text)
        put_prose(terminal, cells[count].text, indent + 2 * INDENT, cells[count].tone, FALSE);
}

static void put_table(Terminal *terminal, const ClgTable *table, guint indent)
{
    g_autofree guint *widths = g_new0(guint, table->n_columns);
    guint rows = clg_table_count_rows(table), row_indent = indent;

    for (guint row = 0; row < rows; row++)
        if (clg_table_get(table, row, 0)->spans)
            row_indent = indent + INDENT;

    guint count = measure_table(terminal, table, row_indent, widths);
    for (guint row = 0; row < rows; row++) {
        const ClgCell *first = clg_table_get(table, row, 0);
        if (!first->spans) {
            put_row(terminal, table, row, row_indent, widths, count);
            continue;
        }
        if (row > (guint)table->has_header)
            end_line(terminal);
        put_prose(terminal, first->text, indent, first->tone, TRUE);
    }
}

static void put_block(Terminal *terminal, const ClgBlock *block)
{
    switch (block->kind) {
    case CLG_BLOCK_VERDICT:
        put_prose(terminal, block->text, 0, block->tone, TRUE);
        break;
    case CLG_BLOCK_HEADING:
        put_heading(terminal, block);
        break;
    case CLG_BLOCK_PARAGRAPH:
        put_paragraph(terminal, block);
        break;
    case CLG_BLOCK_CODE: /* never wrapped, so that a command can be copied */
        put_lines(terminal, block->text, (block->level + 1) * INDENT, 0, CLG_TONE_PLAIN, FALSE);
        break;
    case CLG_BLOCK_TABLE:
    case CLG_BLOCK_CHART:
        put_table(terminal, block->table, block->level * INDENT);
        break;
    }
}

static gboolean follows_closely(const ClgBlock *block, const ClgBlock *previous)
{
    if (block->kind == CLG_BLOCK_HEADING)
        return FALSE;
    return block->level > 0 || previous->kind == CLG_BLOCK_HEADING;
}

char *clg_write_terminal(const ClgDocument *document, guint width, gboolean colour)
{
    Terminal terminal = {g_string_new(NULL), width ? MAX(width, MIN_WIDTH) : 0, colour};

    for (guint i = 0; i < document->blocks->len; i++) {
        if (i > 0 && !follows_closely(document->blocks->pdata[i], document->blocks->pdata[i - 1]))
            end_line(&terminal);
        put_block(&terminal, document->blocks->pdata[i]);
    }
    return g_string_free(terminal.out, FALSE);
}
