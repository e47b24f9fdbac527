/* What the doctor says of somebody else's clinfo output. */
#include "import/open.h"
#include "layout.h"

#define PLATFORM(name, devices)                                                                              \
    "Number of platforms                               1\n"                                                  \
    "  Platform Name                                   " name "\n\n"                                         \
    "  Platform Name                                   " name "\n"                                           \
    "Number of devices                                 " devices "\n"
#define DEVICE(type)                                                                                         \
    "  Device Name                                     Example\n"                                            \
    "  Device Type                                     " type "\n"
#define END                                                                                                  \
    "  Device Extensions                               cl_khr_fp64\n\nNULL platform behavior\n"              \
    "  clGetPlatformInfo(NULL, CL_PLATFORM_NAME, ...)  Example\n"

static const struct Case {
    const char *name, *text, *findings, *phrases;
} cases[] = {
    {"gpu", PLATFORM("Example", "1") DEVICE("GPU") END, "", "lists one GPU, Example"},
    {"cpu-only", PLATFORM("Example", "1") DEVICE("CPU") END, "info:unexplained", "lists no GPU"},
    {"no-platform", "Number of platforms                               0\n", "error:unexplained",
     "clgauge-cli doctor"},
    {"empty-rusticl", PLATFORM("rusticl", "0") "\nNULL platform behavior\n",
     "error:unexplained info:rusticl-disabled"},
    {"cut-off", PLATFORM("Example", "2") DEVICE("CPU"), "", "cut off before it lists any GPU"},
    {"short-list", "Platform #0: Example\n `-- Device #0: Example\n", "", "does not say which"},
    {"amd-stops-at-no-device",
     "Number of platforms:\t1\n  Platform Name:\tAMD\n\n  Platform Name:\tAMD\nERROR: clGetDeviceIDs(-1)\n",
     "error:unexplained", "offers no device"},
    {"small-bar",
     "WARNING: Small BAR detected for device 0000:03:00.0\nNumber of platforms                               "
     "0\n",
     "error:pcie-requirement", "0000:03:00.0"},
    {"build-log",
     PLATFORM("Clover", "1")
         DEVICE("GPU") "=== CL_PROGRAM_BUILD_LOG ===\nfatal error: cannot open file "
                       "'/usr/lib/clc/gfx1012-amdgcn-mesa-mesa3d.bc': No such file or directory\n" END,
     "error:cannot-compile", "libclc"},
};

static void test_case(gconstpointer data)
{
    const struct Case *row = data;
    g_autoptr(GBytes) bytes = g_bytes_new_static(row->text, strlen(row->text));
    g_autoptr(GError) error = NULL;
    g_autoptr(ClgMachine) machine = clg_open_bytes(bytes, row->name, &error);

    g_assert_no_error(error);
    g_autoptr(ClgDiagnosis) diagnosis = clg_doctor_examine_dump(machine->inventory);
    assert_diagnosis(diagnosis, row->findings, row->phrases);
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/doctor/dump/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    return g_test_run();
}
