/* What is known of GPUs and their OpenCL runtimes, apart from any machine. */
#pragma once

#include "model/base.h"

enum {
    CLG_VENDOR_AMD = 0x1002,
    CLG_VENDOR_NVIDIA = 0x10de,
    CLG_VENDOR_ARM = 0x13b5,
    CLG_VENDOR_INTEL = 0x8086,
};

typedef enum {
    CLG_FAMILY_UNKNOWN,
    CLG_FAMILY_NVIDIA,
    CLG_FAMILY_ROCM,
    CLG_FAMILY_INTEL,
    CLG_FAMILY_MALI,
    CLG_FAMILY_RUSTICL,
    CLG_FAMILY_CLOVER,
    CLG_FAMILY_POCL,
    CLG_N_FAMILIES
} ClgFamily;

typedef struct {
    const char *word;    /* names its .icd file, and its package in the advice */
    const char *pattern; /* of the names of its libraries and .icd files */
    const char *library; /* the usual name */
    guint vendor;        /* of the GPUs that it is made for; 0 for several or none */
} ClgFamilyInfo;
extern const ClgFamilyInfo clg_families[CLG_N_FAMILIES];

/* The family that a library or an .icd file belongs to by its name; NULL is unknown. */
ClgFamily clg_family_of(const char *path);

typedef enum {
    CLG_GENERATION_CURRENT,
    CLG_GENERATION_AMD_TERASCALE,
    CLG_GENERATION_AMD_GCN1,
    CLG_GENERATION_AMD_GCN2,
    CLG_GENERATION_AMD_GFX8,
    CLG_GENERATION_INTEL_GEN7, /* or older */
    CLG_GENERATION_INTEL_LEGACY,
} ClgGeneration;

typedef struct {
    guint vendor;
    guint first, last; /* PCI device ids */
    ClgGeneration generation;
    gboolean integrated;
    guint runtime_year; /* no release of Intel's runtime from before this year knows it; or 0 */
} ClgChip;

/* Never NULL: an unlisted chip is a current one. */
const ClgChip *clg_chip_find(guint vendor, guint device);

/* Whether a PCI function is a GPU, as opposed to a server's or a virtual machine's display adapter. */
gboolean clg_pci_is_gpu(guint class, guint vendor, guint device);
/* Its marketing name, from the text of pci.ids if there is any. */
char *clg_pci_name(const char *pci_ids, guint vendor, guint device);

/* Mesa's name, as RUSTICL_ENABLE takes it, for a GPU on `kernel_driver`; NULL if Mesa cannot compute on it.
 */
const char *clg_mesa_driver_for(const char *kernel_driver, ClgGeneration generation);

/* A variable that can hide devices. */
typedef struct {
    const char *name;
    guint vendor; /* whose GPUs it selects among, or 0 */
    gboolean empty_hides_all;
} ClgVariable;
enum {
    CLG_N_VARIABLES = 9
};
extern const ClgVariable clg_variables[CLG_N_VARIABLES];
