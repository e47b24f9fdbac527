/* What export does. The program that loads this module supplies all but the writers. */
#include "cli/command.h"
#include "import/open.h"
#include "report/export.h"

static gboolean export_comparison(const ClgCall *call, ClgSubject *subject, GError **error)
{
    g_autoptr(GPtrArray) comparisons = clg_call_choose_comparisons(call, error);

    if (!comparisons)
        return FALSE;
    if (comparisons->len > 1)
        return clg_refuse(error, _("Several devices have run both drivers. Choose one with --device."));
    subject->comparison = comparisons->pdata[0];
    return clg_export_file(subject, call->options.output, error);
}

static gboolean export_machine(const ClgCall *call, ClgSubject *subject, GError **error)
{
    const ClgOptions *options = &call->options;
    g_autoptr(ClgMachine) machine = clg_call_examine(call, options->words[0], error);

    if (!machine)
        return FALSE;
    if (options->device) {
        g_autoptr(GPtrArray) devices = clg_inventory_select(machine->inventory, options->device, error);
        if (!devices)
            return FALSE;
        if (devices->len > 1)
            return clg_refuse(error, _("Several devices match. Give --device the number that “list” shows."));
        subject->device = devices->pdata[0];
    }
    subject->machine = machine;
    return clg_export_file(subject, options->output, error);
}

static gboolean export_runs(const ClgCall *call, ClgSubject *subject, GError **error)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    if (call->options.device)
        return clg_refuse(error, _("--device goes with one file at most."));
    for (GStrv path = call->options.words; *path; path++) {
        g_autoptr(ClgMachine) machine = clg_open_path(*path, error);
        if (!machine)
            return FALSE;
        if (machine->runs->len == 0) {
            g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("“%s” holds no run. Export it by itself."),
                        machine->name);
            return FALSE;
        }
        clg_runs_extend(runs, machine->runs);
    }
    subject->runs = runs;
    return clg_export_file(subject, call->options.output, error);
}

static gboolean is_same_file(const char *a, const char *b)
{
    g_autofree char *real_a = realpath(a, NULL);
    g_autofree char *real_b = realpath(b, NULL);

    return real_a && g_strcmp0(real_a, real_b) == 0;
}

static gboolean write_report(const ClgCall *call, GError **error)
{
    const ClgOptions *options = &call->options;
    ClgSubject subject = {.chart = options->chart};

    if (!options->output)
        return clg_refuse(error, _("Name the file to write, as in --output report.html."));
    if (!clg_format_for_path(options->output, error))
        return FALSE;
    for (GStrv path = options->words; *path; path++)
        if (is_same_file(*path, options->output))
            return clg_refuse(
                error, _("The report would replace the file that it is made from. Choose another name."));
    if (options->compare)
        return export_comparison(call, &subject, error);
    return options->n_words > 1 ? export_runs(call, &subject, error) : export_machine(call, &subject, error);
}

gboolean clg_export_module_run(ClgCall *call, GError **error)
{
    if (!write_report(call, error)) {
        /* A report needs no device, so one that is named and missing is a mistake in the arguments. */
        if (g_error_matches(*error, CLG_ERROR, CLG_ERROR_NO_DEVICE))
            (*error)->code = CLG_ERROR_USAGE;
        return FALSE;
    }

    g_autofree char *path = g_utf8_make_valid(call->options.output, -1);
    if (call->json)
        json_object_set_string_member(call->json, "file", path);
    else
        clg_call_show_saved(call, path);
    return TRUE;
}
