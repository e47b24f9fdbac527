/* What the command line prints: text in columns, and JSON. */
#include "fixture.h"
#include "model/property/diff.h"
#include "report/json.h"
#include "report/sections.h"
#include "report/wrap.h"
#include "report/writers.h"

static ClgDocument *make_table(void)
{
    ClgDocument *document = clg_document_new(NULL);
    ClgTable *table = clg_document_add_table(document, "lrn", (const char *[]){"Name", "Figure", "Note"});

    for (const char **cell =
             (const char *[]){"显卡显卡", "1", "", "e\u0301", "22", "a note that needs much room", NULL};
         *cell; cell++)
        clg_table_add(table, g_str_equal(*cell, "22") ? CLG_TONE_BAD : CLG_TONE_PLAIN, *cell);
    return document;
}

static void test_alignment(void)
{
    g_autoptr(ClgDocument) document = make_table();

    assert_taken(clg_write_terminal(document, 80, FALSE),
                 "Name      Figure  Note\n"
                 "显卡显卡       1\n"
                 "e\u0301             22  a note that needs much room\n");
    assert_taken(clg_write_terminal(document, 40, FALSE), "Name      Figure\n"
                                                          "显卡显卡       1\n"
                                                          "e\u0301             22\n"
                                                          "    a note that needs much room\n");
}

static void test_colour(void)
{
    g_autoptr(ClgDocument) document = make_table();
    g_autofree char *text = clg_write_terminal(document, 80, TRUE);
    g_autofree char *plain = clg_write_terminal(document, 80, FALSE);
    g_autoptr(GRegex) codes = g_regex_new("\033\\[[0-9;]*m", 0, 0, NULL);

    assert_contains(text, "\033[31m22\033[0m");
    assert_taken(g_regex_replace_literal(codes, text, -1, 0, "", 0, NULL), plain);
}

static char *random_text(GRand *random, guint *letters)
{
    static const char *const pieces[] = {"z", "z",  "z",  "zzzzzzzzzzzz", " ",    " ",
                                         "/", "\n", "显", "\033",         "\xff", "\t"};
    GString *text = g_string_new(NULL);

    for (int i = g_rand_int_range(random, 0, 60); i > 0; i--) {
        const char *piece = pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))];
        *letters += strspn(piece, "z");
        g_string_append(text, piece);
    }
    return g_string_free(text, FALSE);
}

static void test_wrapping(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);

    for (int round = 0; round < 300; round++) {
        g_autoptr(ClgDocument) document = clg_document_new(NULL);
        guint width = g_rand_int_range(random, 40, 130), letters = 0;
        g_autofree char *prose = random_text(random, &letters);
        ClgTable *table = clg_document_add_table(document, round % 2 ? "lrln" : "kl", NULL);

        for (int i = 0; i < 12; i++)
            clg_table_take(table, CLG_TONE_PLAIN, random_text(random, &letters));
        clg_document_add_paragraph(document, CLG_TONE_PLAIN, NULL, prose);
        g_autofree char *text = clg_write_terminal(document, width, FALSE);
        g_assert_cmpuint(clg_text_width(text), <=, width);
        for (const char *at = text; *at; at++)
            letters -= *at == 'z';
        g_assert_cmpuint(letters, ==, 0);
        assert_lacks(text, "\033");
        assert_lacks(text, " \n");
    }
}

static void test_path_stays_whole(void)
{
    g_autoptr(ClgDocument) document = clg_document_new(NULL);

    clg_document_add_paragraph(document, CLG_TONE_PLAIN,
                               "Saved:", "/a/path/that-is-wider/than/the/narrow/terminal today");
    assert_taken(clg_write_terminal(document, 40, FALSE),
                 "Saved: /a/path/that-is-wider/than/the/narrow/terminal\n       today\n");
}

static void test_differences(void)
{
    g_autoptr(ClgRun) before = clg_test_run("Card", "1.0", 1);
    g_autoptr(ClgRun) after = clg_test_run("Card", "2.0", 1);
    g_autoptr(ClgDocument) document = clg_document_new(NULL);

    clg_values_set(clg_run_get_device(before)->properties, "CL_DEVICE_EXTENSIONS",
                   g_variant_new_parsed("['cl_a', 'cl_b']"));
    clg_values_set(clg_run_get_device(after)->properties, "CL_DEVICE_EXTENSIONS",
                   g_variant_new_parsed("['cl_b', 'cl_c']"));
    g_autoptr(GPtrArray) differences =
        clg_diff_devices(clg_run_get_device(before), clg_run_get_device(after));
    clg_section_differences(document, "A", "B", differences);
    g_autofree char *text = clg_write_terminal(document, 80, FALSE);
    assert_in_order(text, (const char *[]){"2 capabilities differ between A and B.", "1.0", "2.0",
                                           "Lost    cl_a\n", "Gained  cl_c\n", NULL});
}

static void test_doctor(void)
{
    g_autoptr(ClgMachine) machine = make_broken_machine();
    g_autoptr(ClgDocument) document = clg_document_new(NULL);

    clg_section_diagnosis(document, machine->diagnosis);
    g_autofree char *text = clg_write_terminal(document, 80, FALSE);
    assert_contains(text, "Error: You may not open the GPU. [example-finding]\n"
                          "  Seen: renderD128 belongs to render.\n"
                          "  Fix: Join the group.\n"
                          "    sudo usermod -aG render \"$USER\"\n");
}

static void test_sections_fit(void)
{
    g_autoptr(ClgMachine) machine = make_healthy_machine();
    g_autoptr(ClgComparison) comparison = make_comparison();
    g_autoptr(ClgHistory) history = clg_history_new(machine->runs, NULL);
    g_autoptr(ClgDocument) document = clg_document_new(NULL);

    clg_section_tree(document, machine->inventory, NULL, NULL);
    clg_section_info(document, machine->inventory, NULL);
    clg_section_run(document, comparison->after);
    clg_section_history(document, history, NULL);
    clg_section_comparison(document, comparison);
    g_autofree char *text = clg_write_terminal(document, 80, FALSE);
    g_assert_cmpuint(clg_text_width(text), <=, 80);
    assert_in_order(text, (const char *[]){"1  Example CPU", "cl_example_119", "262 Mkeys/s",
                                           "A line came out wrong.", "sort 1M", "131", "262",
                                           "131 → 262 Mkeys/s", "Example Linux 2", NULL});
}

static char *evaluate_json(JsonObject *root, const char *expression)
{
    g_autofree char *folder = clg_test_folder();
    g_autofree char *path = g_build_filename(folder, "out.json", NULL);
    g_autofree char *text = clg_json_finish(root, CLG_JSON_LOCAL);

    g_assert_true(g_file_set_contents(path, text, -1, NULL));
    return evaluate(path, expression);
}

static void test_json_inventory(void)
{
    g_autoptr(ClgMachine) machine = make_machine_saying("Card");
    g_autoptr(JsonObject) root = json_object_new();
    ClgValues *properties = ((ClgDevice *)machine->inventory->devices->pdata[0])->properties;

    clg_values_set(properties, "CL_DEVICE_GLOBAL_MEM_SIZE", g_variant_new_uint64(G_MAXUINT64));
    clg_values_set_error(properties, "CL_DEVICE_VENDOR", "CL_INVALID_VALUE");
    clg_json_add_inventory(root, machine->inventory, NULL);
    clg_json_add_diagnosis(root, machine->diagnosis);
    assert_taken(evaluate_json(root, "[(d['index'], d['errors'], d['properties']['CL_DEVICE_TYPE'], "
                                     "d['properties']['CL_DEVICE_MAX_COMPUTE_UNITS'], "
                                     "d['properties']['CL_DEVICE_GLOBAL_MEM_SIZE'] > 1e19) "
                                     "for d in data['platforms'][0]['devices']]"),
                 "[(1, {'CL_DEVICE_VENDOR': 'CL_INVALID_VALUE'}, ['CL_DEVICE_TYPE_CPU'], 2, True)]");
    assert_taken(evaluate_json(root, "[(d['status'], d['stage'], d['signal']) for d in data['drivers']]"),
                 "[('ok', None, None), ('crashed', 'query', 11)]");
    assert_taken(evaluate_json(root, "[(f['severity'], f['fix']) for f in data['findings']]"),
                 "[('error', 'Join the group.\\nCard')]");
}

static void test_json_results(void)
{
    g_autoptr(ClgComparison) comparison = make_comparison();
    g_autoptr(GPtrArray) comparisons = g_ptr_array_new();
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_autoptr(JsonObject) root = json_object_new();

    comparison->after->file = g_strdup("/home/someone/a.clgauge");
    g_ptr_array_add(comparisons, comparison);
    g_ptr_array_add(runs, comparison->after);
    clg_json_add_comparisons(root, comparisons);
    clg_json_add_runs(root, runs);
    clg_json_add_differences(root, comparison->capabilities);
    assert_taken(evaluate_json(root, "data['runs'][0]['file']"), "/home/someone/a.clgauge");
    assert_taken(
        evaluate_json(root, "[data['runs'][0]['results'][3][k] for k in ('status', 'seconds', 'value')]"),
        "['wrong', None, None]");
    assert_taken(evaluate_json(root, "[(r['verdict'], r['speedup'] and r['low'] <= 2 <= r['high']) "
                                     "for r in data['results'][::3]]"),
                 "[('faster', True), ('broken', None)]");
    assert_taken(
        evaluate_json(root, "[(d['property'], d['before'], d['after']) for d in data['differences']]"),
        "[('CL_DRIVER_VERSION', '9.9', '10.1')]");
}

/* Fonts cost tens of milliseconds to set up, and a server may have none. */
static void test_no_fonts(void)
{
    g_autoptr(ClgMachine) machine = make_healthy_machine();

    for (const char **suffix = (const char *[]){"txt", "md", "csv", "json", "clgauge", NULL}; *suffix;
         suffix++)
        g_free(export_as(&(ClgSubject){machine}, *suffix));
    g_assert_cmpuint(g_type_from_name("PangoFontMap"), ==, 0);
    g_free(export_as(&(ClgSubject){machine}, "svg"));
    g_assert_cmpuint(g_type_from_name("PangoFontMap"), !=, 0);
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/terminal/columns-align-by-display-width", test_alignment);
    g_test_add_func("/terminal/colour-changes-nothing-else", test_colour);
    g_test_add_func("/terminal/any-text-fits-and-none-is-lost", test_wrapping);
    g_test_add_func("/terminal/a-labelled-path-stays-whole", test_path_stays_whole);
    g_test_add_func("/terminal/extensions-show-as-gained-and-lost", test_differences);
    g_test_add_func("/terminal/a-finding-has-evidence-and-a-fix", test_doctor);
    g_test_add_func("/terminal/every-section-fits-80-columns", test_sections_fit);
    g_test_add_func("/json/inventory-and-findings", test_json_inventory);
    g_test_add_func("/json/runs-comparisons-and-differences", test_json_results);
    g_test_add_func("/terminal/text-formats-load-no-font", test_no_fonts);
    return g_test_run();
}
