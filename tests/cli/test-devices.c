/* list, info, diff, doctor and export. */
#include "session.h"

#define TWO_DEVICES "POCL_DEVICES='basic pthread' "

static char *write_dump(const char *version)
{
    g_autofree char *text = g_strdup_printf("Number of platforms                               1\n"
                                            "  Platform Name                                   Example\n"
                                            "Number of devices                                 1\n"
                                            "  Device Name                                     Example GPU\n"
                                            "  Driver Version                                  %s\n"
                                            "  Device Type                                     GPU\n",
                                            version);
    return clg_test_file("clinfo.txt", text, -1);
}

static void test_list_and_info_show_the_device(void)
{
    g_autoptr(ClgTestCli) json = clg_test_cli("list --json");
    g_autoptr(ClgTestCli) list = clg_test_cli("list");
    g_autoptr(ClgTestCli) info = clg_test_cli("info");

    g_assert_cmpint(json->status, ==, 0);
    assert_json(json, "$.drivers[*].status", "ok");
    assert_json(json, "$.platforms[*].devices[*].index", "1");
    assert_holds(list->out, "Portable Computing Language");
    g_assert_cmpstr(list->err, ==, "");
    assert_holds(info->out, "cl_khr_byte_addressable_store");
}

static void test_a_device_is_chosen_by_index_or_name(void)
{
    g_autoptr(ClgTestCli) by_index = clg_test_cli(TWO_DEVICES "info --device 2 --json");
    g_autoptr(ClgTestCli) by_name = clg_test_cli(TWO_DEVICES "list --device BASIC --json");
    g_autoptr(ClgTestCli) none = clg_test_cli("list --device Voodoo --json");

    assert_json(by_index, "$.platforms[*].devices[*].index", "2");
    assert_json(by_name, "$.platforms[*].devices[*].index", "1");
    g_assert_cmpint(none->status, ==, 3);
    assert_holds(clg_test_get(none, "$.error.message"), "Voodoo");
}

static void test_without_a_device_only_doctor_and_export_do_not_exit_3(void)
{
    g_autofree char *empty = clg_test_folder();
    g_autofree char *kernel = clg_test_file("k.cl", "kernel void k(void) {}", -1);
    g_autoptr(ClgTestCli) list = clg_test_cli("OCL_ICD_VENDORS=%s list --json", empty);
    g_autoptr(ClgTestCli) bench = clg_test_cli("OCL_ICD_VENDORS=%s bench --json", empty);
    g_autoptr(ClgTestCli) run = clg_test_cli("OCL_ICD_VENDORS=%s kernel %s --json", empty, kernel);
    g_autoptr(ClgTestCli) doctor = clg_test_cli("OCL_ICD_VENDORS=%s doctor --json", empty);
    g_autoptr(ClgTestCli) export = clg_test_cli("OCL_ICD_VENDORS=%s export -o %s/a.md --json", empty, empty);

    g_assert_cmpint(list->status, ==, 3);
    assert_json(list, "$.platforms", "[]");
    assert_holds(list->err, "clgauge-cli doctor");
    g_assert_cmpint(bench->status, ==, 3);
    assert_json(bench, "$.runs", "[]");
    g_assert_cmpint(run->status, ==, 3);
    assert_json(run, "$.status", "failed");
    g_assert_cmpint(doctor->status, ==, 1);
    assert_json(doctor, "$.findings[0].severity", "error");
    g_assert_cmpint(export->status, ==, 0);
    g_assert_true(g_file_test(clg_test_get(export, "$.file"), G_FILE_TEST_IS_REGULAR));
}

static void test_diff_takes_files_and_live_devices(void)
{
    g_autofree char *old = write_dump("1.0");
    g_autofree char *new = write_dump("2.0");
    g_autoptr(ClgTestCli) files = clg_test_cli("diff %s %s:1 --json", old, new);
    g_autoptr(ClgTestCli) same = clg_test_cli("diff device:1 device:1 --json");
    g_autoptr(ClgTestCli) mixed = clg_test_cli("diff %s device:1", old);
    g_autoptr(ClgTestCli) absent = clg_test_cli("diff %s device:Voodoo --json", old);

    g_assert_cmpint(files->status, ==, 0);
    assert_json(files, "$.differences[*].property", "CL_DRIVER_VERSION");
    assert_json(files, "$.differences[0].after", "2.0");
    assert_json(same, "$.differences", "[]");
    assert_holds(mixed->out, "Example GPU");
    g_assert_cmpint(absent->status, ==, 3);
}

static void test_a_snapshot_reads_back(void)
{
    g_autofree char *folder = clg_test_folder();
    g_autoptr(ClgTestCli) export = clg_test_cli("export --output %s/here.clgauge", folder);
    g_autoptr(ClgTestCli) diff = clg_test_cli("diff %s/here.clgauge device:1 --json", folder);
    g_autoptr(ClgTestCli) over = clg_test_cli("export %s/here.clgauge -o %s/./here.clgauge", folder, folder);
    g_autoptr(ClgTestCli) absent =
        clg_test_cli("export %s/here.clgauge -o %s/a.md --device Voodoo", folder, folder);

    g_assert_cmpint(export->status, ==, 0);
    assert_json(diff, "$.differences", "[]");
    g_assert_cmpint(over->status, ==, 2);
    g_assert_cmpint(absent->status, ==, 2);
}

static void test_output_that_cannot_be_written_is_a_failure(void)
{
    g_autofree char *dump = write_dump("1.0");
    const char *argv[] = {"sh", "-c", "\"$CLGAUGE_CLI\" list - <\"$0\" >/dev/full", dump, NULL};
    g_autofree char *message = NULL;
    int status;

    g_assert_true(g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, &message,
                               &status, NULL));
    g_assert_cmpint(WEXITSTATUS(status), ==, 1);
    assert_holds(message, "No space left");
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_test_add_func("/devices/list-and-info-show-the-device", test_list_and_info_show_the_device);
    g_test_add_func("/devices/a-device-is-chosen-by-index-or-name", test_a_device_is_chosen_by_index_or_name);
    g_test_add_func("/devices/without-a-device-only-doctor-and-export-do-not-exit-3",
                    test_without_a_device_only_doctor_and_export_do_not_exit_3);
    g_test_add_func("/devices/diff-takes-files-and-live-devices", test_diff_takes_files_and_live_devices);
    g_test_add_func("/devices/a-snapshot-reads-back", test_a_snapshot_reads_back);
    g_test_add_func("/devices/output-that-cannot-be-written-is-a-failure",
                    test_output_that_cannot_be_written_is_a_failure);
    return g_test_run();
}
