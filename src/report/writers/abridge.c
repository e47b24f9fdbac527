#include "report/writers/abridge.h"

#include "report/wrap.h"

enum {
    LIMIT = 65536 - 1000, /* leaves room for the reporter's own words */
    TEXT_CHARACTERS = 2400,
    TABLE_ROWS = 300,
};

/* A browser posts each newline as two characters. */
static gboolean fits(const char *text)
{
    gsize length = 0;

    for (; *text && length <= LIMIT; text++)
        length += *text == '\n' ? 2 : 1;
    return length <= LIMIT;
}

static void thin_text(char **text)
{
    g_autofree char *whole = *text;
    *text = clg_text_shorten(whole, TEXT_CHARACTERS);
}

static void thin_table(ClgTable *table)
{
    guint rows = clg_table_count_rows(table), columns = table->n_columns;

    if (rows > TABLE_ROWS + 1) {
        guint gone = rows - TABLE_ROWS, first = TABLE_ROWS / 2 * columns;
        g_array_remove_range(table->cells, first, (gone - 1) * columns);
        ClgCell *marker = &g_array_index(table->cells, ClgCell, first);
        g_free(marker->text);
        *marker = (ClgCell){g_strdup_printf(ngettext("[%'u more row]", "[%'u more rows]", gone), gone),
                            CLG_TONE_QUIET, TRUE};
    }
    for (guint i = 0; i < table->cells->len; i++)
        thin_text(&g_array_index(table->cells, ClgCell, i).text);
}

static char *render_beginning(const ClgDocument *document, guint count, char *(*render)(const ClgDocument *))
{
    g_autoptr(GPtrArray) blocks = g_ptr_array_new();
    ClgBlock note = {
        CLG_BLOCK_PARAGRAPH,
        .text = _("This report was shortened to fit a bug tracker. The HTML and PDF reports are whole.")};

    while (count > 0 && ((ClgBlock *)document->blocks->pdata[count - 1])->kind == CLG_BLOCK_HEADING)
        count--;
    for (guint i = 0; i < count; i++)
        g_ptr_array_add(blocks, document->blocks->pdata[i]);
    g_ptr_array_add(blocks, &(ClgBlock){CLG_BLOCK_HEADING, .text = _("Shortened"), .level = 1});
    g_ptr_array_add(blocks, &note);
    return render(&(ClgDocument){document->title, blocks});
}

GBytes *clg_abridge(ClgDocument *document, char *(*render)(const ClgDocument *document))
{
    char *text = render(document);

    if (fits(text))
        return g_bytes_new_take(text, strlen(text));
    g_free(text);
    CLG_EACH (ClgBlock, block, document->blocks) {
        thin_text(&block->text);
        if (block->table)
            thin_table(block->table);
    }

    guint fitting = 0, too_many = document->blocks->len + 1;
    while (too_many - fitting > 1) {
        guint middle = (fitting + too_many) / 2;
        g_autofree char *trial = render_beginning(document, middle, render);
        *(fits(trial) ? &fitting : &too_many) = middle;
    }
    text = render_beginning(document, fitting, render);
    return g_bytes_new_take(text, strlen(text));
}
