#include "cli/commands.h"

#include "report/writers.h"

#define INVENTORY "{\"platforms\": [], \"drivers\": []}"
#define RUNS "{\"runs\": []}"
#define RESULTS "{\"results\": []}"

enum {
    HELP_WIDTH = 80
};

static const ClgCommand commands[] = {
    {"list", clg_command_list, CLG_TAKES_PROBE, 0, 1, INVENTORY, N_("[FILE]"),
     N_("Show the platforms and their devices"),
     N_("FILE is a saved run, a snapshot or the output of clinfo; - is standard input. Without one, this "
        "computer’s drivers are asked.")},
    {"info", clg_command_info, CLG_TAKES_PROBE, 0, 1, INVENTORY, N_("[FILE]"), N_("Show every capability"),
     N_("FILE is a saved run, a snapshot or the output of clinfo; - is standard input. Without one, this "
        "computer’s drivers are asked.")},
    {"diff", clg_command_diff, CLG_TAKES_PROBE, 2, 2, "{\"differences\": []}", "A B",
     N_("Show the capabilities that differ between two devices"),
     N_("Each side is device:N for a device of this computer, a FILE, or FILE:N for one of a file’s "
        "devices.")},
    {"doctor", clg_command_doctor, CLG_TAKES_ROOT | CLG_TAKES_DRIVER | CLG_TAKES_TIMEOUT, 0, 1,
     "{\"findings\": []}", N_("[FILE]"), N_("Say whether your GPU is detected, and if not, what fixes it"),
     N_("The doctor changes nothing: it shows commands for you to run. With a FILE, it judges a snapshot or "
        "the "
        "output of clinfo.")},
    {"bench", clg_command_bench, CLG_TAKES_PROBE | CLG_TAKES_SUITE, 0, 0, RUNS, "",
     N_("Run checked benchmarks and save the results"),
     N_("By default sort, fft and printf run on every working device. “all” adds the other tests, but for "
        "printf-conformance.")},
    {"kernel", clg_command_kernel, CLG_TAKES_PROBE | CLG_TAKES_KERNEL, 1, 1,
     "{\"status\": \"failed\", \"build_log\": null, \"output\": null, \"seconds\": null}", N_("FILE.cl"),
     N_("Build and run a kernel of your own"),
     N_("An ARGUMENT is a number (uint:16, float4:1,2,3,4), a buffer of so many elements filled with zero, "
        "count "
        "or random (buffer:float:1024:zero), or bytes of local memory (local:4096). The kernel runs on the "
        "first "
        "GPU, or else the first device. Up to 1 MiB of its output is shown.")},
    {"history", clg_command_history, CLG_TAKES_PROBE | CLG_TAKES_HISTORY, 0, 2, RUNS, N_("[RUN [OTHER]]"),
     N_("List, label or delete saved runs"), N_("RUN is a run’s file, or the id that the list shows.")},
    {"compare", clg_command_compare, CLG_TAKES_PROBE, 0, 2, RESULTS, N_("[BEFORE AFTER]"),
     N_("Say whether a driver is faster, slower or broken"),
     N_("Each side is a run’s file, id or label, or a driver version. By default the newest run stands "
        "against "
        "the driver before it. The exit status is 1 if a test is slower or broken.")},
    {"ab", clg_command_ab, CLG_TAKES_DEVICE | CLG_TAKES_TIMEOUT | CLG_TAKES_SUITE, 2, 2, RESULTS,
     N_("DRIVER_A DRIVER_B"), N_("Compare two installed drivers in alternating rounds"),
     N_("Each driver is a library or an .icd file. DRIVER_A is “before” and DRIVER_B is “after”.")},
    {"import", clg_command_import, 0, 1, G_MAXUINT, RUNS, N_("RUN…"),
     N_("Add runs made elsewhere to the history"),
     N_("RUN is a .clgauge file. A run that is there already is not added again.")},
    {"export", clg_command_export, CLG_TAKES_PROBE | CLG_TAKES_EXPORT, 0, G_MAXUINT, "{\"file\": null}",
     N_("--output OUT [FILE…]"), N_("Write a report or a chart to pass on"),
     N_("OUT ends in .html, .pdf, .md, .txt, .csv, .json or .clgauge for a report, or in .png or .svg for a "
        "chart. "
        "Without a FILE, the report covers this computer and its latest runs.")},
};

const ClgCommand *clg_commands_find(const char *name)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_strcmp0(commands[i].name, name) == 0)
            return &commands[i];
    return NULL;
}

char *clg_commands_describe(void)
{
    g_autoptr(ClgDocument) document = clg_document_new(NULL);

    clg_document_add_paragraph(document, CLG_TONE_PLAIN, NULL, _("Usage: clgauge-cli COMMAND [OPTION…]"));
    clg_document_add_paragraph(document, CLG_TONE_PLAIN, NULL, _("Inspect and benchmark OpenCL devices."));
    ClgTable *table = clg_document_add_table(document, "kl", NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        clg_table_add_field(table, commands[i].name, _(commands[i].summary));
    clg_document_add_paragraph(
        document, CLG_TONE_PLAIN, NULL,
        _("“clgauge-cli COMMAND --help” shows a command’s options, and --version shows the "
          "version. Every command takes --json."));
    clg_document_add_paragraph(
        document, CLG_TONE_PLAIN, NULL,
        _("The exit status is 0 if all is well, 1 if a problem was found, 2 for bad arguments "
          "or an unreadable file, and 3 if there is no device."));
    return clg_write_terminal(document, HELP_WIDTH, FALSE);
}

char *clg_commands_describe_one(const ClgCommand *command, GOptionContext *context)
{
    g_autoptr(ClgDocument) document = clg_document_new(NULL);

    clg_document_add_paragraph(document, CLG_TONE_PLAIN, NULL, _(command->details));
    if (command->takes & CLG_TAKES_SUITE) {
        ClgTable *table = clg_document_add_table(document, "kl", NULL);
        for (guint i = 0; i < clg_n_tests; i++)
            clg_table_add_field(table, clg_tests[i].name, _(clg_tests[i].meaning));
    }

    g_autofree char *details = g_strchomp(clg_write_terminal(document, HELP_WIDTH, FALSE));
    g_option_context_set_summary(context, _(command->summary));
    g_option_context_set_description(context, details);
    return g_option_context_get_help(context, TRUE, NULL);
}
