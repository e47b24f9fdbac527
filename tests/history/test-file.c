#include "model/file/file.h"
#include "runs.h"

#define AWKWARD " [x]\n[end]\n[inventory]\t=;\\s'\"<b>&\r\u05d0# "

static ClgMachine *parse(const char *text, gsize length, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new(text, length);
    return clg_file_parse(bytes, "sample", error);
}

static char *write_sample(const char *text, gssize length)
{
    g_autofree char *folder = clg_test_folder();
    char *path = g_build_filename(folder, "sample.clgauge", NULL);
    g_assert_true(g_file_set_contents(path, text, length, NULL));
    return path;
}

static ClgRun *full_run(void)
{
    ClgRun *run = clg_test_run(AWKWARD, "1.0 ", 1.0 / 3);
    ClgValues *properties = clg_run_get_device(run)->properties;
    ClgResult *novel = clg_result_new("from-the-future");

    set_text(&run->label, AWKWARD);
    set_text(&run->paired, "0123456789abcdef0123456789abcdef");
    set_text(&run->identity.uuid, "fedcba9876543210");
    set_text(&run->identity.pci, "0000:01:00.0");
    run->identity.ordinal = 2;
    run->cancelled = TRUE;
    run->throttled = TRUE;
    result_of(run, 0)->pace = 9.25e-10;
    novel->revision = 7;
    novel->size = G_MAXUINT64;
    novel->status = CLG_STATUS_WRONG;
    novel->wrong_cases = g_strsplit("%-6.2s|a;b| |", "|", -1);
    set_text(&novel->unit, "µs");
    set_text(&novel->message, AWKWARD);
    set_text(&novel->log, AWKWARD "log");
    set_text(&novel->output, "");
    g_ptr_array_add(run->results, novel);
    clg_values_set(properties, AWKWARD, g_variant_new_parsed("[uint64 1, 2]"));
    clg_values_set(properties, "NONE", g_variant_new_parsed("@as []"));
    clg_values_set(properties, "SIGNED", g_variant_new_int64(-1));
    clg_values_set(properties, "REAL", g_variant_new_double(2));
    clg_values_set(properties, "FLAG", g_variant_new_boolean(TRUE));
    clg_values_set_error(properties, "FAILED", AWKWARD);
    return run;
}

static void assert_same_times(GArray *a, GArray *b)
{
    g_assert_cmpmem(a->data, a->len * sizeof(double), b->data, b->len * sizeof(double));
}

static void assert_same_result(const ClgResult *a, const ClgResult *b)
{
    g_assert_cmpstr(a->test, ==, b->test);
    g_assert_true(a->revision == b->revision && a->size == b->size && a->batch == b->batch);
    g_assert_true(a->rung == b->rung && a->status == b->status && a->work == b->work);
    g_assert_cmpfloat(a->pace, ==, b->pace);
    g_assert_cmpstr(a->unit, ==, b->unit);
    g_assert_cmpstr(a->plan, ==, b->plan);
    g_assert_cmpstr(a->message, ==, b->message);
    g_assert_cmpstrv(a->wrong_cases, b->wrong_cases);
    assert_same_times(a->rounds, b->rounds);
}

static void assert_same_head(const ClgRun *a, const ClgRun *b)
{
    g_autofree char *left = clg_identity_sign(&a->identity);
    g_autofree char *right = clg_identity_sign(&b->identity);

    g_assert_cmpstr(left, ==, right);
    g_assert_true(clg_identity_same_driver(&a->identity, &b->identity));
    g_assert_cmpstr(a->id, ==, b->id);
    g_assert_cmpstr(a->label, ==, b->label);
    g_assert_cmpstr(a->paired, ==, b->paired);
    g_assert_true(a->created == b->created && a->cancelled == b->cancelled && a->duration == b->duration);
    g_assert_cmpint(a->throttled, ==, b->throttled);
    g_assert_cmpuint(a->results->len, ==, b->results->len);
    for (guint i = 0; i < a->results->len; i++)
        assert_same_result(result_of(a, i), result_of(b, i));
}

static void assert_has_value(gpointer name, gpointer value, gpointer values)
{
    g_assert_cmpvariant(value, clg_values_get(values, name));
}

static void assert_same_run(const ClgRun *a, const ClgRun *b)
{
    assert_same_head(a, b);
    for (guint i = 0; i < a->results->len; i++) {
        g_assert_cmpstr(result_of(a, i)->log, ==, result_of(b, i)->log);
        g_assert_cmpstr(result_of(a, i)->output, ==, result_of(b, i)->output);
        for (guint round = 0; round < result_of(a, i)->samples->len; round++)
            assert_same_times(result_of(a, i)->samples->pdata[round], result_of(b, i)->samples->pdata[round]);
    }
    g_hash_table_foreach(clg_run_get_device(a)->properties->values, assert_has_value,
                         clg_run_get_device(b)->properties);
    g_hash_table_foreach(a->inventory->conditions->values, assert_has_value, b->inventory->conditions);
    g_assert_cmpstr(g_hash_table_lookup(clg_run_get_device(b)->properties->errors, "FAILED"), ==, AWKWARD);
}

static void assert_loads_as(const ClgRun *run, const char *text, gssize length)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = write_sample(text, length);
    g_autoptr(ClgMachine) machine = clg_file_load(path, &error);
    g_autoptr(ClgRun) summary = clg_file_load_summary(path, NULL);

    g_assert_no_error(error);
    assert_same_run(run, machine->runs->pdata[0]);
    assert_same_head(run, summary);
    g_assert_cmpstr(summary->file, ==, path);
}

static void test_round_trip(void)
{
    g_autoptr(ClgRun) run = full_run();
    g_autofree char *text = text_of_run(run);
    assert_loads_as(run, text, -1);
}

static void test_summary_reads_only_the_head(void)
{
    g_autoptr(ClgRun) run = full_run();
    g_autofree char *long_label = g_strnfill(100000, 'x');

    set_text(&run->label, long_label);
    g_autofree char *text = text_of_run(run);
    *strstr(text, "samples-1") = '\xff';
    g_autofree char *path = write_sample(text, -1);
    g_autoptr(ClgRun) summary = clg_file_load_summary(path, NULL);

    assert_same_head(run, summary);
    g_assert_null(summary->inventory);
    g_assert_null(clg_file_load(path, NULL));
}

static void test_mail_and_windows(void)
{
    g_autoptr(ClgRun) run = full_run();
    g_autofree char *clean = text_of_run(run);
    g_autoptr(GString) text = g_string_new(clean);
    gsize length;

    g_string_replace(text, "\n", " \r\n", 0);
    g_string_append(g_string_prepend(text, "\uFEFF\r\n"), "\r\n\r\n");
    assert_loads_as(run, text->str, -1);
    g_autofree char *wide = g_convert(text->str, -1, "UTF-16LE", "UTF-8", NULL, &length, NULL);
    assert_loads_as(run, wide, length);
    assert_loads_as(run, clean, strlen(clean) - 1);
    assert_loads_as(run, g_strdelimit(clean, "\n", '\r'), -1);
}

static void test_every_cut_is_refused(void)
{
    g_autoptr(ClgRun) run = full_run();
    g_autofree char *text = text_of_run(run);

    for (gsize length = 0; length < strlen(text) - 1; length++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(parse(text, length, &error));
        g_assert_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE);
        if (length > strlen("[clgauge]"))
            assert_holds(error->message, "“sample” is cut off");
    }
}

static void test_damage_is_named(void)
{
    static const char *const cases[][3] = {
        {"format-version=1", "format-version=2\nnew syntax", "format version 2, which needs a newer"},
        {"format-version=1", "format-version=x", "“format-version” in [clgauge]"},
        {"rounds-1=", "rounds-1=nan;", "“rounds-1” in [results]"},
        {"rounds-1=", "rounds-1=1e999;", "“rounds-1”"},
        {"rounds-1=", "rounds-1=-1;", "“rounds-1”"},
        {"rounds-2=", "other=", "“test”"},
        {"size=1048576", "size=-1", "“size”"},
        {"size=1048576", "size=12 abc", "“size”"},
        {"\npace=", "\npace=1;", "“pace”"},
        {"status=ok", "status=fine", "“status”"},
        {"test=sort", "test=\\q\\q", "“test”"},
        {"\nid=", "\nid=../", "“id”"},
        {"\ncreated=", "\ncreated=999", "“created”"},
        {"\ndevice=", "\ndevice=\\q\\q", "“device”"},
        {"\ndevice=", "\ndevice=\xff", "not UTF-8"},
        {"[identity]", "[run]", "a group stands twice"},
        {"[identity]", "identity", "neither a group nor a key"},
        {"[clgauge]", "hello", "is not a clgauge run"},
    };
    g_autoptr(ClgRun) run = clg_test_run("Device", "1.0", 0.004);
    g_autofree char *clean = text_of_run(run);

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GString) text = g_string_new(clean);
        g_assert_cmpuint(g_string_replace(text, cases[i][0], cases[i][1], 1), ==, 1);
        g_autofree char *path = write_sample(text->str, -1);
        g_assert_null(clg_file_load_summary(path, &error));
        assert_holds(error->message, "sample.clgauge");
        assert_holds(error->message, cases[i][2]);
    }
}

static void test_random_damage(void)
{
    static const char alphabet[] = "\n\\;=[]'0-9e. @";
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(ClgRun) run = full_run();
    g_autofree char *clean = text_of_run(run);

    for (int i = 0; i < 2000; i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *text = g_strdup(clean);
        for (int hits = g_rand_int_range(random, 1, 4); hits > 0; hits--)
            text[g_rand_int_range(random, 0, strlen(clean))] =
                alphabet[g_rand_int_range(random, 0, sizeof alphabet)];
        g_autoptr(ClgMachine) machine = parse(text, strlen(clean), &error);
        g_assert_true((machine == NULL) == (error != NULL));
        if (!machine)
            continue;
        g_autofree char *again = text_of_run(machine->runs->pdata[0]);
        g_autoptr(ClgMachine) reread = parse(again, strlen(again), &error);
        g_assert_no_error(error);
        g_assert_nonnull(reread);
    }
}

static ClgMachine *full_machine(void)
{
    g_autoptr(ClgInventory) inventory = clg_inventory_new();
    g_autoptr(ClgDiagnosis) diagnosis = clg_diagnosis_new();
    g_autoptr(ClgDriver) crashed = clg_driver_new("x.icd", "/home/somebody/libx.so");
    ClgVerdict verdict = {g_strdup("It works."), TRUE};

    crashed->status = CLG_DRIVER_CRASHED;
    crashed->stage = CLG_STAGE_QUERY;
    crashed->signal = 11;
    clg_platform_add_device(clg_driver_add_platform(crashed));
    clg_inventory_add_driver(inventory, crashed);
    g_ptr_array_add(inventory->notes, g_strdup(AWKWARD));
    diagnosis->verdict.sentence = g_strdup("It does not work.");
    g_array_append_val(diagnosis->device_verdicts, verdict);
    *clg_diagnosis_add_finding(diagnosis) =
        (ClgFinding){g_strdup("driver-crash"), CLG_SEVERITY_WARNING, g_strdup("Summary"),
                     .command = g_strdup("a\nb"), .device = 1};
    *clg_diagnosis_add_gpu(diagnosis) = (ClgGpu){g_strdup("Card"), g_strdup("0000:01:00.0"), .device = 1};

    ClgMachine *machine = clg_machine_new(CLG_ORIGIN_LIVE, "This computer", inventory, diagnosis);
    g_ptr_array_add(machine->runs, full_run());
    g_ptr_array_add(machine->runs, full_run());
    return machine;
}

static void test_snapshot(void)
{
    g_autoptr(ClgMachine) original = full_machine();
    g_autoptr(GBytes) bytes = clg_snapshot_to_bytes(original);
    g_autoptr(ClgMachine) machine = clg_file_parse(bytes, "snapshot", NULL);
    g_autoptr(GBytes) again = clg_snapshot_to_bytes(machine);
    const ClgDriver *driver = machine->inventory->drivers->pdata[0];
    const ClgFinding *finding = machine->diagnosis->findings->pdata[0];

    g_assert_true(clg_file_is_ours(bytes) && g_bytes_equal(bytes, again));
    g_assert_cmpint(machine->origin, ==, CLG_ORIGIN_SNAPSHOT);
    g_assert_true(driver->status == CLG_DRIVER_CRASHED && driver->stage == CLG_STAGE_QUERY &&
                  driver->signal == 11);
    g_assert_cmpstr(driver->library, ==, "/home/<user>/libx.so");
    g_assert_cmpuint(machine->inventory->devices->len, ==, 1);
    g_assert_cmpstr(machine->inventory->notes->pdata[0], ==, AWKWARD);
    g_assert_true(g_array_index(machine->diagnosis->device_verdicts, ClgVerdict, 0).good);
    g_assert_cmpstr(finding->command, ==, "a\nb");
    g_assert_true(finding->severity == CLG_SEVERITY_WARNING && !finding->fix && finding->device == 1);
    g_assert_cmpstr(((ClgGpu *)machine->diagnosis->gpus->pdata[0])->address, ==, "0000:01:00.0");
    assert_same_run(original->runs->pdata[1], machine->runs->pdata[1]);
}

static void test_no_name_is_stored(void)
{
    const char *path = "/home/somebody/x";
    g_autoptr(ClgRun) run = clg_test_run(path, path, 1);
    ClgValues *properties = clg_run_get_device(run)->properties;

    set_text(&run->label, path);
    set_text(&result_of(run, 0)->message, path);
    set_text(&result_of(run, 0)->log, path);
    clg_values_set(properties, path, g_variant_new_strv(&path, 1));
    clg_values_set_error(properties, "FAILED", path);
    g_autofree char *text = text_of_run(run);
    g_assert_null(strstr(text, "somebody"));
}

static ClgMachine *load_fixture(const char *name)
{
    g_autoptr(GError) error = NULL;
    ClgMachine *machine =
        clg_file_load(g_test_get_filename(G_TEST_DIST, "history", "fixtures", name, NULL), &error);

    g_assert_no_error(error);
    return machine;
}

/* clgauge-cli wrote these files. They must never be edited or made again. */
static void test_version_1(void)
{
    g_autoptr(ClgMachine) single = load_fixture("run-1.clgauge");
    g_autoptr(ClgMachine) snapshot = load_fixture("snapshot-1.clgauge");
    const ClgRun *run = single->runs->pdata[0];
    g_autoptr(ClgRun) summary = clg_file_load_summary(run->file, NULL);
    const ClgResult *fft = result_of(run, 1);

    g_assert_cmpstr(run->id, ==, "7a1f0aee87ab4ee88182aa8bea62760c");
    g_assert_cmpint(run->created, ==, 1798860697332633);
    g_assert_cmpstr(run->label, ==, "before the upgrade");
    g_assert_cmpstr(run->identity.driver_version, ==, "3.1+debian");
    g_assert_true(fft->size == 1024 && fft->batch == 16 && fft->samples->len == 5);
    g_assert_cmpfloat_with_epsilon(clg_result_value(fft), 22.476, 0.001);
    assert_holds(result_of(run, 2)->output, "Hello from (15, 0)");
    g_assert_cmpuint(
        clg_values_get_number(clg_run_get_device(run)->properties, "CL_DEVICE_MAX_COMPUTE_UNITS"), ==, 2);
    g_assert_cmpstr(clg_values_get_string(run->inventory->conditions, "loader"), ==, "ocl-icd 2.3.1");
    assert_same_head(run, summary);

    g_assert_cmpuint(snapshot->inventory->drivers->len, ==, 3);
    g_assert_cmpstr(((ClgFinding *)snapshot->diagnosis->findings->pdata[0])->id, ==, "no-gpu");
    assert_same_head(run, snapshot->runs->pdata[0]);
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/file/every-field-comes-back", test_round_trip);
    g_test_add_func("/file/a-summary-reads-only-the-head", test_summary_reads_only_the_head);
    g_test_add_func("/file/mail-and-windows-change-nothing", test_mail_and_windows);
    g_test_add_func("/file/every-cut-is-refused", test_every_cut_is_refused);
    g_test_add_func("/file/damage-is-named", test_damage_is_named);
    g_test_add_func("/file/random-damage-is-refused-or-readable", test_random_damage);
    g_test_add_func("/file/a-snapshot-comes-back-whole", test_snapshot);
    g_test_add_func("/file/no-name-is-stored", test_no_name_is_stored);
    g_test_add_func("/file/version-1-opens-for-ever", test_version_1);
    return g_test_run();
}
