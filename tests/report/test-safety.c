/* Text from drivers, files and users stays text, and gives nobody away. */
#include "fixture.h"

static const char *const awkward[] = {
    "<script>alert(1)</script>",
    "</td></details><!-- &amp; & ]]>",
    "a | b \\| `c` ``` *d* _e_ ~~f~~",
    "[x](y) ![z](y) www.a.test",
    "# \"one\" 'two', three; %s%n",
    "=1+2",
    "- 1. item",
    "12) item",
};

static void test_stays_text(gconstpointer suffix)
{
    gboolean has_elements = g_str_equal(suffix, "html") || g_str_equal(suffix, "md");
    const char *elements = "count(//*[not(ancestor::figure)])";
    g_autoptr(ClgMachine) plain = make_machine_saying("Harmless");
    g_autofree char *plain_path = export_as(&(ClgSubject){plain}, suffix);
    g_autofree char *expected = has_elements ? query(plain_path, elements) : NULL;

    for (gsize i = 0; i < G_N_ELEMENTS(awkward); i++) {
        g_autoptr(ClgMachine) machine = make_machine_saying(awkward[i]);
        g_autofree char *path = export_as(&(ClgSubject){machine}, suffix);
        g_autofree char *text = read_text(path);
        const char *same = awkward[i];

        assert_in_order(text, (const char *[]){same, "Operating system", same, "Seen:", same,
                                               "Join the group.", same, "printf: wrong", same, same, NULL});
        if (has_elements)
            assert_taken(query(path, elements), expected);
    }
}

static void test_data_stays_text(void)
{
    g_autoptr(ClgMachine) machine = make_machine_saying("=cmd|\"a\",b\r\nc\x1f\xff");
    g_autofree char *csv = export_as(&(ClgSubject){machine}, "csv");
    g_autofree char *json = export_as(&(ClgSubject){machine}, "json");

    assert_taken(evaluate(csv, "len(data), data[0]['label'], data[3]['status']"),
                 "(4, '\\'=cmd|\"a\",b\\nc\ufffd\ufffd', 'wrong')");
    assert_taken(evaluate(json, "repr(data['runs'][0]['label'])"), "'=cmd|\"a\",b\\r\\nc \ufffd'");
}

static void test_odd_characters(gconstpointer suffix)
{
    g_autoptr(ClgMachine) machine = make_machine_saying(
        "one\n\n    two\r\xff\xc0 \033[2J\a \xe2\x80\xae\xe2\x80\xac שלום \xef\xbf\xbf end");
    g_autofree char *path = export_as(&(ClgSubject){machine}, suffix);
    g_autofree char *text = read_text(path);

    assert_in_order(text, (const char *[]){"one", "two", "\ufffd", "[2J", "ש", "end", "262 Mkeys/s", NULL});
    assert_lacks(text, "\033");
    g_assert_null(g_utf8_strchr(text, -1, 0x202e));
}

static GBytes *export_saying(const char *text, const char *suffix)
{
    g_autoptr(ClgMachine) machine = make_machine_saying(text);
    return clg_export_bytes(&(ClgSubject){machine}, clg_format_for_path(suffix, NULL), NULL);
}

static const char secrets[] = "/home/zelda/k.cl /srv/hyrule/lib zelda@castle USER=zelda "
                              "1b4e28ba-2fa1-11d2-883f-0016d3cca427 Serial Number: 99887766";

static void test_private(gconstpointer suffix)
{
    g_autoptr(ClgMachine) machine = make_machine_saying(secrets);
    ((ClgRun *)machine->runs->pdata[0])->file = g_strdup("/srv/hyrule/.local/share/clgauge/a.clgauge");
    g_autofree char *path = export_as(&(ClgSubject){machine}, suffix);
    g_autofree char *text = read_with(
        g_str_equal(suffix, "pdf") ? "pdfinfo \"$1\"; pdftotext -raw \"$1\" -" : "cat \"$1\"", path);

    assert_contains(text, "/k.cl");
    for (const char **secret =
             (const char *[]){"zelda", "hyrule", "castle", "0016d3cca427", "99887766", NULL};
         *secret; secret++)
        assert_lacks(text, *secret);
}

/* No reader finds text in a picture, so two that differ only in a secret must come out the same. */
static void test_private_picture(void)
{
    g_autoptr(GBytes) one = export_saying("/home/zelda/x", "png");
    g_autoptr(GBytes) another = export_saying("/home/link/x", "png");
    g_autoptr(GBytes) different = export_saying("/home/link/y", "png");

    g_assert_true(g_bytes_equal(one, another));
    g_assert_false(g_bytes_equal(one, different));
}

static void test_bare_words_survive(void)
{
    g_autoptr(ClgMachine) machine = make_machine_saying("The zelda castle card");
    g_autofree char *path = export_as(&(ClgSubject){machine}, "txt");
    g_autofree char *text = read_text(path);

    g_assert_true(g_str_has_prefix(text, "The zelda castle card"));
}

static void add_for(const char *suffix, const char *name, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/safety/%s/%s", suffix, name);
    g_test_add_data_func(path, suffix, test);
}

int main(int argc, char **argv)
{
    g_setenv("HOME", "/srv/hyrule", TRUE);
    g_setenv("USER", "zelda", TRUE);
    g_setenv("HOSTNAME", "castle", TRUE);
    clg_test_init(&argc, &argv);
    g_autofree char *cache = clg_test_folder();
    g_setenv("XDG_CACHE_HOME", cache, TRUE);

    for (const char *const *suffix = whole_formats; *suffix; suffix++) {
        add_for(*suffix, "markup-stays-text", test_stays_text);
        add_for(*suffix, "controls-and-bad-utf8-are-harmless", test_odd_characters);
    }
    for (gsize i = 0; i < clg_n_formats; i++)
        if (!clg_formats[i].is_chart)
            add_for(clg_formats[i].suffix, "names-nobody", test_private);
    g_test_add_func("/safety/png/names-nobody", test_private_picture);
    g_test_add_func("/safety/data/formulas-and-quotes-stay-text", test_data_stays_text);
    g_test_add_func("/safety/txt/bare-words-survive", test_bare_words_survive);
    return g_test_run();
}
