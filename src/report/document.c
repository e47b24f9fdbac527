#include "report/document.h"

#include "model/privacy.h"
#include "report/chart/chart.h"

static void cell_clear(gpointer data)
{
    g_free(((ClgCell *)data)->text);
}

static void block_free(gpointer data)
{
    ClgBlock *block = data;

    if (block->table) {
        g_free(block->table->layout);
        g_array_unref(block->table->cells);
        g_free(block->table);
    }
    g_clear_pointer(&block->chart, clg_chart_unref);
    g_free(block->label);
    g_free(block->text);
    g_free(block);
}

ClgDocument *clg_document_new(const char *title)
{
    ClgDocument *document = g_new0(ClgDocument, 1);
    document->title = title ? clg_document_clean(title) : NULL;
    document->blocks = g_ptr_array_new_with_free_func(block_free);
    return document;
}

void clg_document_free(ClgDocument *document)
{
    g_free(document->title);
    g_ptr_array_unref(document->blocks);
    g_free(document);
}

/* Those that steer a terminal, reorder the text around them, or may not stand in XML. */
static gboolean is_unsafe(gunichar c)
{
    return g_unichar_iscntrl(c) || (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069) ||
           c == 0xfffe || c == 0xffff;
}

char *clg_document_clean(const char *text)
{
    if (!text || !*text)
        return g_strdup("");
    g_autofree char *redacted = clg_redact(text);
    GString *clean = g_string_sized_new(strlen(redacted));

    for (const char *at = redacted; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '\t')
            g_string_append(clean, "    ");
        else if (c == '\r' || c == '\n')
            g_string_append(clean, c == '\r' && at[1] == '\n' ? "" : "\n");
        else
            g_string_append_unichar(clean, is_unsafe(c) ? 0xfffd : c);
    }
    return g_strchomp(g_string_free(clean, FALSE));
}

static ClgBlock *add_block(ClgDocument *document, ClgBlockKind kind, ClgTone tone, const char *text)
{
    ClgBlock *block = g_new0(ClgBlock, 1);
    block->kind = kind;
    block->tone = tone;
    block->text = clg_document_clean(text);
    g_ptr_array_add(document->blocks, block);
    return block;
}

ClgBlock *clg_document_add_verdict(ClgDocument *document, ClgTone tone, const char *sentence)
{
    return add_block(document, CLG_BLOCK_VERDICT, tone, sentence);
}

ClgBlock *clg_document_add_heading(ClgDocument *document, guint level, const char *text)
{
    ClgBlock *block = add_block(document, CLG_BLOCK_HEADING, CLG_TONE_PLAIN, text);
    g_strdelimit(block->text, "\n", ' ');
    block->level = level;
    return block;
}

ClgBlock *clg_document_add_paragraph(ClgDocument *document, ClgTone tone, const char *label, const char *text)
{
    ClgBlock *block = add_block(document, CLG_BLOCK_PARAGRAPH, tone, text);
    block->label = label ? g_strdelimit(clg_document_clean(label), "\n", ' ') : NULL;
    return block;
}

ClgBlock *clg_document_add_code(ClgDocument *document, const char *text)
{
    return add_block(document, CLG_BLOCK_CODE, CLG_TONE_PLAIN, text);
}

guint clg_document_find_section_end(const ClgDocument *document, guint heading)
{
    ClgBlock **blocks = (ClgBlock **)document->blocks->pdata;
    guint end = heading + 1;

    while (end < document->blocks->len &&
           (blocks[end]->kind != CLG_BLOCK_HEADING || blocks[end]->level > blocks[heading]->level))
        end++;
    return end;
}

ClgTable *clg_document_add_table(ClgDocument *document, const char *layout, const char *const *header)
{
    ClgTable *table = g_new0(ClgTable, 1);

    table->layout = g_strdup(layout);
    table->n_columns = strlen(layout);
    table->has_header = header != NULL;
    table->cells = g_array_new(FALSE, TRUE, sizeof(ClgCell));
    g_array_set_clear_func(table->cells, cell_clear);
    for (guint i = 0; header && i < table->n_columns; i++)
        clg_table_add(table, CLG_TONE_PLAIN, header[i]);
    add_block(document, CLG_BLOCK_TABLE, CLG_TONE_PLAIN, NULL)->table = table;
    return table;
}

void clg_document_take_chart(ClgDocument *document, ClgChart *chart)
{
    const GPtrArray *rows = clg_chart_get_table(chart);
    g_autofree char *layout = g_strnfill(g_strv_length(rows->pdata[0]), 'l');
    ClgTable *table = clg_document_add_table(document, layout, rows->pdata[0]);
    ClgBlock *block = document->blocks->pdata[document->blocks->len - 1];

    for (guint i = 1; i < rows->len; i++)
        for (char **cell = rows->pdata[i]; *cell; cell++)
            clg_table_add(table, CLG_TONE_PLAIN, *cell);
    g_free(block->text);
    block->text = clg_document_clean(clg_chart_get_title(chart));
    block->kind = CLG_BLOCK_CHART;
    block->chart = chart;
}

void clg_table_add(ClgTable *table, ClgTone tone, const char *text)
{
    gboolean quiet = strchr("kno", table->layout[table->cells->len % table->n_columns]) != NULL;
    ClgCell cell = {clg_document_clean(text), quiet && tone == CLG_TONE_PLAIN ? CLG_TONE_QUIET : tone};

    g_array_append_val(table->cells, cell);
}

void clg_table_take(ClgTable *table, ClgTone tone, char *text)
{
    g_autofree char *owned = text;
    clg_table_add(table, tone, owned);
}

void clg_table_add_title(ClgTable *table, ClgTone tone, const char *text)
{
    ClgCell cell = {clg_document_clean(text), tone, TRUE};

    g_array_append_val(table->cells, cell);
    for (guint i = 1; i < table->n_columns; i++)
        clg_table_add(table, CLG_TONE_PLAIN, NULL);
}

void clg_table_add_field(ClgTable *table, const char *label, const char *value)
{
    if (!value || !*value)
        return;
    clg_table_add(table, CLG_TONE_PLAIN, label);
    clg_table_add(table, CLG_TONE_PLAIN, value);
}

guint clg_table_count_rows(const ClgTable *table)
{
    return table->cells->len / table->n_columns;
}

const ClgCell *clg_table_get(const ClgTable *table, guint row, guint column)
{
    return &g_array_index(table->cells, ClgCell, row * table->n_columns + column);
}

static gboolean is_column_empty(const ClgTable *table, guint column)
{
    for (guint row = table->has_header; row < clg_table_count_rows(table); row++)
        if (*clg_table_get(table, row, column)->text)
            return FALSE;
    return TRUE;
}

void clg_table_drop_empty_columns(ClgTable *table)
{
    ClgCell *cells = (ClgCell *)table->cells->data;

    for (guint column = table->n_columns - 1; column > 0; column--) {
        guint kept = 0;
        if (!is_column_empty(table, column))
            continue;
        /* Swapped to the end, where shortening the array frees them. */
        for (guint i = 0; i < table->cells->len; i++) {
            ClgCell cell = cells[i];
            if (i % table->n_columns == column)
                continue;
            cells[i] = cells[kept];
            cells[kept++] = cell;
        }
        g_array_set_size(table->cells, kept);
        memmove(table->layout + column, table->layout + column + 1, table->n_columns-- - column);
    }
}

void clg_fit_columns(guint *widths, guint count, guint room)
{
    guint cap = room;

    for (; cap > 1; cap--) {
        guint total = 0;
        for (guint i = 0; i < count; i++)
            total += MIN(widths[i], cap);
        if (total <= room)
            break;
    }
    for (guint i = 0; i < count; i++)
        widths[i] = MIN(widths[i], cap);
}
