/* Help, mistakes on the command line, and the man page and completion that describe it. */
#include "session.h"

static const char *const commands[] = {"list",    "info",    "diff", "doctor", "bench", "kernel",
                                       "history", "compare", "ab",   "import", "export"};

static const struct {
    const char *arguments;
    const char *cause;
} mistakes[] = {
    {"", "Name a command"},
    {"frobnicate", "“frobnicate” is not a command"},
    {"list --bogus", "--bogus"},
    {"list --size 4", "--size"},
    {"list a b", "“b” was not expected"},
    {"list /no/such/file", "file"},
    {"list --driver /no/such/driver.icd", "driver.icd"},
    {"list --timeout 0", "--timeout"},
    {"list --timeout nan", "--timeout"},
    {"list --timeout 1,5", "“1,5”"},
    {"list --timeout '\xff'", "--timeout"},
    {"diff device:1", "diff A B"},
    {"doctor --root /no/such/folder", "folder"},
    {"bench --test sort,bogus", "bogus"},
    {"bench --size -1", "--size"},
    {"bench --size 99999999999999999999999", "--size"},
    {"bench --batch 0", "--batch"},
    {"bench --rounds 0", "from 1 to"},
    {"bench --shape round", "auto, gpu or cpu"},
    {"bench --max-work-group 1k", "“1k”"},
    {"bench --no-save --save-in .", "not both"},
    {"history --delete", "--delete RUN"},
    {"history --delete 123456789", "123456789"},
    {"compare 1.0", "both BEFORE and AFTER"},
    {"import", "import RUN"},
    {"export", "--output"},
    {"export --output report.docx", "pdf"},
};

static void test_a_mistake_is_named_in_text_and_in_json(void)
{
    for (gsize i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autoptr(ClgTestCli) json = clg_test_cli("%s --json", mistakes[i].arguments);
        g_autoptr(ClgTestCli) text = clg_test_cli("NO_COLOR=1 %s", mistakes[i].arguments);

        g_assert_cmpint(json->status, ==, 2);
        assert_holds(clg_test_get(json, "$.error.message"), mistakes[i].cause);
        g_assert_cmpint(text->status, ==, 2);
        g_assert_cmpstr(text->out, ==, "");
        assert_holds(text->err, mistakes[i].cause);
    }
}

static void test_version_and_help_are_json_on_request(void)
{
    g_autoptr(ClgTestCli) text = clg_test_cli("--version");
    g_autoptr(ClgTestCli) version = clg_test_cli("--version --json");
    g_autoptr(ClgTestCli) help = clg_test_cli("--json bench --help");

    g_assert_cmpstr(text->out, ==, "clgauge-cli " CLG_VERSION "\n");
    assert_json(version, "$.version", CLG_VERSION);
    g_assert_cmpint(help->status, ==, 0);
    assert_holds(clg_test_get(help, "$.help"), "printf-conformance");
}

static char *read_project_file(const char *path)
{
    char *text;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "..", path, NULL), &text, NULL, NULL));
    return text;
}

static void test_every_option_is_in_the_man_page_and_the_manual(void)
{
    g_autofree char *roff = read_project_file("data/man/clgauge-cli.1");
    g_autofree char *manual = read_project_file("docs/cli.md");
    g_autoptr(GString) man = g_string_new(roff);
    g_autoptr(GRegex) option = g_regex_new("--[a-z-]+", 0, 0, NULL);
    g_autoptr(ClgTestCli) overview = clg_test_cli("--help");

    g_string_replace(man, "\\-", "-", 0);
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        g_autoptr(ClgTestCli) help = clg_test_cli("%s --help", commands[i]);
        g_autoptr(GMatchInfo) match = NULL;

        assert_holds(overview->out, commands[i]);
        g_assert_cmpint(help->status, ==, 0);
        g_assert_true(g_regex_match(option, help->out, 0, &match));
        for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_autofree char *name = g_match_info_fetch(match, 0);
            assert_holds(man->str, name);
            assert_holds(manual, name);
        }
    }
}

static void assert_completes(const char *typed, const char *expected)
{
    static const char script[] = ". /usr/share/bash-completion/bash_completion; . \"$0\"\n"
                                 "COMP_LINE=\"clgauge-cli $1\" COMP_POINT=${#COMP_LINE}\n"
                                 "COMP_WORDS=($COMP_LINE) COMP_CWORD=$((${#COMP_WORDS[@]} - 1))\n"
                                 "_clgauge_cli \"$CLGAUGE_CLI\"; printf %s \"${COMPREPLY[*]}\"";
    const char *argv[] = {"bash", "-c",
                          script, g_test_get_filename(G_TEST_DIST, "../data/completion/clgauge-cli", NULL),
                          typed,  NULL};
    g_autofree char *offered = NULL;

    g_assert_true(
        g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &offered, NULL, NULL, NULL));
    g_assert_cmpstr(offered, ==, expected);
}

static void test_bash_completes_commands_options_and_tests(void)
{
    assert_completes("d", "diff doctor");
    assert_completes("bench --s", "--size --save-in --shape");
    assert_completes("export --o", "--output");
    assert_completes("bench --test sort,fp", "sort,fp32 sort,fp64 sort,fp16");
    assert_completes("ab --test printf-", "printf-conformance");
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/usage/a-mistake-is-named-in-text-and-in-json",
                    test_a_mistake_is_named_in_text_and_in_json);
    g_test_add_func("/usage/version-and-help-are-json-on-request", test_version_and_help_are_json_on_request);
    g_test_add_func("/usage/every-option-is-in-the-man-page-and-the-manual",
                    test_every_option_is_in_the_man_page_and_the_manual);
    g_test_add_func("/usage/bash-completes-commands-options-and-tests",
                    test_bash_completes_commands_options_and_tests);
    return g_test_run();
}
