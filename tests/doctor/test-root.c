/* The doctor on the files of real kinds of machine: each finding, and beside it a near miss. */
#include "layout.h"

#define NVIDIA DEBIAN NVIDIA_CARD NVIDIA_RUNTIME
#define AMD DEBIAN AMD_CARD("744c") ROCM("6.2.0")
#define HYBRID NVIDIA INTEL_GRAPHICS("9a49")
#define CONTAINER UBUNTU NVIDIA_CARD ".dockerenv=;"
#define WSL                                                                                                  \
    DEBIAN POCL "proc/sys/kernel/osrelease=5.15.167.4-microsoft-standard-WSL2; dev/dxg=; pci 5582:00:00.0 "  \
                "030200 1414 008e dxgkrnl;"
#define BOARD(compatible, driver)                                                                            \
    DEBIAN "sys/firmware/devicetree/base/compatible=" compatible                                             \
           "; proc/device-tree->/sys/firmware/devicetree/base;"                                              \
           "sys/devices/platform/fb000000.gpu/driver->../../../bus/platform/drivers/" driver ";"             \
           "sys/bus/platform/devices/fb000000.gpu->../../../devices/platform/fb000000.gpu;"
#define MALI "elf64 " LIB "libmali.so.1;" VENDORS "mali.icd=libmali.so.1\\n;"
#define USER(groups, members)                                                                                \
    "proc/self/status=Uid:\\t4242\\nGid:\\t4242\\nGroups:\\t" groups "\\n; etc/passwd=ada:x:4242:4242::/:;"  \
    "etc/group=render:x:@GID@:" members "\\n; chmod 660 dev/kfd;"
#define KFD(id) "sys/class/kfd/kfd/topology/nodes/0/properties=simd_count 0\\ndevice_id " id "\\n;"
#define ARC(driver, end)                                                                                     \
    DEBIAN INTEL_RUNTIME(                                                                                    \
        "25.18.1") "pci 0000:03:00.0 030000 8086 e20b " driver " renderD128;"                                \
                   "sys/devices/pci0000:00/0000:03:00.0/resource=0 0 0\\n0 0 0\\n0x4000000000 " end " 0\\n;"
#define NO_LOADER "rm " LIB "libOpenCL.so.1;"

static const struct Case {
    const char *name, *layout, *findings, *phrases;
} cases[] = {
    {"healthy/nvidia", NVIDIA, "", "GPU: NVIDIA GeForce RTX 4090|no driver was started"},
    {"healthy/amd", AMD, "", "GPU: AMD Radeon RX 7900 XTX"},
    {"healthy/intel", DEBIAN INTEL_GRAPHICS("9a49") INTEL_RUNTIME("22.43.1"), "", "Intel Iris Xe Graphics"},
    {"healthy/arm-board", BOARD("rockchip,rk3588", "mali") MALI "dev/mali0=;", "", "Arm Mali GPU"},
    {"healthy/spare-platform", NVIDIA RUSTICL POCL, ""},
    {"healthy/management-display", NVIDIA "pci 0000:05:00.0 030000 1a03 2000 ast;", "", "!1a03"},
    {"healthy/idle-integrated-gpu", HYBRID, "info:no-driver", "apt install intel-opencl-icd"},
    {"healthy/32-bit-beside-native",
     AMD "elf32 usr/lib32/libamdocl32.so;" VENDORS "amdocl32.icd=libamdocl32.so;", "info:wrong-architecture",
     "Nothing needs doing"},
    {"healthy/one-gpu-of-three",
     CONTAINER NVIDIA_RUNTIME
     "pci 0000:02:00.0 030200 10de 2684 nvidia; pci 0000:03:00.0 030200 10de 2684 nvidia;",
     "info:node-missing"},
    {"healthy/only-part-of-the-files", "pci 0000:01:00.0 030000 10de 2684 nvidia;", "",
     "NVIDIA GPU 10de:2684"},
    {"healthy/no-libraries-shown", NVIDIA_CARD VENDORS "nvidia.icd=libnvidia-opencl.so.1;", ""},

    {"no-gpu/virtual-machine", DEBIAN POCL "pci 0000:00:02.0 030000 1234 1111 bochs;", "info:no-gpu",
     "1234:1111"},
    {"no-gpu/npu", DEBIAN POCL "pci 0000:00:0b.0 120000 8086 7d1d intel_vpu;", "info:no-gpu"},
    {"no-gpu/not-an-instinct",
     DEBIAN ROCM("6.2.0") "pci 0000:03:00.0 120000 1002 74a1 amdgpu renderD128; dev/kfd=;", ""},
    {"no-gpu/not-without-sysfs", POCL "elf64 " LIB "libOpenCL.so.1;", ""},

    {"no-loader/debian", NVIDIA NO_LOADER, "error:no-loader", "sudo apt install ocl-icd-libopencl1"},
    {"no-loader/only-32-bit", NVIDIA NO_LOADER "elf32 usr/lib32/libOpenCL.so.1;", "error:no-loader"},
    {"no-loader/opensuse",
     NVIDIA NO_LOADER "etc/os-release=ID=\"opensuse-tumbleweed\"\\nID_LIKE=\"opensuse suse\";",
     "error:no-loader", "zypper install libOpenCL1"},
    {"no-loader/unknown-distribution", NVIDIA NO_LOADER "etc/os-release=ID=other;", "error:no-loader",
     "!sudo"},

    {"no-driver/cpu-device-is-not-enough", DEBIAN NVIDIA_CARD POCL, "error:no-driver",
     "apt install nvidia-opencl-icd|non-free"},
    {"no-driver/ubuntu-follows-the-module", UBUNTU NVIDIA_CARD, "error:no-driver",
     "libnvidia-compute-550|!non-free"},
    {"no-driver/container", CONTAINER, "error:no-driver", "NVIDIA_DRIVER_CAPABILITIES|!apt"},
    {"no-driver/fedora", SYSTEM("ID=fedora") AMD_CARD("744c"), "error:no-driver", "dnf install rocm-opencl"},
    {"no-driver/like-arch", SYSTEM("ID=manjaro\\r\\nID_LIKE=arch\\r\\n") INTEL_GRAPHICS("9a49"),
     "error:no-driver", "pacman -S intel-compute-runtime"},
    {"no-driver/debian-12-has-no-rocm", DEBIAN AMD_CARD("744c"), "error:no-driver",
     "mesa-opencl-icd|RUSTICL_ENABLE=radeonsi|!rocm"},
    {"no-driver/card-beside-working-graphics",
     DEBIAN NVIDIA_CARD INTEL_GRAPHICS("9a49") INTEL_RUNTIME("22.43"), "warning:no-driver"},
    {"no-driver/nothing-at-all", DEBIAN, "error:no-driver info:no-gpu", "pocl-opencl-icd"},
    {"no-driver/raspberry-pi-4", BOARD("brcm,bcm2711", "v3d"), "error:no-driver", "RUSTICL_ENABLE=v3d"},

    {"icd-missing/container",
     CONTAINER POCL
     "elf64 usr/local/nvidia/lib64/libnvidia-opencl.so.1; etc/ld.so.conf=/usr/local/nvidia/lib64;",
     "error:icd-missing", "libnvidia-opencl.so.1 |/etc/OpenCL/vendors/nvidia.icd"},
    {"icd-missing/off-the-library-path", DEBIAN AMD_CARD("744c") "elf64 opt/rocm/lib/libamdocl64.so;",
     "error:icd-missing", " /opt/rocm/lib/libamdocl64.so "},
    {"icd-missing/not-without-its-gpu", AMD NVIDIA_LIBRARY, ""},

    {"icd-malformed/crlf", NVIDIA VENDORS "nvidia.icd=libnvidia-opencl.so.1\\r\\n;", "error:icd-malformed",
     "\\r\\n"},
    {"icd-malformed/space", NVIDIA VENDORS "nvidia.icd=libnvidia-opencl.so.1 \\n;", "error:icd-malformed"},
    {"icd-malformed/comment", NVIDIA VENDORS "nvidia.icd=# GPU\\nlibnvidia-opencl.so.1\\n;",
     "error:icd-malformed"},
    {"icd-malformed/byte-order-mark", NVIDIA VENDORS "nvidia.icd=\\357\\273\\277libnvidia-opencl.so.1\\n;",
     "error:icd-malformed"},
    {"icd-malformed/empty", NVIDIA VENDORS "nvidia.icd=;", "error:icd-malformed", "libnvidia-opencl.so.1 "},
    {"icd-malformed/broken-link", NVIDIA VENDORS "nvidia.icd->/etc/alternatives/gone;",
     "error:icd-malformed"},
    {"icd-malformed/suffix", DEBIAN NVIDIA_CARD NVIDIA_LIBRARY VENDORS "nvidia.txt=libnvidia-opencl.so.1\\n;",
     "error:icd-malformed", "nvidia.icd"},
    {"icd-malformed/second-line-under-khronos",
     NVIDIA VENDORS "nvidia.icd=libnvidia-opencl.so.1\\n\\n; elf64 " LIB
                    "libOpenCL.so.1.0.0 OCL_ICD_FILENAMES;",
     "error:icd-malformed"},
    {"icd-malformed/second-line-under-ocl-icd", NVIDIA VENDORS "nvidia.icd=libnvidia-opencl.so.1\\n\\n;",
     "info:icd-malformed"},
    {"icd-malformed/not-a-backup-or-a-readme",
     NVIDIA VENDORS "nvidia.icd.bak=libnvidia-opencl.so.1\\n;" VENDORS "README=Drivers;", ""},

    {"icd-dangling/after-an-upgrade", AMD VENDORS "amdocl64.icd=/opt/rocm-5.7.0/lib/libamdocl64.so;",
     "error:icd-dangling", " /opt/rocm/lib/libamdocl64.so "},
    {"icd-dangling/left-over", AMD VENDORS "a.icd=/opt/rocm-5.7.0/lib/libamdocl64.so;", "info:icd-dangling",
     "a.icd.disabled"},
    {"icd-dangling/odd-name-is-quoted", NVIDIA VENDORS "it's $(x).icd=libgone.so;", "info:icd-dangling",
     "mv '/etc/OpenCL/vendors/it'\\''s $(x).icd'"},
    {"icd-duplicate/by-real-path", AMD VENDORS "second.icd=/opt/rocm-6.2.0/lib/libamdocl64.so;",
     "warning:icd-duplicate", "mv /etc/OpenCL/vendors/second.icd"},
    {"icd-duplicate/not-two-versions",
     AMD "elf64 opt/old/libamdocl64.so;" VENDORS "second.icd=/opt/old/libamdocl64.so;", ""},
    {"icd-is-loader/beside-a-driver", NVIDIA VENDORS "loader.icd=libOpenCL.so.1;", "warning:icd-is-loader"},
    {"icd-is-loader/not-malis-driver",
     BOARD("rockchip,rk3588", "mali") "dev/mali0=; elf64 usr/lib/mali/libOpenCL.so;" VENDORS
                                      "mali.icd=/usr/lib/mali/libOpenCL.so;",
     ""},
    {"wrong-architecture/only-32-bit",
     DEBIAN NVIDIA_CARD "elf32 usr/lib/i386-linux-gnu/libnvidia-opencl.so.1;" VENDORS
                        "nvidia.icd=libnvidia-opencl.so.1;",
     "error:wrong-architecture", "32-bit x86"},
    {"wrong-architecture/not-multiarch", NVIDIA "elf32 usr/lib/i386-linux-gnu/libnvidia-opencl.so.1;", ""},

    {"foreign-loader/cuda",
     NVIDIA "elf64 usr/local/cuda/lib64/libOpenCL.so.1; etc/ld.so.conf=/usr/local/cuda/lib64;",
     "info:foreign-loader"},
    {"foreign-loader/not-off-the-path", NVIDIA "elf64 usr/local/cuda/lib64/libOpenCL.so.1;", ""},
    {"environment-hides/empty", NVIDIA "etc/environment=CUDA_VISIBLE_DEVICES=\"\";",
     "error:environment-hides", "unset CUDA_VISIBLE_DEVICES"},
    {"environment-hides/not-a-choice", NVIDIA "etc/environment=CUDA_VISIBLE_DEVICES=0;", ""},
    {"environment-hides/not-another-vendor", AMD "etc/environment=CUDA_VISIBLE_DEVICES=;", ""},
    {"environment-hides/filenames-ignored",
     CONTAINER NVIDIA_LIBRARY POCL "etc/environment=OCL_ICD_FILENAMES=libpocl.so.2:libnvidia-opencl.so.1;",
     "error:environment-hides", "nvidia.icd"},

    {"node-missing/kfd", AMD ".dockerenv=; rm dev/kfd;", "error:node-missing", "--device /dev/kfd"},
    {"node-missing/its-own-render-node", AMD "rm dev/dri/renderD129; dev/dri/renderD128=;",
     "error:node-missing", "renderD129"},
    {"node-missing/nvidia", NVIDIA "rm dev/nvidia0;", "error:node-missing"},
    {"node-missing/mali", BOARD("rockchip,rk3588", "mali") MALI, "error:node-missing", "/dev/mali0"},
    {"node-missing/not-kfd-for-mesa",
     DEBIAN AMD_CARD("744c") RUSTICL "rm dev/kfd; etc/environment=RUSTICL_ENABLE=radeonsi;", ""},
    {"node-denied/not-in-group", AMD USER("4242", "bob"), "error:node-denied",
     "usermod -aG render \"$USER\"|!ada"},
    {"node-denied/not-since-login", AMD USER("4242", "bob,ada"), "error:node-denied", "Log out|!usermod"},
    {"node-denied/owner-only", AMD "chmod 600 dev/kfd;", "error:node-denied", "KERNEL==\"kfd\""},
    {"node-denied/not-a-member", AMD USER("4242 @GID@", "ada"), ""},
    {"node-denied/not-for-an-unknown-user", AMD "chmod 660 dev/kfd;", ""},

    {"no-kernel-driver/nomodeset",
     AMD "pci 0000:03:00.0 030000 1002 744c; rm dev/kfd; proc/cmdline=ro nomodeset;",
     "error:no-kernel-driver", "Remove nomodeset"},
    {"no-kernel-driver/secure-boot",
     NVIDIA "pci 0000:01:00.0 030000 10de 2684; sys/firmware/efi/efivars/SecureBoot-8be4=\\6\\6\\6\\6\\1;",
     "error:no-kernel-driver", "mokutil"},
    {"no-kernel-driver/nouveau", NVIDIA "pci 0000:01:00.0 030000 10de 2684 nouveau renderD128;",
     "error:no-kernel-driver", "apt install nvidia-driver"},
    {"no-kernel-driver/radeon", AMD "pci 0000:03:00.0 030000 1002 67b0 radeon renderD129;",
     "error:no-kernel-driver", "mesa-opencl-icd"},
    {"no-kernel-driver/panthor", BOARD("rockchip,rk3588", "panthor") MALI, "error:no-kernel-driver",
     "RUSTICL_ENABLE=panfrost"},
    {"no-kernel-driver/vfio", AMD "pci 0000:03:00.0 030000 1002 744c vfio-pci;", "error:no-kernel-driver"},
    {"no-kernel-driver/vfio-beside-a-working-gpu", NVIDIA "pci 0000:03:00.0 030000 1002 744c vfio-pci;",
     "info:no-kernel-driver"},
    {"no-kernel-driver/not-nouveau-under-mesa",
     NVIDIA RUSTICL
     "pci 0000:01:00.0 030000 10de 2684 nouveau renderD128; etc/environment=RUSTICL_ENABLE=nouveau;",
     ""},

    {"version-mismatch/until-a-reboot",
     NVIDIA "proc/driver/nvidia/version=NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  535.183.01  "
            "Release Build;",
     "error:version-mismatch", "535.183.01|550.54.14|reboot"},
    {"version-mismatch/not-by-another-library",
     NVIDIA "elf64 " LIB "libnvidia-opencl.so.470.1; elf64 " LIB "libcuda.so.470.1;", ""},
    {"uvm-missing/no-node", NVIDIA "rm dev/nvidia-uvm;", "error:uvm-missing", "modprobe nvidia_uvm"},
    {"uvm-missing/not-if-made-on-demand", NVIDIA "rm dev/nvidia-uvm; elf64 usr/bin/nvidia-modprobe;", ""},
    {"rusticl-disabled/files-cannot-prove-it", DEBIAN AMD_CARD("744c") RUSTICL, "info:rusticl-disabled",
     "export RUSTICL_ENABLE=radeonsi"},
    {"rusticl-disabled/one-enables-nothing",
     DEBIAN INTEL_GRAPHICS("9a49") RUSTICL "etc/environment=RUSTICL_ENABLE=1;", "info:rusticl-disabled",
     "export RUSTICL_ENABLE=iris"},

    {"gpu-unsupported/gcn1", DEBIAN AMD_CARD("6798") ROCM("5.7.0"), "error:gpu-unsupported",
     "RUSTICL_ENABLE=radeonsi"},
    {"gpu-unsupported/polaris-on-request", DEBIAN AMD_CARD("67df") ROCM("5.7.0"), "error:gpu-unsupported",
     "ROC_ENABLE_PRE_VEGA=1"},
    {"gpu-unsupported/polaris-on-rocm-7", DEBIAN AMD_CARD("67df") ROCM("7.0.1"), "error:gpu-unsupported",
     "!PRE_VEGA"},
    {"gpu-unsupported/not-polaris-on-rocm-4", DEBIAN AMD_CARD("67df") ROCM("4.3.0"), ""},
    {"gpu-unsupported/gen9", SYSTEM("ID=debian") INTEL_GRAPHICS("5917") INTEL_RUNTIME("25.18.1"),
     "error:gpu-unsupported", "apt install intel-opencl-icd-legacy"},
    {"gpu-unsupported/not-gen9-on-an-old-runtime", DEBIAN INTEL_GRAPHICS("5917") INTEL_RUNTIME("22.43.1"),
     ""},
    {"gpu-unsupported/newer-than-the-runtime", DEBIAN INTEL_GRAPHICS("64a0") INTEL_RUNTIME("22.43.1"),
     "error:gpu-unsupported", "Upgrade"},
    {"pcie-requirement/atomics", DEBIAN AMD_CARD("67df") ROCM("4.3.0") KFD("0"), "error:pcie-requirement",
     "atomics"},
    {"pcie-requirement/not-with-a-kfd-node", DEBIAN AMD_CARD("67df") ROCM("4.3.0") KFD("26591"), ""},
    {"pcie-requirement/small-bar", ARC("xe", "0x400fffffff"), "error:pcie-requirement", "Resizable BAR"},
    {"pcie-requirement/not-a-large-bar", ARC("xe", "0x43ffffffff"), ""},

    {"sandbox/flatpak", DEBIAN NVIDIA_CARD ".flatpak-info=;", "error:sandbox", "Flatpak"},
    {"sandbox/flatpak-without-devices", AMD ".flatpak-info=; rm dev/kfd;", "error:sandbox", "--device=all"},
    {"sandbox/not-with-a-driver", NVIDIA ".flatpak-info=;", ""},
    {"no-vendor-support/wsl", WSL "elf64 usr/lib/wsl/lib/libcuda.so.1;", "error:no-vendor-support",
     "WSL|!apt"},
    {"no-vendor-support/not-wsl-without-nvidia", WSL, "info:no-gpu"},
    {"no-vendor-support/jetson", BOARD("nvidia,p3768 nvidia,tegra234", "gk20a"), "error:no-vendor-support",
     "Jetson"},
    {"no-vendor-support/haswell", DEBIAN INTEL_GRAPHICS("0412"), "error:no-vendor-support",
     "pocl-opencl-icd"},

    {"confined/absolute-link-stays-inside",
     NVIDIA VENDORS "pocl.icd->/etc/OpenCL/other; etc/OpenCL/other=/usr/bin/true;", "info:icd-dangling"},
    {"confined/dots-stay-inside", NVIDIA VENDORS "x.icd->../../../../../../../../etc/passwd;",
     "info:icd-malformed", "leads to no file"},
    {"confined/loops-end", NVIDIA VENDORS "x.icd->x.icd; etc/ld.so.conf=include /etc/ld.so.conf;",
     "info:icd-malformed"},
};

static void test_case(gconstpointer data)
{
    const struct Case *row = data;
    g_autofree char *root = layout_build(row->layout);
    g_autoptr(GError) error = NULL;
    g_autoptr(ClgDiagnosis) diagnosis = clg_doctor_examine_root(root, &error);

    g_assert_no_error(error);
    assert_diagnosis(diagnosis, row->findings, row->phrases);
}

static void test_other_folders_are_refused(void)
{
    g_autofree char *empty = clg_test_folder();
    g_autofree char *absent = g_build_filename(empty, "absent", NULL);

    for (const char **folder = (const char *[]){empty, absent, NULL}; *folder; folder++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(clg_doctor_examine_root(*folder, &error));
        g_assert_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE);
    }
}

int main(int argc, char **argv)
{
    clg_test_init(&argc, &argv);
    /* This process's variables say nothing of the machine whose files are judged. */
    g_setenv("CUDA_VISIBLE_DEVICES", "", TRUE);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/doctor/root/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/doctor/root/other-folders-are-refused", test_other_folders_are_refused);
    return g_test_run();
}
