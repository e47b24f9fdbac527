/* Which machine, device and runs a report covers. */
#include "driver/probe.h"
#include "driver/system.h"
#include "fixture.h"
#include "history/store.h"
#include "import/open.h"

static void save_run(const ClgDevice *device, const char *version, const char *label, int results)
{
    g_autoptr(ClgRun) run = clg_test_run("", version, 0.004);

    clg_identity_clear(&run->identity);
    clg_system_identify(device, &run->identity);
    g_free(run->identity.driver_version);
    run->identity.driver_version = g_strdup(version);
    run->label = g_strdup(label);
    g_ptr_array_set_size(run->results, results);
    g_assert_true(clg_store_save(run, NULL, NULL));
}

static void test_latest_runs(void)
{
    g_autoptr(ClgInventory) inventory = clg_probe(&(ClgProbeOptions){0}, NULL, NULL);
    g_autoptr(ClgMachine) machine = clg_machine_new(CLG_ORIGIN_LIVE, "This computer", inventory, NULL);
    g_autoptr(ClgRun) foreign = clg_test_run("Someone else's card", "1.0", 0.001);
    const ClgDevice *device = inventory->devices->pdata[0];

    g_assert_true(clg_store_save(foreign, NULL, NULL));
    save_run(device, "1.0", "old driver", 4);
    save_run(device, "2.0", "superseded", 4);
    save_run(device, "2.0", "whole", 4);
    save_run(device, "2.0", "sort alone", 1);
    g_autofree char *json = export_as(&(ClgSubject){machine}, "json");
    assert_taken(evaluate(json, "[run['label'] for run in data['runs']]"),
                 "['old driver', 'whole', 'sort alone']");
    assert_taken(evaluate(json, "any('/' in run['file'] for run in data['runs'])"), "False");
    assert_taken(evaluate(json, "data['platforms'][0]['devices'][0]['name']"), clg_device_get_name(device));
}

static void test_one_device(void)
{
    g_autoptr(ClgMachine) machine = make_healthy_machine();
    ClgRun *other = clg_test_run("Second card", "5.0", 0.001);
    ClgVerdict verdicts[] = {{g_strdup("The first works."), TRUE}, {g_strdup("The second is ill.")}};

    g_free(other->identity.type);
    other->identity.type = g_strdup("gpu");
    clg_inventory_add_driver(machine->inventory, other->inventory->drivers->pdata[0]);
    g_ptr_array_add(machine->runs, other);
    g_array_append_vals(machine->diagnosis->device_verdicts, verdicts, 2);
    for (guint i = 0; i <= 2; i++)
        *clg_diagnosis_add_finding(machine->diagnosis) =
            (ClgFinding){g_strdup("id"), .summary = g_strdup_printf("Finding about %u.", i), .device = i};

    g_autofree char *path = export_as(&(ClgSubject){machine, machine->inventory->devices->pdata[1]}, "txt");
    g_autofree char *text = read_text(path);
    assert_in_order(text, (const char *[]){"The second is ill.", "Example Linux 1", "about 0.", "about 2.",
                                           "1049 Mkeys/s", NULL});
    assert_lacks(text, "about 1.");
    assert_lacks(text, "Example CPU");
}

static void test_dump(void)
{
    static const char dump[] = "Platform #0: Example\n `-- Device #0: Pasted card\n";
    g_autoptr(GBytes) bytes = g_bytes_new_static(dump, strlen(dump));
    g_autoptr(ClgMachine) machine = clg_open_bytes(bytes, "forum.txt", NULL);
    g_autofree char *path = export_as(&(ClgSubject){machine}, "md");
    g_autofree char *text = read_text(path);

    assert_in_order(text, (const char *[]){"imported clinfo output: forum.txt", "Pasted card", NULL});
    assert_lacks(text, "Operating system");
}

static void test_chart_choice(void)
{
    g_autoptr(ClgMachine) machine = make_healthy_machine();
    g_autoptr(ClgMachine) broken = make_broken_machine();
    const ClgFormat *png = clg_format_for_path("png", NULL);
    g_autoptr(GBytes) fft = clg_export_bytes(&(ClgSubject){machine, .chart = "fft"}, png, NULL);
    g_autoptr(GBytes) small = clg_export_bytes(&(ClgSubject){machine, .chart = "fft:1024"}, png, NULL);
    g_autoptr(GBytes) large = clg_export_bytes(&(ClgSubject){machine, .chart = "fft:32768"}, png, NULL);
    g_autoptr(GError) unknown = NULL;
    g_autoptr(GError) empty = NULL;

    g_assert_true(g_bytes_equal(fft, small));
    g_assert_false(g_bytes_equal(fft, large));
    g_assert_null(clg_export_bytes(&(ClgSubject){machine, .chart = "fp64"}, png, &unknown));
    g_assert_error(unknown, CLG_ERROR, CLG_ERROR_USAGE);
    assert_contains(unknown->message, "sort:1048576, fft:1024, fft:32768, printf");
    g_assert_null(clg_export_bytes(&(ClgSubject){broken}, png, &empty));
    assert_contains(empty->message, "no benchmark result");
}

static void test_thousand_runs(void)
{
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    for (int i = 0; i < 1000; i++) {
        g_autofree char *version = g_strdup_printf("1.%d", i / 5);
        ClgRun *run = clg_test_run("Example CPU", version, 0.004 + 1e-6 * i);
        run->label = g_strdup_printf("n%04d", i);
        g_ptr_array_add(runs, run);
    }
    ClgSubject subject = {.runs = runs};
    g_autofree char *pdf = export_as(&subject, "pdf");
    g_autofree char *html = export_as(&subject, "html");
    g_autofree char *markdown = export_as(&subject, "md");
    g_autofree char *csv = export_as(&subject, "csv");

    assert_taken(read_with("pdftotext \"$1\" - | grep -o 'n0[0-9]*' | sort -u | wc -l", pdf), "1000");
    assert_taken(read_with("pdfinfo \"$1\" | awk '/^Pages/ { print $2 < 40 }'", pdf), "1");
    assert_taken(query(html, "count(//details//td[starts-with(@class, 'n')])"), "1000");
    assert_taken(evaluate(csv, "len(data)"), "4000");
    g_autofree char *text = read_text(markdown);
    assert_in_order(text, (const char *[]){"1000 runs: All 4000", "n0999", "n0000", "more rows]", "n0999",
                                           "was shortened", NULL});
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/subject/this-machine-brings-its-latest-runs", test_latest_runs);
    g_test_add_func("/subject/one-device-leaves-out-the-others", test_one_device);
    g_test_add_func("/subject/a-dump-is-marked-as-imported", test_dump);
    g_test_add_func("/subject/a-chart-is-chosen-by-test-and-size", test_chart_choice);
    g_test_add_func("/subject/a-thousand-runs-stay-readable", test_thousand_runs);
    return g_test_run();
}
