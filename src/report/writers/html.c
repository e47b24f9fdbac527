/* One self-contained page with no script. It is also well-formed XML. */
#include "report/report.h"
#include "report/writers.h"
#include "report/writers/picture.h"

static const char style[] =
    ":root{color-scheme:light dark;--back:#fff;--text:#24262b;--quiet:#62666e;--line:#dcdee2;--panel:#f4f5f7;"
    "--good:#17753a;--warning:#8f5a00;--bad:#bf1d2b}\n"
    "@media screen and (prefers-color-scheme:dark){:root{--back:#1f1f1f;--text:#ececea;--quiet:#a6a9af;"
    "--line:#414246;--panel:#2b2c2f;--good:#6fdc96;--warning:#f3c35c;--bad:#ff8f8a}"
    "svg{filter:invert(.88) hue-rotate(180deg)}}\n"
    "body{background:var(--back);color:var(--text);font:15px/1.5 system-ui,sans-serif;max-width:60rem;"
    "margin:0 auto;padding:1.5rem 1rem 3rem;overflow-wrap:break-word}\n"
    "h1{font-size:1.35rem;line-height:1.35;margin:0;padding:.9rem 1.1rem;background:var(--panel);"
    "border-left:.35rem solid var(--tone,var(--quiet));border-radius:.25rem}\n"
    "h2{font-size:1.25rem;margin:2.2rem 0 .6rem;padding-bottom:.2rem;border-bottom:2px solid var(--line)}\n"
    "h3,h4{font-size:1rem;margin:1.4rem 0 .3rem}\n"
    "p{margin:.8rem 0 .3rem}h3+p{margin-top:0}p,td,th{white-space:pre-line}\n"
    ".quiet{--tone:var(--quiet)}.good{--tone:var(--good)}.warning{--tone:var(--warning)}"
    ".bad{--tone:var(--bad)}p,b,td,h4{color:var(--tone)}td.bad{font-weight:600}\n"
    ".under{margin:.3rem 0 .3rem 1.2rem}\n"
    "pre{background:var(--panel);padding:.6rem .8rem;border-radius:.25rem;font-size:.85rem;"
    "white-space:pre-wrap}\n"
    ".table{overflow-x:auto;margin:.6rem 0}\n"
    "table{border-collapse:collapse;width:100%;font-size:.92rem;font-variant-numeric:tabular-nums}\n"
    "td,th{text-align:left;vertical-align:top;padding:.3rem .6rem;border-bottom:1px solid var(--line)}\n"
    "thead th{background:var(--panel);vertical-align:bottom}tbody th{padding-top:.9rem}\n"
    ".r{text-align:right;white-space:pre}.k{white-space:pre;width:1%}.n,.o{font-size:.82rem}\n"
    ".long{overflow-wrap:anywhere;min-width:7rem}\n"
    "details{margin:.5rem 0}summary{cursor:pointer;font-weight:600}\n"
    "figure{margin:1.2rem 0}figure summary,.minor{font-weight:400;color:var(--quiet)}\n"
    "tr.noted td{border:0}td.n{padding:0 .6rem .3rem 1.6rem}\n"
    "svg{width:100%;height:auto}.narrow{display:none}\n"
    "@media (max-width:40rem){.wide,.o{display:none}.narrow{display:block}h1{font-size:1.15rem}"
    "td,th{padding:.3rem .35rem}table{font-size:.8rem}.k{white-space:normal;width:34%}}\n";

enum {
    PHONE_CHART_WIDTH = 480,
    LONG_WORD = 18 /* longer ones may break anywhere, or they would push a table off a phone's screen */
};

static const char *const tones[CLG_N_TONES] = {"plain", "quiet", "good", "warning", "bad"};

G_GNUC_PRINTF(2, 3) static void put(GString *out, const char *format, ...)
{
    va_list values;

    va_start(values, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, values);
    va_end(values);
    g_string_append(out, text);
}

static gboolean has_long_word(const char *text)
{
    while (*text) {
        gsize length = strcspn(text, " \n");
        if (length > LONG_WORD)
            return TRUE;
        text += MAX(length, 1);
    }
    return FALSE;
}

static void put_row(GString *out, const ClgTable *table, guint row, const char *tag)
{
    const ClgCell *cells = clg_table_get(table, row, 0);
    guint count = table->n_columns - (table->layout[table->n_columns - 1] == 'n');
    gboolean noted = count < table->n_columns && *cells[count].text && g_str_equal(tag, "td");

    if (cells->spans) {
        put(out, "<tr><th colspan=\"%u\">%s</th></tr>\n", count, cells->text);
        return;
    }
    g_string_append(out, noted ? "<tr class=\"noted\">" : "<tr>");
    for (guint i = 0; i < count; i++) {
        g_autofree char *text = g_markup_escape_text(cells[i].text, -1);
        g_string_append_printf(out, "<%s class=\"%c %s%s\">%s</%s>", tag, table->layout[i],
                               tones[cells[i].tone], has_long_word(cells[i].text) ? " long" : "", text, tag);
    }
    g_string_append(out, "</tr>\n");
    if (noted)
        put(out, "<tr><td class=\"n quiet long\" colspan=\"%u\">%s</td></tr>\n", count, cells[count].text);
}

static void put_table(GString *out, const ClgTable *table)
{
    g_string_append(out, "<div class=\"table\"><table>");
    if (table->has_header) {
        g_string_append(out, "<thead>");
        put_row(out, table, 0, "th");
        g_string_append(out, "</thead>");
    }
    g_string_append(out, "<tbody>\n");
    for (guint row = table->has_header; row < clg_table_count_rows(table); row++)
        put_row(out, table, row, "td");
    g_string_append(out, "</tbody></table></div>\n");
}

static gboolean put_svg(GString *out, const ClgBlock *block, const char *class, double width, GError **error)
{
    g_autoptr(GBytes) svg = clg_picture_svg(block->chart, width, error);
    if (!svg)
        return FALSE;

    /* Cairo gives the glyphs of every picture the same ids, which one page cannot hold twice. */
    g_autoptr(GRegex) ids = g_regex_new("( id=\"|href=\"#|url\\(#)", G_REGEX_RAW, 0, NULL);
    g_autofree char *prefix = g_strdup_printf("\\1p%" G_GSIZE_MODIFIER "x-", out->len);
    g_autofree char *text =
        g_regex_replace(ids, g_bytes_get_data(svg, NULL), (gssize)g_bytes_get_size(svg), 0, prefix, 0, NULL);
    put(out, "<div class=\"%s\" role=\"img\" aria-label=\"%s\">", class, block->text);
    g_string_append(out, strstr(text, "<svg"));
    g_string_append(out, "</div>\n");
    return TRUE;
}

static gboolean put_chart(GString *out, const ClgBlock *block, GError **error)
{
    g_string_append(out, "<figure>");
    if (!put_svg(out, block, "wide", CLG_CHART_WIDTH, error) ||
        !put_svg(out, block, "narrow", PHONE_CHART_WIDTH, error))
        return FALSE;
    put(out, "<details><summary>%s</summary>", _("This chart as a table"));
    put_table(out, block->table);
    g_string_append(out, "</details></figure>\n");
    return TRUE;
}

static gboolean put_block(GString *out, const ClgBlock *block, GError **error)
{
    const char *tone = tones[block->tone], *place = block->level ? "under" : "flush";

    switch (block->kind) {
    case CLG_BLOCK_VERDICT:
        put(out, "<h1 class=\"%s\">%s</h1>\n", tone, block->text);
        break;
    case CLG_BLOCK_HEADING:
        if (block->folded)
            put(out, "<details><summary class=\"%s\">%s</summary>\n", block->level > 2 ? "minor" : "major",
                block->text);
        else
            put(out, "<h%u class=\"%s\">%s</h%u>\n", block->level + 1, tone, block->text, block->level + 1);
        break;
    case CLG_BLOCK_PARAGRAPH:
        if (block->label)
            put(out, "<p class=\"%s\"><b class=\"%s\">%s</b> %s</p>\n", place, tone, block->label,
                block->text);
        else
            put(out, "<p class=\"%s %s\">%s</p>\n", place, tone, block->text);
        break;
    case CLG_BLOCK_CODE:
        put(out, "<pre class=\"%s\">%s</pre>\n", place, block->text);
        break;
    case CLG_BLOCK_TABLE:
        put_table(out, block->table);
        break;
    case CLG_BLOCK_CHART:
        return put_chart(out, block, error);
    }
    return TRUE;
}

GBytes *clg_write_html(const ClgReport *report, GError **error)
{
    g_autoptr(ClgDocument) document = clg_report_compose(report, TRUE);
    g_autoptr(GString) out = g_string_new(NULL);
    guint fold_end = 0;

    put(out,
        "<!DOCTYPE html>\n<html lang=\"%s\"><head><meta charset=\"utf-8\"/>\n"
        "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\"/>\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none';style-src "
        "'unsafe-inline'\"/>\n"
        "<title>%s</title>\n",
        /* Translators: the code of your language, as HTML writes it: de, zh-CN */
        C_("language code", "en"), document->title);
    g_string_append_printf(out, "<style>\n%s</style></head><body>\n", style);
    for (guint i = 0; i < document->blocks->len; i++) {
        const ClgBlock *block = document->blocks->pdata[i];
        if (!put_block(out, block, error))
            return NULL;
        if (block->folded)
            fold_end = clg_document_find_section_end(document, i);
        if (i + 1 == fold_end)
            g_string_append(out, "</details>\n");
    }
    g_string_append(out, "</body></html>\n");
    return g_string_free_to_bytes(g_steal_pointer(&out));
}
