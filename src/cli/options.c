#include "cli/options.h"

enum {
    MAX_TIMEOUT = 86400
};

/* Text is taken as a file name would be, since GLib refuses other text that the locale cannot spell. */
#define TEXT G_OPTION_ARG_FILENAME
#define LIST G_OPTION_ARG_FILENAME_ARRAY
#define FLAG G_OPTION_ARG_NONE
#define FIELD(name) G_STRUCT_OFFSET(ClgOptions, name)

static const struct {
    ClgTakes group; /* 0 for every command */
    GOptionArg type;
    const char *name;
    glong field;
    const char *placeholder;
    const char *help;
    char letter;
} table[] = {
    // clang-format off
    {CLG_TAKES_ROOT, TEXT, "root", FIELD(root), N_("DIR"), N_("Judge the files under DIR, and start no driver")},
    {CLG_TAKES_SUITE, LIST, "test", FIELD(tests), N_("NAME,…"), N_("The tests to run, or “all”")},
    {CLG_TAKES_SUITE, LIST, "size", FIELD(sizes), "N", N_("Keys to sort, or the FFT’s length; may be repeated")},
    {CLG_TAKES_SUITE, TEXT, "batch", FIELD(batch), "N", N_("Transforms in one execution of the FFT")},
    {CLG_TAKES_SUITE, TEXT, "rounds", FIELD(rounds), "N", N_("Rounds to run (default: until figures agree)")},
    {CLG_TAKES_SUITE, TEXT, "label", FIELD(label), N_("TEXT"), N_("A note to keep with the run")},
    {CLG_TAKES_SUITE, FLAG, "no-save", FIELD(no_save), NULL, N_("Do not save the run")},
    {CLG_TAKES_SUITE, TEXT, "save-in", FIELD(save_in), N_("DIR"), N_("Save the run in DIR, not in the history")},
    {CLG_TAKES_SUITE, TEXT, "shape", FIELD(shape), "auto|gpu|cpu", N_("Force the kernels made for a GPU or a CPU")},
    {CLG_TAKES_SUITE, TEXT, "max-work-group", FIELD(max_work_group), "N", N_("Use work-groups of at most N work-items")},
    {CLG_TAKES_KERNEL, TEXT, "name", FIELD(name), N_("KERNEL"), N_("The kernel to run (default: the only one)")},
    {CLG_TAKES_KERNEL, TEXT, "global", FIELD(global), "N[,N…]", N_("Work-items (default: the shortest buffer, or 16)")},
    {CLG_TAKES_KERNEL, TEXT, "local", FIELD(local), "N[,N…]", N_("Work-group size (default: the driver’s choice)")},
    {CLG_TAKES_KERNEL, LIST, "arg", FIELD(arguments), N_("ARGUMENT"), N_("The kernel’s next argument; may be repeated")},
    {CLG_TAKES_KERNEL, TEXT, "options", FIELD(build_options), N_("TEXT"), N_("Options for the compiler")},
    {CLG_TAKES_KERNEL, TEXT, "dump", FIELD(dump), N_("ARGUMENT"), N_("Show a buffer, by name or by position from 0")},
    {CLG_TAKES_HISTORY, TEXT, "filter", FIELD(filter), N_("TEXT"), N_("List only the runs that hold these words")},
    {CLG_TAKES_HISTORY, TEXT, "label", FIELD(label), N_("TEXT"), N_("Label RUN; an empty TEXT removes its label")},
    {CLG_TAKES_HISTORY, FLAG, "delete", FIELD(delete), NULL, N_("Set RUN aside; importing brings it back")},
    {CLG_TAKES_HISTORY, FLAG, "merge", FIELD(merge), NULL, N_("Record that RUN and OTHER come from one device")},
    {CLG_TAKES_HISTORY, FLAG, "split", FIELD(split), NULL, N_("Record that RUN comes from a device of its own")},
    {CLG_TAKES_EXPORT, TEXT, "output", FIELD(output), N_("OUT"), N_("The file to write; its suffix is the format"), 'o'},
    {CLG_TAKES_EXPORT, FLAG, "compare", FIELD(compare), NULL, N_("Report on a comparison, as “compare” makes it")},
    {CLG_TAKES_EXPORT, TEXT, "chart", FIELD(chart), N_("TEST"), N_("The chart in a picture, such as sort or fft:1024")},
    {CLG_TAKES_DEVICE, TEXT, "device", FIELD(device), N_("TEXT"), N_("A device’s number in “list”, or part of its name")},
    {CLG_TAKES_DRIVER, TEXT, "driver", FIELD(driver), N_("PATH"), N_("Use only this driver library or .icd file")},
    {CLG_TAKES_TIMEOUT, TEXT, "timeout", FIELD(timeout_text), N_("SECONDS"), N_("How long a driver may take over each stage")},
    {0, FLAG, "json", FIELD(json), NULL, N_("Print one JSON document")},
    {0, FLAG, "help", FIELD(help), NULL, N_("Show this help"), 'h'},
    {0, LIST, G_OPTION_REMAINING, FIELD(words)},
    // clang-format on
};

void clg_options_clear(ClgOptions *options)
{
    for (gsize i = 0; i < G_N_ELEMENTS(table); i++) {
        if (table[i].type == TEXT)
            g_clear_pointer(&G_STRUCT_MEMBER(char *, options, table[i].field), g_free);
        if (table[i].type == LIST)
            g_clear_pointer(&G_STRUCT_MEMBER(GStrv, options, table[i].field), g_strfreev);
    }
}

GOptionContext *clg_options_new_context(ClgOptions *options, ClgTakes takes, const char *usage)
{
    GOptionContext *context = g_option_context_new(usage);
    GOptionEntry entries[G_N_ELEMENTS(table) + 1] = {0};
    gsize count = 0;

    for (gsize i = 0; i < G_N_ELEMENTS(table); i++)
        if (!table[i].group || table[i].group & takes)
            entries[count++] = (GOptionEntry){.long_name = table[i].name,
                                              .short_name = table[i].letter,
                                              .arg = table[i].type,
                                              .arg_data = G_STRUCT_MEMBER_P(options, table[i].field),
                                              .description = table[i].help,
                                              .arg_description = table[i].placeholder};
    /* GLib's own help would print and exit, whether or not JSON was asked for. */
    g_option_context_set_help_enabled(context, FALSE);
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    return context;
}

static gboolean read_timeout(ClgOptions *options, GError **error)
{
    char *end;

    if (!options->timeout_text)
        return TRUE;
    options->timeout = g_ascii_strtod(options->timeout_text, &end);
    if (!*end && options->timeout > 0 && options->timeout <= MAX_TIMEOUT)
        return TRUE;
    g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE,
                _("--timeout takes a number of seconds above 0 and up to %d, such as 2.5, not “%s”."),
                MAX_TIMEOUT, options->timeout_text);
    return FALSE;
}

gboolean clg_options_parse(ClgOptions *options, GOptionContext *context, GStrv argv, GError **error)
{
    g_auto(GStrv) rest = g_strdupv(argv);
    g_autoptr(GError) cause = NULL;

    if (!g_option_context_parse_strv(context, &rest, &cause)) {
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("%s. See “%s --help”."), cause->message,
                    g_get_prgname());
        return FALSE;
    }
    if (!options->words)
        options->words = g_new0(char *, 1);
    options->n_words = g_strv_length(options->words);
    return read_timeout(options, error);
}

gboolean clg_options_read_number(const char *option, const char *text, guint64 least, guint64 most,
                                 guint64 *number, GError **error)
{
    if (!text || g_ascii_string_to_unsigned(text, 10, least, most, number, NULL))
        return TRUE;
    if (most == G_MAXUINT64)
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("%s takes a whole number above 0, not “%s”."),
                    option, text);
    else
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("%s takes a whole number from %u to %u, not “%s”."),
                    option, (guint)least, (guint)most, text);
    return FALSE;
}
