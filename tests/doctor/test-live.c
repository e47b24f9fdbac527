/* The doctor on real drivers behind the real loader, with recorded hardware. Where a case has a fix that
 * needs no GPU, the command that the doctor gave is run as it stands, and has to clear the finding. */
#include "layout.h"

#include <unistd.h>

#define NO_GPU "pci 0000:00:00.0 060000 8086 0d57; dir dev;"
/* No driver for it is installed on the machine that runs the tests. */
#define RARE_GPU "pci 0000:01:00.0 030000 1ed5 0201 mtgpu;"
/* As a container shows an NVIDIA card when it has no PCI bus. */
#define H100                                                                                                 \
    ".dockerenv=; dev/nvidia0=; dev/nvidiactl=; dev/nvidia-uvm=; "                                           \
    "proc/driver/nvidia/gpus/0000:00:06.0/information=Model: \\t NVIDIA H100\\nDevice Minor: \\t 0\\n;"

/* Shell lines, run in a private folder with an empty "vendors" in it, which OCL_ICD_VENDORS names. */
#define WITH_POCL "echo $POCL >vendors/pocl.icd;"
#define WITH_FAULT(faults) "echo $CLGAUGE_FAULT_DRIVER >vendors/fault.icd; export CLGAUGE_FAULT=" faults ";"
#define WITH_RUSTICL "echo libRusticlOpenCL.so.1 >vendors/rusticl.icd;"
#define WITH_RIVAL "cp $CLGAUGE_RIVAL libodd.so; echo $PWD/libodd.so >vendors/zz.icd;"
#define WITH_HELPER "export LD_LIBRARY_PATH=${CLGAUGE_RIVAL%/*};"
#define AS_NVIDIA(faults)                                                                                    \
    "cp $CLGAUGE_FAULT_DRIVER libnvidia-opencl.so.1; export LD_LIBRARY_PATH=$PWD "                           \
    "CLGAUGE_FAULT=gpu,vendor=4318,name=H100," faults ";"
#define REGISTERED "echo libnvidia-opencl.so.1 >vendors/nvidia.icd;"
#define CPU_ONLY "info:no-gpu"

static const struct Case {
    const char *name, *hardware, *setup, *findings, *phrases;
    const char *after_fix; /* the findings once the first one's command has been run; NULL if it is not */
    double timeout;
} cases[] = {
    {"healthy/cpu-is-not-a-gpu", NO_GPU, WITH_POCL, CPU_ONLY, "No GPU was found|computes correctly"},
    {"healthy/spare-empty-platform", NO_GPU, WITH_POCL WITH_RUSTICL, CPU_ONLY},
    {"healthy/gpu", H100, WITH_POCL AS_NVIDIA("") REGISTERED, "",
     "Your H100 is detected and computes correctly."},
    {"healthy/gpu-that-only-its-driver-shows", "dir dev;", WITH_FAULT("gpu,devices=2"), "", "Your 2 GPUs"},
    {"healthy/batch-job", H100 "dev/nvidia1=; pci 0000:00:07.0 030200 10de 2330 nvidia;",
     AS_NVIDIA("") REGISTERED "export CUDA_VISIBLE_DEVICES=0", "info:environment-hides",
     "is detected and|!unset"},
    {"healthy/filenames-repeats-a-file", NO_GPU, WITH_POCL "export OCL_ICD_FILENAMES=$POCL", CPU_ONLY},

    {"no-driver/cpu-is-not-enough", RARE_GPU, WITH_POCL, "error:no-driver", "is not detected"},
    {"uvm-missing/no-longer-answers", H100 "rm dev/nvidia-uvm; dir dev/nvidia-uvm;",
     AS_NVIDIA("devices=0") REGISTERED, "error:uvm-missing", "modprobe -r"},
    {"icd-missing/container", H100, WITH_POCL AS_NVIDIA(""), "error:icd-missing", "with it, your GPU appears",
     ""},
    {"icd-missing/only-nodes-show-the-gpu", "dev/nvidia0=; dev/nvidiactl=; dev/nvidia-uvm=;",
     WITH_POCL AS_NVIDIA(""), "error:icd-missing", "your GPU appears"},
    {"icd-malformed/crlf", NO_GPU, "printf '%s\\r\\n' $POCL >\"vendors/it's \\$(odd).icd\"",
     "error:icd-malformed " CPU_ONLY, "will not see it|a device appears", CPU_ONLY},
    {"icd-malformed/suffix", NO_GPU, "echo $POCL >vendors/pocl.txt", "error:icd-malformed " CPU_ONLY,
     "appears", CPU_ONLY},
    {"icd-malformed/beside-a-gpu", H100, AS_NVIDIA("") REGISTERED "echo \" $POCL\" >vendors/pocl.icd",
     "warning:icd-malformed", NULL, ""},
    {"icd-dangling/old-version", NO_GPU, "echo libpocl.so.1.9 >vendors/pocl.icd",
     "error:icd-dangling " CPU_ONLY, "cannot open shared|appears", CPU_ONLY},
    {"icd-dangling/left-over", NO_GPU, WITH_POCL "echo libgone.so >vendors/gone.icd",
     "info:icd-dangling " CPU_ONLY, NULL, CPU_ONLY},
    {"icd-duplicate/two-files", NO_GPU, WITH_POCL "echo $POCL >vendors/second.icd",
     "warning:icd-duplicate " CPU_ONLY, NULL, CPU_ONLY},
    {"icd-is-loader/beside-a-driver", NO_GPU, WITH_POCL "echo libOpenCL.so.1 >vendors/loader.icd",
     "warning:icd-is-loader " CPU_ONLY, NULL, CPU_ONLY},
    {"wrong-architecture/32-bit", NO_GPU,
     "cp $CLGAUGE_RIVAL libpocl.so.2; printf '\\1' | dd of=libpocl.so.2 bs=1 seek=4 conv=notrunc "
     "status=none; echo $PWD/libpocl.so.2 >vendors/pocl.icd",
     "error:wrong-architecture " CPU_ONLY, "ELFCLASS32|appears", "info:wrong-architecture " CPU_ONLY},
    {"dependency-missing/another-library", NO_GPU, WITH_POCL WITH_RIVAL,
     "warning:dependency-missing " CPU_ONLY, "needs the library libodd-helper.so"},

    {"dependency-missing/not-once-it-is-found", NO_GPU,
     WITH_RUSTICL WITH_RIVAL WITH_HELPER "export RUSTICL_ENABLE=llvmpipe", CPU_ONLY},

    {"environment-hides/pocl-devices", NO_GPU, WITH_POCL WITH_RUSTICL "export POCL_DEVICES=none",
     "error:environment-hides " CPU_ONLY, "unset POCL_DEVICES|appears", CPU_ONLY},
    {"environment-hides/vendors", NO_GPU, "", "error:environment-hides " CPU_ONLY,
     "unset OCL_ICD_VENDORS|appears"},
    {"environment-hides/cuda-visible-devices", H100,
     WITH_POCL AS_NVIDIA("devices=0") REGISTERED "export CUDA_VISIBLE_DEVICES=", "error:environment-hides",
     "unset CUDA_VISIBLE_DEVICES|!appears"},
    {"environment-hides/filenames-ignored", H100,
     WITH_POCL AS_NVIDIA("") "export OCL_ICD_FILENAMES=$POCL:libnvidia-opencl.so.1",
     "error:environment-hides", "will not see it|your GPU appears", ""},
    {"rusticl-disabled/no-other-device", NO_GPU, WITH_RUSTICL, "error:rusticl-disabled " CPU_ONLY, "appears",
     CPU_ONLY},
    {"sandbox/snap", H100, WITH_POCL "export SNAP=/snap/editor/1", "error:sandbox"},
    {"sandbox/not-while-all-works", NO_GPU, WITH_POCL "export SNAP=/snap/editor/1", CPU_ONLY},

    {"cannot-compile/refused", NO_GPU, WITH_FAULT("refuse-build"), "error:cannot-compile " CPU_ONLY,
     "cannot run a kernel"},
    {"cannot-compile/linker-off-path", NO_GPU, WITH_POCL "export PATH=$PWD", "error:cannot-compile " CPU_ONLY,
     "not on PATH", CPU_ONLY},
    {"wrong-result/one-element", NO_GPU, WITH_FAULT("corrupt"), "error:wrong-result " CPU_ONLY,
     "computes wrongly"},
    {"wrong-result/not-a-false-clock", NO_GPU, WITH_FAULT("false-clock"), CPU_ONLY},
    {"driver-crash/load", NO_GPU, WITH_POCL WITH_FAULT("crash=load"), "warning:driver-crash " CPU_ONLY,
     "SIGSEGV|other programs crash", CPU_ONLY},
    {"driver-crash/explains-the-gpu", H100, WITH_POCL AS_NVIDIA("crash=load") REGISTERED,
     "error:driver-crash"},
    {"driver-crash/build", NO_GPU, WITH_FAULT("crash=build"), "error:driver-crash " CPU_ONLY},
    {"driver-crash/launch", NO_GPU, WITH_POCL WITH_FAULT("crash=launch"), "error:driver-crash " CPU_ONLY},
    {"driver-crash/query", NO_GPU, WITH_POCL WITH_FAULT("crash=query"), "error:driver-crash " CPU_ONLY,
     "fails before it can be used"},
    {"driver-crash/exit", NO_GPU, WITH_FAULT("crash=exit"), "warning:driver-crash " CPU_ONLY,
     "computes correctly"},
    {"driver-crash/not-chatter", NO_GPU, WITH_FAULT("chatter=load"), CPU_ONLY},
    {"driver-hang/load", NO_GPU, WITH_FAULT("hang=load"), "error:driver-hang " CPU_ONLY, .timeout = 3},
    {"driver-hang/launch", NO_GPU, WITH_FAULT("hang=launch"), "error:driver-hang " CPU_ONLY, "trial kernel",
     .timeout = 15},
    {"driver-hang/not-slowness", NO_GPU, WITH_FAULT("slow=3"), CPU_ONLY},
    {"driver-conflict/two-drivers", NO_GPU, WITH_POCL WITH_RIVAL WITH_HELPER,
     "warning:driver-conflict " CPU_ONLY, "zz.icd.disabled", CPU_ONLY},
    {"driver-conflict/not-with-others", RARE_GPU, WITH_RUSTICL WITH_RIVAL WITH_HELPER, "error:no-driver"},
    {"unexplained/no-rule-fits", H100, AS_NVIDIA("devices=0") REGISTERED, "error:unexplained",
     "libnvidia-opencl.so.1: no device|export"},
};

/* Takes `environment`, and keeps it to the end, as the C library would. */
static void replace_environment(GStrv environment)
{
    static GSList *kept;

    kept = g_slist_prepend(kept, environment);
    environ = environment;
}

/* Runs shell lines, and takes on the environment that they leave. */
static void run_shell(const char *folder, const char *lines)
{
    g_autofree char *script = g_strdup_printf("set -e; { :\n%s\n} >/dev/null; /usr/bin/env", lines);
    g_autofree char *out = NULL;
    int status;

    g_assert_true(g_spawn_sync(folder, (char *[]){"/bin/sh", "-c", script, NULL}, NULL, 0, NULL, NULL, &out,
                               NULL, &status, NULL));
    g_assert_cmpint(status, ==, 0);
    replace_environment(g_strsplit(g_strchomp(out), "\n", -1));
}

static ClgDiagnosis *examine(const char *hardware, const ClgProbeOptions *options)
{
    g_autoptr(ClgInventory) inventory = clg_probe(options, NULL, NULL);
    ClgDiagnosis *diagnosis = clg_doctor_examine_with_hardware(inventory, options, hardware, NULL);

    g_assert_cmpuint(diagnosis->device_verdicts->len, ==, inventory->devices->len);
    return diagnosis;
}

static void test_case(gconstpointer data)
{
    const struct Case *row = data;
    const ClgProbeOptions options = {.timeout = row->timeout ? row->timeout : 120};
    char **original = environ;
    g_autofree char *hardware = layout_build(row->hardware);
    g_autofree char *folder = layout_build("dir vendors;");

    run_shell(folder, "export OCL_ICD_VENDORS=$PWD/vendors");
    run_shell(folder, row->setup);
    g_autoptr(ClgDiagnosis) before = examine(hardware, &options);
    assert_diagnosis(before, row->findings, row->phrases);
    if (row->after_fix) {
        const char *command = ((ClgFinding *)before->findings->pdata[0])->command;
        /* No test may change the system's own folder. */
        g_assert_null(strstr(command, "/etc/"));
        run_shell(folder, command);
        g_autoptr(ClgDiagnosis) after = examine(hardware, &options);
        assert_diagnosis(after, row->after_fix, NULL);
        g_assert_true(after->verdict.good);
    }
    environ = original;
}

static void test_one_driver_is_judged_alone(void)
{
    g_autofree char *hardware = layout_build(H100);
    g_autoptr(ClgDiagnosis) diagnosis = examine(hardware, &(ClgProbeOptions){.driver = clg_test_pocl()});

    assert_diagnosis(diagnosis, "", "computes correctly|!H100");
}

static void test_cancelling_gives_nothing(void)
{
    g_autoptr(ClgInventory) inventory = clg_probe(&(ClgProbeOptions){0}, NULL, NULL);
    g_autoptr(GCancellable) cancellable = g_cancellable_new();

    g_cancellable_cancel(cancellable);
    g_assert_null(clg_doctor_examine(inventory, &(ClgProbeOptions){0}, cancellable));
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    g_setenv("POCL", clg_test_pocl(), TRUE);
    /* Meson puts the rival's helper there. */
    g_unsetenv("LD_LIBRARY_PATH");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/doctor/live/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/doctor/live/one-driver-is-judged-alone", test_one_driver_is_judged_alone);
    g_test_add_func("/doctor/live/cancelling-gives-nothing", test_cancelling_gives_nothing);
    return g_test_run();
}
