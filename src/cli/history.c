/* history, compare and import. */
#include "cli/command.h"
#include "cli/devices.h"
#include "cli/terminal.h"
#include "history/search.h"
#include "history/store.h"

/* Only a number needs the drivers, since it counts the devices of `list`. */
static GPtrArray *select_known(const ClgOptions *options, const ClgHistory *history, GError **error)
{
    g_autoptr(ClgInventory) live = NULL;

    if (g_ascii_string_to_unsigned(options->device, 10, 0, G_MAXUINT, NULL, NULL)) {
        live = clg_cli_probe(options, options->driver, error);
        if (!live)
            return NULL;
    }
    return clg_history_select(history, options->device, live, error);
}

static void add_runs_of(ClgCall *call, const ClgHistory *history, GPtrArray *known)
{
    g_autoptr(GPtrArray) runs = known ? g_ptr_array_new() : g_ptr_array_ref(history->runs);

    for (guint i = 0; known && i < known->len; i++)
        g_ptr_array_extend(runs, ((ClgKnownDevice *)known->pdata[i])->runs, NULL, NULL);
    clg_json_add_runs(call->json, runs);
    clg_json_add_damaged(call->json, history->damaged);
}

static void explain_guesses(ClgDocument *document, const GPtrArray *devices)
{
    CLG_EACH (const ClgKnownDevice, device, devices) {
        if (!device->guess)
            continue;
        g_autofree char *hint = g_strdup_printf(_("If run %.8s does not belong to %s, say so with "
                                                  "“clgauge-cli history --split %.8s”. To confirm that it "
                                                  "does, use --merge."),
                                                device->guessed->id, device->name, device->guessed->id);
        clg_document_add_paragraph(document, CLG_TONE_QUIET, NULL, hint);
    }
}

static gboolean list_runs(ClgCall *call, GError **error)
{
    const ClgOptions *options = &call->options;
    g_autoptr(ClgHistory) stored = clg_store_load();
    g_autofree char *words = options->filter ? g_utf8_make_valid(options->filter, -1) : NULL;
    g_autoptr(ClgHistory) history = words ? clg_history_filter(stored, words) : clg_history_ref(stored);
    g_autoptr(GPtrArray) known = options->device ? select_known(options, history, error) : NULL;

    if (options->device && !known)
        return FALSE;
    if (call->json) {
        add_runs_of(call, history, known);
    } else if (history->runs->len == 0 && stored->runs->len > 0) {
        clg_document_add_paragraph(call->document, CLG_TONE_PLAIN, NULL, _("No run matches the filter."));
    } else {
        clg_section_history(call->document, history, known);
        explain_guesses(call->document, known ? known : history->devices);
    }
    return TRUE;
}

static gboolean confirm(ClgCall *call, const char *sentence)
{
    clg_document_add_paragraph(call->document, CLG_TONE_PLAIN, NULL, sentence);
    return TRUE;
}

static gboolean delete_run(ClgCall *call, const ClgRun *run, GError **error)
{
    g_autofree char *path = clg_store_delete(run, error);

    if (!path)
        return FALSE;
    if (call->json)
        json_object_set_object_member(call->json, "deleted", clg_describe_file(path));
    confirm(call, _("The run was set aside. To bring it back, give this file to “clgauge-cli import”:"));
    clg_document_add_code(call->document, path);
    return TRUE;
}

static gboolean change_run(ClgCall *call, GError **error)
{
    const ClgOptions *options = &call->options;
    g_autoptr(ClgHistory) history = clg_store_load();
    const ClgRun *run = clg_history_find_run(history, options->words[0], error);

    if (!run)
        return FALSE;
    if (options->delete)
        return delete_run(call, run, error);
    if (options->split)
        return clg_store_set_device(run, NULL, error) &&
               confirm(call, _("The run now has a device of its own."));
    if (options->merge) {
        const ClgRun *other = clg_history_find_run(history, options->words[1], error);
        return other &&
               clg_store_set_device(run, clg_history_find_device(history, &other->identity), error) &&
               confirm(call, _("The two runs now belong to one device."));
    }

    g_autofree char *label = g_utf8_make_valid(options->label, -1);
    return clg_store_set_label(run, label, error) &&
           confirm(call, *label ? _("The run was labelled.") : _("The label was removed."));
}

gboolean clg_command_history(ClgCall *call, GError **error)
{
    const ClgOptions *options = &call->options;
    guint changes = (options->label != NULL) + options->delete + options->split + options->merge;

    if (changes > 1 || options->n_words != changes + options->merge)
        return clg_refuse(error,
                          _("To change a run, give one of --label TEXT RUN, --delete RUN, --split RUN and "
                            "--merge RUN OTHER. RUN is a file, or an id that “history” shows."));
    if (changes && !change_run(call, error))
        return FALSE;
    /* After a change, a script gets the history as it now is. */
    return (changes && !call->json) || list_runs(call, error);
}

GPtrArray *clg_call_choose_comparisons(const ClgCall *call, GError **error)
{
    const ClgOptions *options = &call->options;

    if (options->n_words != 0 && options->n_words != 2) {
        clg_refuse(error, _("Name both BEFORE and AFTER, or neither."));
        return NULL;
    }

    g_autoptr(ClgHistory) history = clg_store_load();
    g_autoptr(GPtrArray) known = options->device ? select_known(options, history, error) : NULL;
    if (options->device && !known)
        return NULL;
    CLG_EACH (const ClgDamagedFile, file, history->damaged)
        clg_terminal_note("%s", file->message);
    return clg_compare_choose(history, known, options->words[0], options->n_words ? options->words[1] : NULL,
                              error);
}

void clg_call_show_comparisons(ClgCall *call, GPtrArray *comparisons)
{
    if (call->json)
        clg_json_add_comparisons(call->json, comparisons);
    for (guint i = 0; i < comparisons->len; i++) {
        clg_section_comparison(call->document, comparisons->pdata[i]);
        call->problem |= clg_comparison_has_problem(comparisons->pdata[i]);
    }
}

gboolean clg_command_compare(ClgCall *call, GError **error)
{
    g_autoptr(GPtrArray) comparisons = clg_call_choose_comparisons(call, error);

    if (comparisons)
        clg_call_show_comparisons(call, comparisons);
    return comparisons != NULL;
}

static void keep_failure(GError **all, GError *failure)
{
    if (*all) {
        g_prefix_error(&failure, "%s\n", (*all)->message);
        g_error_free(*all);
    }
    *all = failure;
}

static void count_imported(ClgCall *call, guint added, guint known)
{
    g_autoptr(GString) text = g_string_new(NULL);

    g_string_printf(text,
                    ngettext("%u run was added to the history.", "%u runs were added to the history.", added),
                    added);
    if (known) {
        g_string_append_c(text, ' ');
        g_string_append_printf(text, ngettext("%u was there already.", "%u were there already.", known),
                               known);
    }
    confirm(call, text->str);
}

/* One bad file does not hold back the others. */
gboolean clg_command_import(ClgCall *call, GError **error)
{
    g_autoptr(ClgHistory) history = clg_store_load();
    g_autoptr(GPtrArray) runs = clg_run_array_new();
    GError *failures = NULL;
    guint added = 0;

    for (GStrv path = call->options.words; *path; path++) {
        GError *failure = NULL;
        guint count = 0;
        GPtrArray *imported = clg_store_import(*path, history, &count, &failure);
        added += count;
        if (imported)
            g_ptr_array_extend_and_steal(runs, imported);
        else
            keep_failure(&failures, failure);
    }
    if (call->json)
        clg_json_add_runs(call->json, runs);
    else if (runs->len > 0 || !failures)
        count_imported(call, added, runs->len - MIN(added, runs->len));
    if (failures)
        g_propagate_error(error, failures);
    return !failures;
}
