#include "session.h"

const char *clg_test_get(const ClgTestCli *cli, const char *path)
{
    static GString *text;
    g_autoptr(JsonNode) matches = json_path_query(path, cli->json, NULL);
    JsonArray *array = json_node_get_array(matches);

    text = text ? g_string_truncate(text, 0) : g_string_new(NULL);
    for (guint i = 0; i < json_array_get_length(array); i++) {
        JsonNode *node = json_array_get_element(array, i);
        g_autofree char *value = json_node_get_value_type(node) == G_TYPE_STRING
                                     ? json_node_dup_string(node)
                                     : json_to_string(node, FALSE);
        g_string_append_printf(text, "%s%s", i ? "," : "", value);
    }
    return text->str;
}

char *clg_test_file(const char *name, const char *contents, gssize length)
{
    g_autofree char *folder = clg_test_folder();
    char *path = g_build_filename(folder, name, NULL);

    g_assert_true(g_file_set_contents(path, contents, length, NULL));
    return path;
}

void clg_test_forget_runs(void)
{
    g_autofree char *folder = clg_test_folder();
    g_setenv("XDG_DATA_HOME", folder, TRUE);
}

GSubprocess *clg_test_start(const char *fault, const char *arguments)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_autofree char *program = g_shell_quote(g_getenv("CLGAUGE_CLI"));
    g_autofree char *line = g_strjoin(" ", program, arguments, NULL);
    g_auto(GStrv) argv = NULL;

    g_assert_true(g_shell_parse_argv(line, NULL, &argv, NULL));
    g_subprocess_launcher_setenv(launcher, "CLGAUGE_FAULT", fault, TRUE);
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, NULL);
    g_assert_nonnull(process);
    return process;
}

char *clg_test_await_note(GSubprocess *process, const char *text)
{
    GString *seen = g_string_new(NULL);
    char byte;

    while (!g_str_has_suffix(seen->str, text) &&
           g_input_stream_read(g_subprocess_get_stderr_pipe(process), &byte, 1, NULL, NULL) == 1)
        g_string_append_c(seen, byte);
    assert_holds(seen->str, text);
    return g_string_free(seen, FALSE);
}

ClgTestCli *clg_test_collect(GSubprocess *process)
{
    ClgTestCli *cli = g_new0(ClgTestCli, 1);

    g_assert_true(g_subprocess_communicate_utf8(process, NULL, NULL, &cli->out, &cli->err, NULL));
    g_test_message("%.4000s%.4000s", cli->out, cli->err);
    g_assert_true(g_subprocess_get_if_exited(process));
    cli->status = g_subprocess_get_exit_status(process);
    cli->json = json_from_string(cli->out, NULL);
    g_assert_nonnull(cli->json);
    return cli;
}
