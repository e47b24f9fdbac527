#include "layout.h"

#include <glib/gstdio.h>
#include <unistd.h>

/* The group root would mean that nobody else is meant to have the file. */
static guint group_of_files(void)
{
    return getuid() == 0 ? 109 : getgid();
}

static char *prepare(const char *root, const char *path)
{
    char *full = g_build_filename(root, path, NULL);
    g_autofree char *folder = g_path_get_dirname(full);

    g_assert_cmpint(g_mkdir_with_parents(folder, 0755), ==, 0);
    g_remove(full);
    return full;
}

static void write_bytes(const char *root, const char *path, const char *bytes, gssize length)
{
    g_autofree char *full = prepare(root, path);

    g_assert_true(g_file_set_contents_full(full, bytes, length, G_FILE_SET_CONTENTS_NONE, 0666, NULL));
    g_assert_cmpint(chown(full, -1, group_of_files()), ==, 0);
    g_assert_cmpint(chmod(full, 0666), ==, 0);
}

static void write_elf(const char *root, char **words)
{
    gboolean is_32 = g_str_equal(words[0], "elf32");
    char header[64] = {0x7f, 'E', 'L', 'F', is_32 ? 1 : 2, 1, 1, [16] = 3, [18] = is_32 ? 3 : 62};
    g_autofree char *rest = g_strjoinv(" ", words + 2);
    g_autoptr(GString) bytes = g_string_append(g_string_new_len(header, sizeof header), rest);

    write_bytes(root, words[1], bytes->str, (gssize)bytes->len);
}

static void apply(const char *root, const char *description);

static void write_pci(const char *root, char **words)
{
    g_autoptr(GString) more =
        g_string_new("sys/bus/pci/devices/$1->../../../devices/pci0000:00/$1;"
                     "$0/class=0x$2\\n; $0/vendor=0x$3\\n; $0/device=0x$4\\n; rm $0/driver;");

    if (words[5])
        g_string_append(more, "$0/driver->../../../bus/pci/drivers/$5;");
    if (words[5] && words[6])
        g_string_append(more, "dir $0/drm/$6; dev/dri/$6=;");
    g_string_replace(more, "$0", "sys/devices/pci0000:00/$1", 0);
    for (int i = 1; words[i]; i++)
        g_string_replace(more, (char[]){'$', (char)('0' + i), '\0'}, words[i], 0);
    apply(root, more->str);
}

static void apply_command(const char *root, const char *statement)
{
    g_auto(GStrv) words = g_strsplit(statement, " ", -1);
    g_autofree char *last = g_build_filename(root, words[g_strv_length(words) - 1], NULL);

    if (g_str_equal(words[0], "pci"))
        write_pci(root, words);
    else if (g_str_has_prefix(words[0], "elf"))
        write_elf(root, words);
    else if (g_str_equal(words[0], "dir"))
        g_assert_cmpint(g_mkdir_with_parents(last, 0755), ==, 0);
    else if (g_str_equal(words[0], "chmod"))
        g_assert_cmpint(chmod(last, g_ascii_strtoull(words[1], NULL, 8)), ==, 0);
    else if (g_str_equal(words[0], "rm"))
        g_remove(last);
    else
        g_error("Unknown statement: %s", statement);
}

static void apply(const char *root, const char *description)
{
    g_auto(GStrv) statements = g_strsplit(description, ";", -1);

    for (char **statement = statements; *statement; statement++) {
        char *equals = strchr(g_strchug(*statement), '='), *arrow = strstr(*statement, "->");
        if (equals) {
            g_autofree char *plain = g_strcompress(equals + 1);
            g_autofree char *group = g_strdup_printf("%u", group_of_files());
            g_autoptr(GString) text = g_string_new(plain);
            g_string_replace(text, "@GID@", group, 0);
            *equals = '\0';
            write_bytes(root, *statement, text->str, -1);
        } else if (arrow) {
            *arrow = '\0';
            g_autofree char *link = prepare(root, *statement);
            g_assert_cmpint(symlink(arrow + 2, link), ==, 0);
        } else if (**statement) {
            apply_command(root, *statement);
        }
    }
}

char *layout_build(const char *description)
{
    char *root = clg_test_folder();
    apply(root, description);
    return root;
}

void assert_diagnosis(const ClgDiagnosis *diagnosis, const char *findings, const char *phrases)
{
    g_autoptr(GString) found = g_string_new(NULL);
    g_autoptr(GString) all = g_string_new(diagnosis->verdict.sentence);
    g_auto(GStrv) wanted = g_strsplit(phrases ? phrases : "", "|", -1);

    for (guint i = 0; i < diagnosis->gpus->len; i++)
        g_string_append_printf(all, "\nGPU: %s", ((ClgGpu *)diagnosis->gpus->pdata[i])->name);
    for (guint i = 0; i < diagnosis->findings->len; i++) {
        const ClgFinding *finding = diagnosis->findings->pdata[i];
        g_string_append_printf(found, "%s%s:%s", i ? " " : "", clg_severities[finding->severity].word,
                               finding->id);
        g_string_append_printf(all, "\n[%s] %s\n%s\nFix: %s\n%s", finding->id, finding->summary,
                               finding->evidence, finding->fix ? finding->fix : "",
                               finding->command ? finding->command : "");
        g_assert_cmpstr(finding->evidence, !=, "");
        g_assert_true(finding->fix || finding->severity == CLG_SEVERITY_INFO);
    }
    g_test_message("%s", all->str);
    if (!g_str_equal(found->str, findings))
        g_test_fail_printf("Expected “%s”, found “%s”", findings, found->str);
    g_assert_false(diagnosis->verdict.good && clg_diagnosis_has_error(diagnosis));
    for (char **phrase = wanted; *phrase; phrase++)
        if (**phrase == '!' ? strstr(all->str, *phrase + 1) != NULL : !strstr(all->str, *phrase))
            g_test_fail_printf("Expected: %s", *phrase);
}
