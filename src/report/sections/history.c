/* Many runs, one row each: the newest run's first tests are the columns, and the rest is a note. */
#include "report/sections/parts.h"

enum {
    MAX_TEST_COLUMNS = 4,
    ID_DIGITS = 8
};

static gboolean is_same_work(const ClgResult *a, const ClgResult *b)
{
    return a->size == b->size && a->batch == b->batch && a->revision == b->revision &&
           g_str_equal(a->test, b->test);
}

/* "fft 32K" */
static void append_short_name(GString *out, const ClgResult *result)
{
    const ClgTest *test = clg_test_find(result->test);
    unsigned long long size = result->size;
    const char *multiple = " KMG";

    g_string_append(out, result->test);
    if (!test || !size || (test->size_kind != CLG_SIZE_KEYS && test->size_kind != CLG_SIZE_LENGTH))
        return;
    for (; size % 1024 == 0 && multiple[1]; size /= 1024)
        multiple++;
    g_string_append_printf(out, " %llu%.*s", size, *multiple != ' ', multiple);
}

static ClgTable *add_table(ClgDocument *document, const ClgResult *const *columns, guint count)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree char *layout = g_strdup_printf("kll%.*sn", (int)count, "rrrr");

    g_strv_builder_add_many(builder, _("Run"), _("Date"), _("Driver"), NULL);
    for (guint i = 0; i < count; i++) {
        g_autoptr(GString) name = g_string_new(NULL);
        append_short_name(name, columns[i]);
        g_string_append_printf(name, "\n%s", columns[i]->unit);
        g_strv_builder_add(builder, name->str);
    }
    g_strv_builder_add(builder, _("Notes"));
    g_auto(GStrv) header = g_strv_builder_end(builder);
    return clg_document_add_table(document, layout, (const char *const *)header);
}

static void append_note(GString *note, const ClgResult *result)
{
    g_autofree char *value = clg_result_format_value(result);

    if (note->len)
        g_string_append(note, " · ");
    append_short_name(note, result);
    g_string_append_printf(note, ": %s", value);
}

static void add_run_row(ClgTable *table, const ClgRun *run, const char *driver,
                        const ClgResult *const *columns, guint count)
{
    const ClgResult *shown[MAX_TEST_COLUMNS] = {NULL};
    g_autoptr(GString) note = g_string_new(run->label);

    if (run->cancelled)
        g_string_append_printf(note, "%s%s", note->len ? " · " : "", _("cancelled"));
    CLG_EACH (const ClgResult, result, run->results) {
        guint column = 0;
        while (column < count && (shown[column] || !is_same_work(result, columns[column])))
            column++;
        if (column < count)
            shown[column] = result;
        else
            append_note(note, result);
    }
    clg_table_take(table, CLG_TONE_PLAIN, g_strndup(run->id, ID_DIGITS));
    clg_table_take(table, CLG_TONE_PLAIN, clg_run_format_date(run));
    clg_table_add(table, CLG_TONE_PLAIN, driver);
    for (guint i = 0; i < count; i++) {
        if (!shown[i])
            clg_table_add(table, CLG_TONE_QUIET, "–");
        else if (clg_result_has_score(shown[i]))
            clg_table_take(table, CLG_TONE_PLAIN, clg_format_number(clg_result_value(shown[i])));
        else
            clg_table_take(table, clg_result_get_tone(shown[i]), clg_result_format_value(shown[i]));
    }
    clg_table_add(table, CLG_TONE_PLAIN, note->str);
}

void clg_section_run_list(ClgDocument *document, const ClgKnownDevice *device)
{
    const ClgRun *newest = clg_runs_newest(device->runs);
    const ClgResult *const *columns = (const ClgResult *const *)newest->results->pdata;
    guint count = MIN(newest->results->len, MAX_TEST_COLUMNS);
    g_autoptr(GHashTable) drivers = g_hash_table_new(NULL, NULL);

    CLG_EACH (const ClgBuild, build, device->builds)
        for (guint j = 0; j < build->runs->len; j++)
            g_hash_table_insert(drivers, build->runs->pdata[j], build->label);
    ClgTable *table = add_table(document, columns, count);
    CLG_EACH (const ClgRun, run, device->runs)
        add_run_row(table, run, g_hash_table_lookup(drivers, run), columns, count);
    clg_table_drop_empty_columns(table);
    if (device->guess)
        clg_document_add_paragraph(document, CLG_TONE_WARNING, NULL, device->guess);
}

void clg_section_history(ClgDocument *document, const ClgHistory *history, const GPtrArray *known)
{
    const GPtrArray *devices = known ? known : history->devices;

    if (devices->len == 0)
        clg_document_add_paragraph(document, CLG_TONE_PLAIN, NULL,
                                   _("No run has been saved yet. “clgauge-cli bench” records one."));
    CLG_EACH (const ClgKnownDevice, device, devices) {
        clg_document_add_heading(document, 2, device->name);
        clg_section_run_list(document, device);
    }
    if (history->damaged->len)
        clg_document_add_heading(document, 3, _("Files that could not be read, and were left untouched"));
    CLG_EACH (const ClgDamagedFile, file, history->damaged)
        clg_document_add_paragraph(document, CLG_TONE_WARNING, NULL, file->message)->level = 1;
}
