#include "fixture.h"

const char *const whole_formats[] = {"pdf", "html", "md", "txt", NULL};

static ClgMachine *machine_of(ClgRun *run, const char *verdict)
{
    g_autoptr(ClgDiagnosis) diagnosis = clg_diagnosis_new();
    ClgMachine *machine = clg_machine_new(CLG_ORIGIN_SNAPSHOT, "Example", run->inventory, diagnosis);

    diagnosis->verdict = (ClgVerdict){g_strdup(verdict), TRUE};
    g_ptr_array_add(machine->runs, run);
    return machine;
}

ClgMachine *make_healthy_machine(void)
{
    ClgRun *old = clg_test_run("Example CPU", "9.9", 0.008);
    ClgRun *run = clg_test_run("Example CPU", "10.1", 0.004);
    ClgMachine *machine = machine_of(run, "Your Example CPU is detected and computes correctly.");
    g_autoptr(GVariantBuilder) extensions = g_variant_builder_new(G_VARIANT_TYPE_STRING_ARRAY);

    for (int i = 0; i < 120; i++)
        g_variant_builder_add_value(extensions,
                                    g_variant_new_take_string(g_strdup_printf("cl_example_%03d", i)));
    clg_values_set(clg_run_get_device(run)->properties, "CL_DEVICE_EXTENSIONS",
                   g_variant_builder_end(extensions));
    clg_values_set_string(run->inventory->conditions, "kernel", "6.1.0-example");
    clg_values_set_string(run->inventory->conditions, "loader", "ocl-icd 2.3.1");
    g_ptr_array_add(machine->runs, old);
    return machine;
}

static void add_crashed_driver(ClgInventory *inventory, const char *library, const char *output)
{
    g_autoptr(ClgDriver) driver = clg_driver_new(NULL, library);

    driver->status = CLG_DRIVER_CRASHED;
    driver->stage = CLG_STAGE_QUERY;
    driver->signal = 11;
    driver->message = g_strdup("The driver crashed while it was queried.");
    driver->output = g_strdup(output);
    clg_inventory_add_driver(inventory, driver);
}

static void add_finding(ClgDiagnosis *diagnosis, const char *summary, const char *evidence,
                        const char *command)
{
    *clg_diagnosis_add_finding(diagnosis) =
        (ClgFinding){g_strdup("example-finding"), CLG_SEVERITY_ERROR,          g_strdup(summary),
                     g_strdup(evidence),          g_strdup("Join the group."), g_strdup(command)};
}

ClgMachine *make_broken_machine(void)
{
    g_autoptr(ClgInventory) inventory = clg_inventory_new();
    g_autoptr(ClgDiagnosis) diagnosis = clg_diagnosis_new();

    clg_values_set_string(inventory->conditions, "os", "Example Linux 1");
    add_crashed_driver(inventory, "libbroken.so", "assertion failed in screen.c");
    diagnosis->verdict.sentence = g_strdup("Your Example GPU is not detected.");
    *clg_diagnosis_add_gpu(diagnosis) = (ClgGpu){g_strdup("Example GPU"), g_strdup("0000:01:00.0")};
    add_finding(diagnosis, "You may not open the GPU.", "renderD128 belongs to render.",
                "sudo usermod -aG render \"$USER\"");
    return clg_machine_new(CLG_ORIGIN_LIVE, "This computer", inventory, diagnosis);
}

static void break_result(ClgResult *result, const char *text)
{
    result->status = CLG_STATUS_WRONG;
    result->message = g_strdup(text);
    result->log = g_strdup(text);
}

ClgMachine *make_machine_saying(const char *text)
{
    ClgRun *run = clg_test_run(text, text, 0.004);
    ClgMachine *machine = machine_of(run, text);

    g_free(machine->name);
    machine->name = g_strdup(text);
    run->label = g_strdup(text);
    break_result(run->results->pdata[3], text);
    clg_values_set_string(run->inventory->conditions, "os", text);
    add_crashed_driver(run->inventory, text, text);
    add_finding(machine->diagnosis, text, text, text);
    g_ptr_array_add(run->inventory->notes, g_strdup(text));
    return machine;
}

ClgComparison *make_comparison(void)
{
    g_autoptr(ClgRun) before = clg_test_run("Example CPU", "9.9", 0.008);
    g_autoptr(ClgRun) after = clg_test_run("Example CPU", "10.1", 0.004);

    break_result(after->results->pdata[3], "A line came out wrong.");
    clg_values_set_string(after->inventory->conditions, "os", "Example Linux 2");
    return clg_compare(before, after, NULL, NULL);
}

char *export_as(const ClgSubject *subject, const char *suffix)
{
    g_autofree char *folder = clg_test_folder();
    g_autoptr(GError) error = NULL;
    char *path = g_strdup_printf("%s/my report.%s", folder, suffix);

    clg_export_file(subject, path, &error);
    g_assert_no_error(error);
    return path;
}

static char *run_reader(const char *command, const char *path, const char *argument)
{
    const char *argv[] = {"bash", "-eo", "pipefail", "-c", command, "bash", path, argument, NULL};
    g_autoptr(GError) error = NULL;
    char *output = NULL;
    int status;

    if (g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL, &status,
                     &error))
        g_spawn_check_wait_status(status, &error);
    g_assert_no_error(error);
    g_assert_true(g_utf8_validate(output, -1, NULL));
    return g_strchomp(output);
}

char *read_with(const char *command, const char *path)
{
    return run_reader(command, path, NULL);
}

char *query(const char *path, const char *xpath)
{
    if (!g_str_has_suffix(path, ".md"))
        return run_reader("xmllint --nonet --xpath \"$2\" \"$1\"", path, xpath);
    return run_reader("{ echo '<body>'; cmark-gfm --unsafe -e table -e autolink -e strikethrough \"$1\" |"
                      "  sed 's|<br>|<br/> |g'; echo '</body>'; } | xmllint --xpath \"$2\" -",
                      path, xpath);
}

char *evaluate(const char *path, const char *expression)
{
    return run_reader("python3 -X utf8 -c 'import csv, json, sys\n"
                      "file = open(sys.argv[1], newline=\"\")\n"
                      "is_csv = sys.argv[1].endswith(\".csv\")\n"
                      "data = list(csv.DictReader(file, strict=True)) if is_csv else json.load(file)\n"
                      "print(eval(sys.argv[2]))' \"$1\" \"$2\"",
                      path, expression);
}

char *read_text(const char *path)
{
    g_autoptr(GRegex) blanks = g_regex_new("[ \\n\\r\\f]+", G_REGEX_RAW, 0, NULL);
    g_autofree char *text = NULL;

    if (g_str_has_suffix(path, ".pdf"))
        text = read_with("pdftotext -layout \"$1\" -", path);
    else if (g_str_has_suffix(path, ".html") || g_str_has_suffix(path, ".md"))
        text = query(path, "string(//body)");
    else
        text = read_with("cat \"$1\"", path);
    return g_strstrip(g_regex_replace_literal(blanks, text, -1, 0, " ", 0, NULL));
}

void assert_contains(const char *text, const char *part)
{
    if (!strstr(text, part))
        g_error("“%s” is not in:\n%.6000s", part, text);
}

void assert_lacks(const char *text, const char *part)
{
    if (strstr(text, part))
        g_error("“%s” is there: %.300s", part, strstr(text, part));
}

void assert_in_order(const char *text, const char *const *parts)
{
    for (; *parts; parts++) {
        assert_contains(text, *parts);
        text = strstr(text, *parts) + strlen(*parts);
    }
}

void assert_taken(char *actual, const char *expected)
{
    g_assert_cmpstr(actual, ==, expected);
    g_free(actual);
}
