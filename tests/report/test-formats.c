/* Each format, read back by a program that is not ours. */
#include "fixture.h"
#include "model/file/file.h"

#include <cairo.h>
#include <locale.h>
#include <sys/resource.h>

static void assert_reads(const ClgSubject *subject, const char *suffix, const char *const *parts)
{
    g_autofree char *path = export_as(subject, suffix);
    g_autofree char *text = read_text(path);

    g_assert_true(g_str_has_prefix(text, parts[0]));
    assert_in_order(text, parts);
}

static void test_healthy(gconstpointer suffix)
{
    g_autoptr(ClgMachine) machine = make_healthy_machine();

    assert_reads(&(ClgSubject){machine}, suffix,
                 (const char *[]){"Your Example CPU is detected", CLG_VERSION, "Example Linux 1",
                                  "6.1.0-example", "ocl-icd 2.3.1", "libexample.so.1", "10.1", "Results",
                                  "262 Mkeys/s", "0.6% in 5 rounds", "131 Mkeys/s", "Capabilities",
                                  "cl_example_119", NULL});
}

static void test_broken(gconstpointer suffix)
{
    g_autoptr(ClgMachine) machine = make_broken_machine();

    assert_reads(&(ClgSubject){machine}, suffix,
                 (const char *[]){"Your Example GPU is not detected.", "0000:01:00.0",
                                  "There is no OpenCL device.", "You may not open the GPU.",
                                  "renderD128 belongs to render.", "sudo usermod -aG render \"$USER\"",
                                  "libbroken.so: crashed", "assertion failed in screen.c", NULL});
}

static void test_comparison(gconstpointer suffix)
{
    g_autoptr(ClgComparison) comparison = make_comparison();

    assert_reads(&(ClgSubject){.comparison = comparison}, suffix,
                 (const char *[]){"Driver 10.1 against 9.9", "Example Linux 1", "131 → 262 Mkeys/s",
                                  "2.00× (", "faster", "broken", "What else changed", "Example Linux 2",
                                  "Failures", "A line came out wrong.", NULL});
}

static void test_pdf(void)
{
    g_autoptr(ClgMachine) machine = make_healthy_machine();
    g_autofree char *path = export_as(&(ClgSubject){machine}, "PDF");
    g_autofree char *text = read_with("pdftotext -layout \"$1\" -", path);
    g_auto(GStrv) pages = g_strsplit(text, "\f", -1);
    guint with_extensions = 0;

    for (guint i = 0; pages[i]; i++) {
        g_autofree char *number = g_strdup_printf("Page %u", i + 1);
        assert_contains(pages[i], number);
        if (!strstr(pages[i], "cl_example_"))
            continue;
        assert_in_order(pages[i], (const char *[]){"Capability", "Value", "cl_example_", NULL});
        with_extensions++;
    }
    g_assert_cmpuint(with_extensions, >=, 2);
    assert_contains(text, "Mkeys/s, higher is better");
    assert_taken(read_with("pdfimages -list \"$1\" | tail -n +3", path), "");
}

static void test_pdf_margins(void)
{
    g_autofree char *word = g_strnfill(700, 'W');
    g_autoptr(ClgMachine) machine = make_machine_saying(word);
    g_autofree char *path = export_as(&(ClgSubject){machine}, "pdf");

    assert_taken(
        read_with("pdftotext -bbox \"$1\" - | xmllint --nonet --xpath 'concat(count(//*[@xMax]) > 100, "
                  "count(//*[@xMin < 45 or @xMax > 550 or @yMin < 45 or @yMax > 815]))' -",
                  path),
        "true0");
}

static void test_html(void)
{
    g_autoptr(ClgMachine) machine = make_healthy_machine();
    g_autofree char *path = export_as(&(ClgSubject){machine}, "html");

    assert_taken(query(path, "count(//figure)"), "4");
    assert_taken(query(path, "count(//figure[.//*[local-name() = 'svg'] and .//table])"), "4");
    assert_taken(query(path, "count(//script | //link | //@src | "
                             "//@*[local-name() = 'href'][not(starts-with(., '#'))])"),
                 "0");
    assert_taken(read_with("grep -o ' id=\"[^\"]*\"' \"$1\" | sort | uniq -d", path), "");
}

static void test_markdown(void)
{
    g_autoptr(ClgMachine) machine = make_healthy_machine();
    g_autofree char *path = export_as(&(ClgSubject){machine}, "md");

    assert_taken(query(path, "count(//details//td[starts-with(., 'cl_example_')])"), "120");
    assert_taken(query(path, "count(//details//td[contains(., 'Mkeys/s')])"), "0");
}

static void test_paste_limit(gconstpointer suffix)
{
    g_autoptr(ClgMachine) machine = make_broken_machine();
    g_autofree char *log = g_strnfill(1 << 20, 'x');

    for (int i = 0; i < 1 << 20; i += 500)
        log[i] = '\n';
    for (int i = 0; i < 60; i++) {
        g_autoptr(ClgDriver) driver = clg_driver_new(NULL, "libchatty.so");
        driver->status = CLG_DRIVER_HUNG;
        driver->output = g_strdup(i ? log + (1 << 20) - 20000 : log);
        clg_inventory_add_driver(machine->inventory, driver);
    }
    g_autofree char *path = export_as(&(ClgSubject){machine}, suffix);
    g_autofree char *source = read_with("cat \"$1\"", path);
    g_autofree char *text = read_text(path);
    g_assert_cmpuint(strlen(source), <=, 65536);
    g_assert_cmpuint(strlen(source), >, 55000);
    assert_in_order(text,
                    (const char *[]){"is not detected", "usermod", "libchatty.so", "was shortened", NULL});
}

static void assert_numbers_are_plain(void)
{
    g_autoptr(ClgMachine) machine = make_healthy_machine();
    g_autoptr(ClgComparison) comparison = make_comparison();
    g_autofree char *csv = export_as(&(ClgSubject){machine}, "csv");
    g_autofree char *json = export_as(&(ClgSubject){machine}, "json");
    g_autofree char *svg = export_as(&(ClgSubject){machine}, "svg");
    g_autofree char *compared = export_as(&(ClgSubject){.comparison = comparison}, "csv");

    assert_taken(
        evaluate(csv, "len(data), [data[4][k] for k in 'test size batch seconds value unit'.split()]"),
        "(8, ['sort', '1048576', '', '0.004', '262.144', 'Mkeys/s'])");
    assert_taken(evaluate(json, "[data['runs'][1]['results'][0][k] for k in ('size', 'batch', 'seconds')]"),
                 "[1048576, None, 0.004]");
    assert_taken(
        evaluate(compared,
                 "[(r['speedup'] and round(float(r['speedup']), 1), r['verdict']) for r in data[::3]]"),
        "[(2.0, 'faster'), ('', 'broken')]");
    assert_taken(query(svg, "concat(count(//@d) > 10, count(//@d[contains(., ',')]), ' ', /*/@width)"),
                 "true0 720px");
}

static void test_german_numbers(void)
{
    g_autofree char *folder = clg_test_folder();

    g_free(read_with("localedef -i de_DE -f UTF-8 \"$1/de_DE.UTF-8\"", folder));
    g_setenv("LOCPATH", folder, TRUE);
    g_assert_nonnull(setlocale(LC_NUMERIC, "de_DE.UTF-8"));
    g_unsetenv("LOCPATH");
    assert_taken(clg_format_number(1.5), "1,50");
    assert_numbers_are_plain();
    setlocale(LC_NUMERIC, "C");
}

static void test_png(void)
{
    g_autoptr(ClgComparison) comparison = make_comparison();
    g_autofree char *path = export_as(&(ClgSubject){.comparison = comparison}, "png");
    cairo_surface_t *image = cairo_image_surface_create_from_png(path);
    const guint32 *pixels = (const guint32 *)cairo_image_surface_get_data(image);
    guint blue = 0;

    g_assert_cmpint(cairo_image_surface_get_width(image), ==, 1440);
    for (int i = 0; i < 1440 * cairo_image_surface_get_height(image); i++)
        blue += (pixels[i] & 0xff) > (pixels[i] >> 16 & 0xff) + 100;
    g_assert_cmpuint(blue, >, 50);
    cairo_surface_destroy(image);
}

static void test_clgauge(void)
{
    g_autoptr(ClgMachine) machine = make_machine_saying("Some text");
    g_autofree char *snapshot_path = export_as(&(ClgSubject){machine}, "clgauge");
    g_autofree char *run_path = export_as(&(ClgSubject){.runs = machine->runs}, "clgauge");
    g_autoptr(ClgMachine) snapshot = clg_file_load(snapshot_path, NULL);
    g_autoptr(ClgMachine) run = clg_file_load(run_path, NULL);

    g_assert_cmpint(snapshot->origin, ==, CLG_ORIGIN_SNAPSHOT);
    g_assert_cmpuint(snapshot->diagnosis->findings->len, ==, 1);
    g_assert_cmpuint(snapshot->inventory->drivers->len, ==, 2);
    g_assert_cmpuint(snapshot->runs->len, ==, 1);
    g_assert_cmpint(run->origin, ==, CLG_ORIGIN_RUN);
    g_assert_cmpstr(((ClgRun *)run->runs->pdata[0])->id, ==, ((ClgRun *)machine->runs->pdata[0])->id);
}

static void test_unknown_suffix(void)
{
    g_autoptr(GError) error = NULL;

    g_assert_null(clg_format_for_path("my.pdf/report.docx", &error));
    g_assert_error(error, CLG_ERROR, CLG_ERROR_USAGE);
    assert_in_order(error->message, (const char *[]){"report.docx", ".pdf", ".html", ".md", ".txt", ".csv",
                                                     ".json", ".png", ".svg", ".clgauge", NULL});
}

static void test_failed_write(void)
{
    g_autoptr(ClgMachine) machine = make_healthy_machine();
    g_autoptr(ClgMachine) broken = make_broken_machine();
    g_autofree char *path = export_as(&(ClgSubject){broken}, "md");
    g_autofree char *before = read_text(path);
    g_autoptr(GError) error = NULL;
    struct rlimit limit;

    signal(SIGXFSZ, SIG_IGN);
    getrlimit(RLIMIT_FSIZE, &limit);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max});
    gboolean written = clg_export_file(&(ClgSubject){machine}, path, &error);
    setrlimit(RLIMIT_FSIZE, &limit);
    g_assert_false(written);
    assert_contains(error->message, "my report.md");
    assert_taken(read_text(path), before);
    assert_taken(read_with("ls -A \"$(dirname \"$1\")\"", path), "my report.md");
}

static void add_for_formats(const char *name, GTestDataFunc test, const char *const *formats)
{
    for (; *formats; formats++) {
        g_autofree char *path = g_strdup_printf("/report/%s/%s", *formats, name);
        g_test_add_data_func(path, *formats, test);
    }
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    add_for_formats("healthy-machine-in-order", test_healthy, whole_formats);
    add_for_formats("machine-with-no-device", test_broken, whole_formats);
    add_for_formats("comparison", test_comparison, whole_formats);
    add_for_formats("fits-a-bug-tracker", test_paste_limit, (const char *[]){"md", "txt", NULL});
    g_test_add_func("/report/pdf/repeats-headers-and-has-vector-charts", test_pdf);
    g_test_add_func("/report/pdf/keeps-endless-words-within-the-margins", test_pdf_margins);
    g_test_add_func("/report/html/is-self-contained", test_html);
    g_test_add_func("/report/md/folds-capabilities-but-not-results", test_markdown);
    g_test_add_func("/report/data/one-row-for-each-result", assert_numbers_are_plain);
    g_test_add_func("/report/data/numbers-ignore-the-locale", test_german_numbers);
    g_test_add_func("/report/png/shows-the-chart", test_png);
    g_test_add_func("/report/clgauge/opens-again", test_clgauge);
    g_test_add_func("/report/file/unknown-suffix-lists-the-formats", test_unknown_suffix);
    g_test_add_func("/report/file/failed-write-keeps-the-old-one", test_failed_write);
    return g_test_run();
}
