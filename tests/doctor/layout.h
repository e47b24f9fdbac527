/* Builds a machine's files from a compact description, and checks what the doctor makes of them. */
#pragma once

#include "doctor/doctor.h"
#include "support.h"

/* A new root folder. Each statement of `description` ends with a semicolon:
 *
 *   PATH=TEXT                                 a file, with C escapes; @GID@ is the group of every file
 *   PATH->TARGET                              a link
 *   dir PATH, rm PATH, chmod MODE PATH
 *   elf32 PATH, elf64 PATH [WORD…]            an x86 library that holds these words
 *   pci ADDRESS CLASS VENDOR DEVICE [DRIVER [RENDER-NODE]] */
char *layout_build(const char *description);

/* Asserts the findings, in order, as "error:icd-missing info:no-gpu", and that each of the |-separated
 * `phrases` (or NULL) is in the verdict, a GPU's name or a finding; one that starts with ! must not be. */
void assert_diagnosis(const ClgDiagnosis *diagnosis, const char *findings, const char *phrases);

#define LIB "usr/lib/x86_64-linux-gnu/"
#define VENDORS "etc/OpenCL/vendors/"

#define SYSTEM(release)                                                                                      \
    "etc/os-release=" release "; elf64 usr/bin/env; lib->usr/lib; dir dev; dir " VENDORS ";"                 \
    "elf64 " LIB "libOpenCL.so.1.0.0 /etc/OpenCL/vendors OCL_ICD_PLATFORM_SORT;" LIB                         \
    "libOpenCL.so.1->libOpenCL.so.1.0.0; pci 0000:00:00.0 060000 8086 0d57;"                                 \
    "usr/share/misc/pci.ids=#\\n1002  AMD\\n\\t744c  Navi 31 [Radeon RX 7900 XTX]\\n10de  NVIDIA\\n"         \
    "# a comment\\n\\t2684  AD102 [GeForce RTX 4090]\\n8086  Intel\\n\\t9a49  TigerLake [Iris Xe "           \
    "Graphics]\\n;"
#define DEBIAN SYSTEM("ID=debian\\nVERSION_ID=\"12\"")
#define UBUNTU SYSTEM("ID=ubuntu\\nID_LIKE=debian\\nVERSION_ID=\"24.04\"")

#define NVIDIA_CARD                                                                                          \
    "pci 0000:01:00.0 030000 10de 2684 nvidia; dev/nvidia0=; dev/nvidiactl=; dev/nvidia-uvm=;"               \
    "proc/driver/nvidia/version=NVRM version: NVIDIA UNIX x86_64 Kernel Module  550.54.14  Thu Feb 22\\n;"
#define NVIDIA_LIBRARY                                                                                       \
    "elf64 " LIB "libnvidia-opencl.so.550.54.14;" LIB "libnvidia-opencl.so.1->libnvidia-opencl.so.550.54."   \
    "14;"
#define NVIDIA_RUNTIME NVIDIA_LIBRARY VENDORS "nvidia.icd=libnvidia-opencl.so.1\\n;"
#define AMD_CARD(device) "pci 0000:03:00.0 030000 1002 " device " amdgpu renderD129; dev/kfd=;"
#define ROCM(version)                                                                                        \
    "elf64 opt/rocm-" version "/lib/libamdocl64.so; opt/rocm->/opt/rocm-" version ";"                        \
    "etc/ld.so.conf=include ld.so.conf.d/*.conf; etc/ld.so.conf.d/rocm.conf=/opt/rocm/lib;" VENDORS          \
    "amdocl64.icd=libamdocl64.so\\n;"
#define INTEL_GRAPHICS(device) "pci 0000:00:02.0 030000 8086 " device " i915 renderD128;"
#define INTEL_RUNTIME(version)                                                                               \
    "elf64 " LIB "intel-opencl/libigdrcl.so;" VENDORS "intel.icd=/" LIB "intel-opencl/libigdrcl.so\\n;"      \
    "var/lib/dpkg/status=Package: intel-opencl-icd\\nStatus: install ok installed\\nVersion: " version       \
    "\\n;"
#define RUSTICL "elf64 " LIB "libRusticlOpenCL.so.1;" VENDORS "rusticl.icd=libRusticlOpenCL.so.1\\n;"
#define POCL "elf64 " LIB "libpocl.so.2;" VENDORS "pocl.icd=libpocl.so.2;"
