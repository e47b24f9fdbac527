/* Finds the command, runs it, and turns what came of it into output and an exit status. */
#include "cli/commands.h"
#include "cli/terminal.h"
#include "cli/watcher.h"

enum {
    EXIT_PROBLEM = 1,
    EXIT_USAGE = 2,
    EXIT_NO_DEVICE = 3,
    EXIT_SIGNAL = 128,
};

/* Looks before parsing, since a failure to parse must be JSON too. */
static gboolean has_option(GStrv argv, const char *option)
{
    for (GStrv word = argv + 1; *word && !g_str_equal(*word, "--"); word++)
        if (g_str_equal(*word, option))
            return TRUE;
    return FALSE;
}

/* Takes the command's name out of `argv`. Options may come before it, and so may the word "help". */
static const ClgCommand *take_command(GStrv argv)
{
    if (g_strcmp0(argv[1], "help") == 0)
        argv[1] = "--help";
    for (GStrv word = argv + 1; *word; word++) {
        const ClgCommand *command = clg_commands_find(*word);
        if (command)
            memmove(word, word + 1, g_strv_length(word) * sizeof *word);
        if (command || argv[1][0] != '-')
            return command;
    }
    return NULL;
}

static gboolean answer(ClgCall *call, const char *key, const char *value, const char *text)
{
    if (call->json)
        json_object_set_string_member(call->json, key, value);
    else
        call->problem = !clg_terminal_print(text);
    return TRUE;
}

static gboolean run_without_command(ClgCall *call, GStrv argv, GError **error)
{
    g_autofree char *help = clg_commands_describe();

    if (has_option(argv, "--help") || has_option(argv, "-h"))
        return answer(call, "help", help, help);
    if (argv[1] && argv[1][0] != '-') {
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("“%s” is not a command. See “clgauge-cli --help”."),
                    argv[1]);
        return FALSE;
    }
    if (!call->json)
        clg_terminal_note("%s\n", g_strchomp(help));
    return clg_refuse(error, _("Name a command, such as “list”, “doctor” or “bench”."));
}

static gboolean run_command(ClgCall *call, const ClgCommand *command, GStrv argv, GError **error)
{
    g_autofree char *name = g_strconcat("clgauge-cli ", command->name, NULL);
    const char *usage = *command->usage ? _(command->usage) : "";
    g_autoptr(GOptionContext) context = clg_options_new_context(&call->options, command->takes, usage);

    g_set_prgname(name);
    if (!clg_options_parse(&call->options, context, argv, error))
        return FALSE;
    if (call->options.help) {
        g_autofree char *help = clg_commands_describe_one(command, context);
        return answer(call, "help", help, help);
    }
    if (call->options.n_words < command->least_words) {
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("Something is missing. The command is “%s %s”."),
                    name, usage);
        return FALSE;
    }
    if (call->options.n_words > command->most_words) {
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, _("“%s” was not expected here. See “%s --help”."),
                    call->options.words[command->most_words], name);
        return FALSE;
    }
    return command->run(call, error);
}

static gboolean is_interruption(const GError *error)
{
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static int choose_status(const ClgCall *call, const GError *error)
{
    if (!error)
        return call->problem ? EXIT_PROBLEM : EXIT_SUCCESS;
    if (is_interruption(error))
        return EXIT_SIGNAL + clg_watcher_get_signal();
    if (error->domain != CLG_ERROR || error->code == CLG_ERROR_FAILED)
        return EXIT_PROBLEM;
    return error->code == CLG_ERROR_NO_DEVICE ? EXIT_NO_DEVICE : EXIT_USAGE;
}

static char *describe_error(const ClgCall *call, const GError *error)
{
    g_autofree char *message = g_utf8_make_valid(error->message, -1);

    if (is_interruption(error))
        return g_strdup(_("Stopped before the end."));
    if (g_error_matches(error, CLG_ERROR, CLG_ERROR_NO_DEVICE) && !call->options.device &&
        !call->options.n_words)
        return g_strjoin(" ", message, _("“clgauge-cli doctor” says why."), NULL);
    return g_steal_pointer(&message);
}

static void add_if_missing(JsonObject *promised, const char *key, JsonNode *value, gpointer root)
{
    if (!json_object_has_member(root, key))
        json_object_set_member(root, key, json_node_copy(value));
}

static int finish(ClgCall *call, const ClgCommand *command, const GError *error)
{
    int status = choose_status(call, error);
    g_autofree char *message = error ? describe_error(call, error) : NULL;

    if (call->json && error)
        clg_json_add_error(call->json, message);
    if (call->json && error && status != EXIT_USAGE) {
        g_autoptr(JsonNode) promised = json_from_string(command->promised, NULL);
        json_object_foreach_member(json_node_get_object(promised), add_if_missing, call->json);
    }

    g_autofree char *text =
        call->json ? clg_json_finish(call->json, CLG_JSON_LOCAL) : clg_terminal_render(call->document);
    if (!clg_terminal_print(text) && status == EXIT_SUCCESS)
        status = EXIT_PROBLEM;
    if (message)
        clg_terminal_note("clgauge-cli: %s", message);
    return status;
}

int main(int argc, char **argv)
{
    clg_init();

    g_autoptr(GError) error = NULL;
    g_autoptr(ClgDocument) document = clg_document_new(NULL);
    g_autoptr(JsonObject) json = has_option(argv, "--json") ? json_object_new() : NULL;
    ClgCall call = {.document = document, .json = json};
    const ClgCommand *command = take_command(argv);

    if (has_option(argv, "--version"))
        answer(&call, "version", CLG_VERSION, "clgauge-cli " CLG_VERSION "\n");
    else if (command)
        run_command(&call, command, argv, &error);
    else
        run_without_command(&call, argv, &error);

    int status = finish(&call, command, error);
    clg_options_clear(&call.options);
    return status;
}
