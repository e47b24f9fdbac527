#include "support.h"

#include "driver/registry.h"

#include <ftw.h>
#include <stdio.h>

static char *scratch;

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk)
{
    remove(path);
    return 0;
}

static void remove_scratch(void)
{
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

char *clg_test_folder(void)
{
    return g_mkdtemp(g_build_filename(scratch, "XXXXXX", NULL));
}

const char *clg_test_pocl(void)
{
    static char *library;
    if (!library) {
        g_assert_true(g_file_get_contents("/etc/OpenCL/vendors/pocl.icd", &library, NULL, NULL));
        g_strstrip(library);
    }
    return library;
}

void clg_test_init(int *argc, char ***argv)
{
    scratch = g_dir_make_tmp("clgauge-test-XXXXXX", NULL);
    atexit(remove_scratch);

    g_autofree char *data = clg_test_folder();
    g_autofree char *vendors = clg_test_folder();
    g_autofree char *icd = g_build_filename(vendors, "pocl.icd", NULL);
    g_assert_true(g_file_set_contents(icd, clg_test_pocl(), -1, NULL));
    g_setenv("XDG_DATA_HOME", data, TRUE);
    g_setenv("OCL_ICD_VENDORS", vendors, TRUE);
    g_unsetenv("OCL_ICD_FILENAMES");
    g_setenv("GSETTINGS_BACKEND", "memory", TRUE);
    clg_init();
    g_test_init(argc, argv, NULL);
}

ClgTestCli *clg_test_cli(const char *arguments, ...)
{
    ClgTestCli *cli = g_new0(ClgTestCli, 1);
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words = NULL;
    g_auto(GStrv) argv = NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    va_list values;
    int wait_status;

    va_start(values, arguments);
    g_autofree char *line = g_strdup_vprintf(arguments, values);
    va_end(values);
    g_assert_true(g_shell_parse_argv(line, NULL, &words, NULL));

    char **word = words;
    g_strv_builder_add(builder, "env");
    for (; *word && g_ascii_isupper(**word) && strchr(*word, '='); word++)
        g_strv_builder_add(builder, *word);
    g_strv_builder_add(builder, g_getenv("CLGAUGE_CLI"));
    g_strv_builder_addv(builder, (const char **)word);
    argv = g_strv_builder_end(builder);

    g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &cli->out, &cli->err, &wait_status,
                 &error);
    g_assert_no_error(error);
    g_test_message("clgauge-cli %s\n%.4000s%.4000s", line, cli->out, cli->err);
    g_assert_true(WIFEXITED(wait_status));
    cli->status = WEXITSTATUS(wait_status);
    if (g_strv_contains((const char *const *)word, "--json")) {
        cli->json = json_from_string(cli->out, &error);
        g_assert_no_error(error);
        g_assert_nonnull(cli->json);
    }
    return cli;
}

void clg_test_cli_free(ClgTestCli *cli)
{
    g_free(cli->out);
    g_free(cli->err);
    g_clear_pointer(&cli->json, json_node_unref);
    g_free(cli);
}

static void add_result(ClgRun *run, const char *test, guint64 size, guint64 batch, double work,
                       double seconds)
{
    ClgResult *result = clg_result_new(test);

    result->size = size;
    result->batch = batch;
    result->rung = g_str_equal(test, "printf") ? 1 : 3;
    result->work = work;
    result->plan = g_strdup("shape=cpu work-group=1");
    for (int round = 0; round < 5; round++) {
        double median = seconds * (1 + 0.003 * round);
        clg_result_add_round(result, (double[]){median * 0.99, median, median * 1.02}, 3);
    }
    g_ptr_array_add(run->results, result);
}

ClgRun *clg_test_run(const char *device, const char *driver_version, double seconds)
{
    static gint64 serial;
    ClgRun *run = clg_run_new();
    g_autoptr(ClgDriver) driver = clg_driver_new("/etc/OpenCL/vendors/example.icd", "libexample.so.1");
    ClgPlatform *platform = clg_driver_add_platform(driver);
    ClgValues *properties = clg_platform_add_device(platform)->properties;

    driver->build_id = g_compute_checksum_for_string(G_CHECKSUM_SHA1, driver_version, -1);
    clg_values_set_string(platform->properties, "CL_PLATFORM_NAME", "Example Platform");
    clg_values_set_string(properties, "CL_DEVICE_NAME", device);
    clg_values_set_string(properties, "CL_DRIVER_VERSION", driver_version);
    clg_values_set(properties, "CL_DEVICE_TYPE", g_variant_new_parsed("['CL_DEVICE_TYPE_CPU']"));
    clg_values_set(properties, "CL_DEVICE_MAX_COMPUTE_UNITS", g_variant_new_uint64(2));
    run->inventory = clg_inventory_new();
    clg_inventory_add_driver(run->inventory, driver);
    clg_values_set_string(run->inventory->conditions, "os", "Example Linux 1");

    run->id = g_strdup_printf("%08x%08x%016" G_GINT64_MODIFIER "x", g_random_int(), g_random_int(), ++serial);
    run->created = (1767225600 + 3600 * serial) * G_USEC_PER_SEC;
    run->duration = 5;
    clg_identity_copy(&run->identity, &(ClgIdentity){.machine = "0123456789abcdef",
                                                     .type = "cpu",
                                                     .vendor_id = 0x1022,
                                                     .device = (char *)device,
                                                     .platform = "Example Platform",
                                                     .driver_version = (char *)driver_version,
                                                     .build_id = driver->build_id});
    add_result(run, "sort", 1 << 20, 0, 1.048576, seconds);
    add_result(run, "fft", 1024, 2048, 0.1048576, 0.002);
    add_result(run, "fft", 32768, 64, 0.1572864, 0.004);
    add_result(run, "printf", 16, 0, 0, 0.00005);
    return run;
}
