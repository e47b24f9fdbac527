/* The fixtures describe one made-up machine, once in each format. */
#include "dumps.h"
#include "model/file/file.h"

static ClgInventory *open_fixture(const char *name)
{
    g_autofree char *text = read_fixture(name);
    return open_text(text);
}

static void assert_exact(const ClgDevice *device, const char *name, const char *expected)
{
    GVariant *value = clg_values_get(device->properties, name);
    g_autofree char *text = value ? clg_property_format_exact(name, value) : NULL;
    g_assert_cmpstr(text, ==, expected);
}

static void test_gives_the_tree(gconstpointer name)
{
    g_autoptr(ClgInventory) inventory = open_fixture(name);

    g_assert_cmpuint(inventory->platforms->len, ==, 2);
    g_assert_cmpstr(clg_platform_get_name(inventory->platforms->pdata[0]), ==, "Empty Platform");
    g_assert_cmpuint(((ClgPlatform *)inventory->platforms->pdata[1])->devices->len, ==, 2);
    g_assert_cmpuint(inventory->devices->len, ==, 2);
    g_assert_cmpstr(clg_device_get_name(inventory->devices->pdata[1]), ==, "Example GPU");
    g_assert_cmpuint(inventory->notes->len, ==, 0);
}

static void test_gives_the_values(gconstpointer name)
{
    g_autoptr(ClgInventory) inventory = open_fixture(name);
    g_autoptr(ClgInventory) plain = open_fixture("plain.txt");
    const ClgDevice *device = inventory->devices->pdata[1];
    g_autofree char *address = clg_device_pci_address(device);

    g_assert_cmpstr(address, ==, "0000:83:00.0");
    assert_exact(device, "CL_DEVICE_TYPE", "CL_DEVICE_TYPE_GPU");
    assert_exact(device, "CL_DEVICE_VENDOR_ID", "4098");
    assert_exact(device, "CL_DRIVER_VERSION", "3.2 (beta)");
    assert_exact(device, "CL_DEVICE_MAX_WORK_GROUP_SIZE", "256");
    assert_exact(device, "CL_DEVICE_MAX_WORK_ITEM_SIZES", "1024, 512, 64");
    assert_exact(device, "CL_DEVICE_GLOBAL_MEM_SIZE", "8589934592");
    assert_exact(device, "CL_DEVICE_LOCAL_MEM_TYPE", "CL_LOCAL");
    assert_exact(device, "CL_DEVICE_ENDIAN_LITTLE", "CL_TRUE");
    assert_exact(device, "CL_DEVICE_LOCAL_MEM_SIZE", NULL);
    g_assert_true(clg_values_contains(device->properties, "CL_DEVICE_SINGLE_FP_CONFIG", "CL_FP_FMA"));
    g_assert_false(clg_values_contains(device->properties, "CL_DEVICE_SINGLE_FP_CONFIG", "CL_FP_DENORM"));
    assert_no_differences(device, plain->devices->pdata[1]);
}

static void test_keeps_errors_and_unknown_lines(void)
{
    g_autoptr(ClgInventory) inventory = open_fixture("plain.txt");
    const ClgDevice *device = inventory->devices->pdata[0];

    assert_exact(device, "CLG_OTHER_LINES", "Max warp drive (Example)  9");
    assert_exact(device, "CL_DEVICE_WARP_SIZE_NV", NULL);
    g_assert_true(g_str_has_suffix(g_hash_table_lookup(device->properties->errors, "CL_DEVICE_WARP_SIZE_NV"),
                                   "error -30"));
    g_assert_cmpstr(clg_values_get_string(inventory->conditions, "loader"), ==, "OpenCL ICD Loader 2.3.1");
}

static void test_names_bits_that_clinfo_did_not_know(void)
{
    g_autoptr(ClgInventory) inventory =
        open_text("  Device Name   D\n  Command buffer capabilities   kernel printf, 0x10\n  Device Type   "
                  "GPU\n  Max compute units   1\n");
    assert_exact(
        inventory->devices->pdata[0], "CL_DEVICE_COMMAND_BUFFER_CAPABILITIES_KHR",
        "CL_COMMAND_BUFFER_CAPABILITY_KERNEL_PRINTF_KHR | CL_COMMAND_BUFFER_CAPABILITY_MULTIPLE_QUEUE_KHR");
}

static void test_holds_no_identifier(void)
{
    g_autofree char *fixture = read_fixture("plain.txt");
    g_autoptr(GString) text = g_string_new(fixture);

    g_string_replace(text, "  Max compute",
                     "  Board serial (Example)   S1234X\nno /home/alice/x.cl\n  Max compute", 0);
    g_autoptr(ClgInventory) inventory = open_text(text->str);
    g_autofree char *shown = describe(inventory);
    g_assert_nonnull(strstr(shown, "Device UUID: hash:"));
    g_assert_false(g_regex_match_simple("0123abcd|deadbeef|S1234X|alice", shown, G_REGEX_CASELESS, 0));
}

static void test_says_that_there_is_no_gpu(void)
{
    g_autoptr(ClgInventory) none = open_text("Number of platforms     0\n");
    g_autoptr(ClgInventory) cpu =
        open_text("  Device Name   Processor\n  Device Type   CPU\n  Device Extensions   cl_khr_icd\n");

    g_assert_true(has_note(none, "no GPU"));
    g_assert_true(has_note(cpu, "no GPU"));
    g_assert_false(has_note(none, "cut off"));
}

static void assert_refused(GBytes *owned, const char *reason)
{
    g_autoptr(GBytes) bytes = owned;
    g_autoptr(GError) error = NULL;

    g_assert_null(clg_open_bytes(bytes, "thing", &error));
    g_assert_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE);
    g_assert_nonnull(strstr(error->message, "thing"));
    g_assert_nonnull(strstr(error->message, reason));
}

static void test_refuses_what_is_no_dump(void)
{
    static const char *const texts[] = {
        "",
        "Device Name is what I cannot find.\n",
        "Name: clinfo\nVersion: 3.0\n",
        "{\"platforms\": [\"linux\"]}",
        "Agent 1\n  Name:   gfx1030\n  Device Type:   GPU\n",
        "1: buy milk\n2: run clinfo\n",
        "\x89PNG\r\n\x1a\n",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_refused(g_bytes_new_static(texts[i], strlen(texts[i])), "output of clinfo");
    assert_refused(g_bytes_new_take(g_malloc0(CLG_OPEN_LIMIT + 1), CLG_OPEN_LIMIT + 1), "16 MiB");
}

static void test_names_an_unreadable_path(void)
{
    g_autofree char *folder = clg_test_folder();
    const char *cases[][2] = {{"/dev/zero", "16 MiB"}, {folder, "directory"}, {"absent.txt", "No such file"}};

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(clg_open_path(cases[i][0], &error));
        g_assert_nonnull(strstr(error->message, cases[i][1]));
    }
}

static void test_survives_deep_json(void)
{
    g_autofree char *brackets = g_strnfill(1 << 20, '[');
    g_autofree char *text =
        g_strconcat("{ \"platforms\" : [ { \"CL_PLATFORM_NAME\" : \"P\", \"x\" : ", brackets, NULL);
    g_autoptr(ClgInventory) inventory = open_text(text);

    g_assert_cmpuint(inventory->platforms->len, ==, 1);
    g_assert_true(has_note(inventory, "cut off"));
}

static void test_opens_a_run(void)
{
    g_autoptr(ClgRun) run = clg_test_run("Example GPU", "1.0", 0.01);
    g_autoptr(GBytes) bytes = clg_run_to_bytes(run);
    g_autoptr(ClgMachine) machine = clg_open_bytes(bytes, "run", NULL);

    g_assert_cmpint(machine->origin, ==, CLG_ORIGIN_RUN);
    g_assert_cmpstr(clg_device_get_name(machine->inventory->devices->pdata[0]), ==, "Example GPU");
}

int main(int argc, char **argv)
{
    static const char *const formats[] = {"plain.txt", "raw.txt",  "dump.json",
                                          "amd.txt",   "list.txt", "raw-list.txt"};

    clg_test_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++) {
        g_autofree char *tree = g_strconcat("/formats/gives-the-tree/", formats[i], NULL);
        g_autofree char *values = g_strconcat("/formats/gives-the-values/", formats[i], NULL);
        g_test_add_data_func(tree, formats[i], test_gives_the_tree);
        if (!strstr(formats[i], "list"))
            g_test_add_data_func(values, formats[i], test_gives_the_values);
    }
    g_test_add_func("/formats/keeps-errors-and-unknown-lines", test_keeps_errors_and_unknown_lines);
    g_test_add_func("/formats/names-bits-that-clinfo-did-not-know", test_names_bits_that_clinfo_did_not_know);
    g_test_add_func("/formats/holds-no-identifier", test_holds_no_identifier);
    g_test_add_func("/formats/says-that-there-is-no-gpu", test_says_that_there_is_no_gpu);
    g_test_add_func("/open/refuses-what-is-no-dump", test_refuses_what_is_no_dump);
    g_test_add_func("/open/names-an-unreadable-path", test_names_an_unreadable_path);
    g_test_add_func("/open/survives-deep-json", test_survives_deep_json);
    g_test_add_func("/open/opens-a-run", test_opens_a_run);
    return g_test_run();
}
