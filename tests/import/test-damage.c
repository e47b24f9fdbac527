/* Each kind of damage, done to a dump in each format, must change nothing that is read. */
#include "dumps.h"

static const struct {
    const char *name;
    const char *pattern;
    const char *replacement;
} damages[] = {
    {"crlf", "\\n", "\r\n"},
    {"byte-order mark", "\\A", "\xef\xbb\xbf"},
    {"no last newline", "\\n\\z", ""},
    {"fence and prompt", "(?s)\\A(.*)\\z", "```console\nalice@box:~$ clinfo\n\\1```\n"},
    {"forum tags", "(?s)\\A(.*)\\n\\z", "[code]\\1[/code]"},
    {"indented", "^", "    "},
    {"indentation lost", "^ +", ""},
    {"quoted", "^", "> "},
    {"log times", "^", "2024-05-06T07:08:09.1234567Z "},
    {"colours", "^(.+)$", "\x1b[32m\\1\x1b[0m"},
    {"trailing spaces", "$", "   "},
    {"blank lines", "\\n", "\n\n"},
    {"no-break spaces", " ", "\xc2\xa0"},
    {"tabs to spaces", "\\t", "    "},
    {"spaces to tabs", " {2,}", "\t"},
    {"wrapped between words", "(Extensions:?\\s+cl_khr_icd cl_khr_fp64) ", "\\1\n"},
};

static char *replace(const char *text, const char *pattern, const char *replacement)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_NEWLINE_LF, 0, NULL);
    return g_regex_replace(regex, text, -1, 0, replacement, 0, NULL);
}

static void assert_reads_alike(const char *clean, const ClgInventory *damaged)
{
    g_autoptr(ClgInventory) expected = open_text(clean);
    g_autofree char *wanted = describe(expected), *found = describe(damaged);
    gsize same = 0;

    while (found[same] && found[same] == wanted[same])
        same++;
    g_assert_cmpstr(found + same, ==, wanted + same);
}

static void assert_survives(const char *clean, const char *pattern, const char *replacement)
{
    g_autofree char *text = replace(clean, pattern, replacement);
    g_autoptr(ClgInventory) damaged = open_text(text);
    assert_reads_alike(clean, damaged);
}

static void test_pasting_changes_nothing(gconstpointer name)
{
    g_autofree char *clean = read_fixture(name);

    for (gsize i = 0; i < G_N_ELEMENTS(damages); i++) {
        g_test_message("%s", damages[i].name);
        assert_survives(clean, damages[i].pattern, damages[i].replacement);
    }
}

static void test_collapsed_spaces_change_nothing(gconstpointer name)
{
    g_autofree char *fixture = read_fixture(name);
    /* Without columns, an unknown property cannot be told from a message. */
    g_autofree char *clean = replace(fixture, "^.*warp drive.*\\n", "");
    assert_survives(clean, "[ \\t]+", " ");
}

static void test_wrapping_changes_nothing(gconstpointer name)
{
    g_autofree char *fixture = read_fixture(name);
    g_autofree char *clean = replace(fixture, "\\t", "       ");

    for (guint width = 72; width <= 100; width++) {
        g_autofree char *pattern = g_strdup_printf("(.{%u})(?=.)", width);
        g_test_message("%u columns", width);
        assert_survives(clean, pattern, "\\1\n");
    }
}

static void test_utf16_changes_nothing(gconstpointer name)
{
    g_autofree char *clean = read_fixture(name);
    g_autofree char *marked = g_strconcat("\xef\xbb\xbf", clean, NULL);

    for (int big = 0; big < 2; big++) {
        gsize size;
        char *wide = g_convert(marked, -1, big ? "UTF-16BE" : "UTF-16LE", "UTF-8", NULL, &size, NULL);
        g_autoptr(GBytes) bytes = g_bytes_new_take(wide, size);
        g_autoptr(ClgMachine) machine = clg_open_bytes(bytes, "wide", NULL);
        assert_reads_alike(clean, machine->inventory);
    }
}

/* Wherever the cut falls: what is read is true, and a dump that stops before its last line says so. */
static void test_a_cut_dump_holds_nothing_false(gconstpointer name)
{
    g_autofree char *clean = read_fixture(name);
    g_autoptr(ClgInventory) whole = open_text(clean);

    for (gsize size = strstr(clean, "Example GPU") - clean; size < strlen(clean);
         size += g_test_rand_int_range(1, 12)) {
        g_autofree char *text = g_strndup(clean, size);
        g_autoptr(ClgInventory) cut = open_text(text);

        g_test_message("%zu bytes", size);
        if (cut->devices->len < 2 ||
            !clg_values_get(((ClgDevice *)cut->devices->pdata[1])->properties, "CL_DEVICE_EXTENSIONS"))
            g_assert_true(has_note(cut, "cut off"));
        for (guint i = 0; i < cut->devices->len; i++) {
            ClgDevice *device = cut->devices->pdata[i];
            /* A cut exactly between two extensions, at the very end, cannot be seen. */
            if (!has_note(cut, "cut off"))
                g_hash_table_remove(device->properties->values, "CL_DEVICE_EXTENSIONS");
            assert_no_differences(device, whole->devices->pdata[i]);
        }
    }
}

static void test_messages_are_kept(gconstpointer name)
{
    g_autofree char *clean = read_fixture(name);
    g_autofree char *logged = replace(clean, "^(.*(Max work group size|_GROUP_SIZE):?\\s+256)$",
                                      "\\1\n=== CL_PROGRAM_BUILD_LOG ===\n  fatal error:  no such file");
    g_autofree char *text = g_strconcat("*** CAL version mismatch:\n", logged, "Thanks!\n", NULL);
    g_autoptr(ClgInventory) whole = open_text(clean), noisy = open_text(text);

    g_assert_true(has_note(noisy, "CAL version mismatch"));
    g_assert_true(g_str_has_suffix(name, ".json") || has_note(noisy, "fatal error:  no such file"));
    g_assert_false(has_note(noisy, "cut off"));
    assert_no_differences(noisy->devices->pdata[1], whole->devices->pdata[1]);
}

int main(int argc, char **argv)
{
    static const char *const formats[] = {"plain.txt", "raw.txt", "dump.json", "amd.txt"};
    static const struct {
        const char *name;
        GTestDataFunc run;
    } tests[] = {
        {"pasting-changes-nothing", test_pasting_changes_nothing},
        {"collapsed-spaces-change-nothing", test_collapsed_spaces_change_nothing},
        {"wrapping-changes-nothing", test_wrapping_changes_nothing},
        {"utf16-changes-nothing", test_utf16_changes_nothing},
        {"a-cut-dump-holds-nothing-false", test_a_cut_dump_holds_nothing_false},
        {"messages-are-kept", test_messages_are_kept},
    };

    clg_test_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(tests); i++) {
        for (gsize j = 0; j < G_N_ELEMENTS(formats); j++) {
            g_autofree char *path = g_strdup_printf("/damage/%s/%s", tests[i].name, formats[j]);
            g_test_add_data_func(path, formats[j], tests[i].run);
        }
    }
    return g_test_run();
}
