#include "doctor/facts/catalogue.h"

#include "doctor/facts/pattern.h"

const ClgFamilyInfo clg_families[CLG_N_FAMILIES] = {
    [CLG_FAMILY_NVIDIA] = {"nvidia", "nvidia", "libnvidia-opencl.so.1", CLG_VENDOR_NVIDIA},
    [CLG_FAMILY_ROCM] = {"rocm", "amdocl|rocm", "libamdocl64.so", CLG_VENDOR_AMD},
    [CLG_FAMILY_INTEL] = {"intel", "igdrcl|^intel(_legacy1)?\\.icd", "libigdrcl.so", CLG_VENDOR_INTEL},
    [CLG_FAMILY_MALI] = {"mali", "^(lib)?mali", "libmali.so", CLG_VENDOR_ARM},
    [CLG_FAMILY_RUSTICL] = {"rusticl", "rusticl", "libRusticlOpenCL.so.1"},
    [CLG_FAMILY_CLOVER] = {"clover", "mesa", "libMesaOpenCL.so.1"},
    [CLG_FAMILY_POCL] = {"pocl", "pocl", "libpocl.so.2"},
};

const ClgVariable clg_variables[CLG_N_VARIABLES] = {
    {"CUDA_VISIBLE_DEVICES", CLG_VENDOR_NVIDIA, TRUE},
    {"ROCR_VISIBLE_DEVICES", CLG_VENDOR_AMD, TRUE},
    {"GPU_DEVICE_ORDINAL", CLG_VENDOR_AMD},
    {"HIP_VISIBLE_DEVICES", CLG_VENDOR_AMD},
    {"ZE_AFFINITY_MASK", CLG_VENDOR_INTEL},
    {"POCL_DEVICES"},
    {"RUSTICL_ENABLE"},
    {"OCL_ICD_VENDORS"},
    {"OPENCL_VENDOR_PATH"},
};

ClgFamily clg_family_of(const char *path)
{
    g_autofree char *name = path ? g_path_get_basename(path) : NULL;

    for (ClgFamily family = CLG_FAMILY_UNKNOWN + 1; family < CLG_N_FAMILIES; family++)
        if (clg_text_matches(name, clg_families[family].pattern))
            return family;
    return CLG_FAMILY_UNKNOWN;
}

#define AMD(first, last, generation, integrated)                                                             \
    {                                                                                                        \
        CLG_VENDOR_AMD, first, last, CLG_GENERATION_##generation, integrated                                 \
    }
#define INTEL(first, last, generation, year)                                                                 \
    {                                                                                                        \
        CLG_VENDOR_INTEL, first, last, CLG_GENERATION_##generation, FALSE, year                              \
    }

/* The first row that fits counts. Intel's integrated GPUs are known by their address instead. */
static const ClgChip chips[] = {
    AMD(0x1304, 0x131d, AMD_GCN2, TRUE),       /* Kaveri */
    AMD(0x1100, 0x19ff, CURRENT, TRUE),        /* Ryzen */
    AMD(0x6600, 0x663f, AMD_GCN1, FALSE),      /* Oland */
    AMD(0x6640, 0x665f, AMD_GCN2, FALSE),      /* Bonaire */
    AMD(0x6660, 0x667f, AMD_GCN1, FALSE),      /* Hainan */
    AMD(0x6700, 0x677f, AMD_TERASCALE, FALSE), /* Northern Islands */
    AMD(0x6780, 0x679f, AMD_GCN1, FALSE),      /* Tahiti */
    AMD(0x67a0, 0x67bf, AMD_GCN2, FALSE),      /* Hawaii */
    AMD(0x67c0, 0x67ff, AMD_GFX8, FALSE),      /* Polaris 10 and 11 */
    AMD(0x6800, 0x683f, AMD_GCN1, FALSE),      /* Pitcairn, Cape Verde */
    AMD(0x6840, 0x685f, AMD_TERASCALE, FALSE), /* Thames */
    AMD(0x6880, 0x68ff, AMD_TERASCALE, FALSE), /* Evergreen */
    AMD(0x6900, 0x699f, AMD_GFX8, FALSE),      /* Topaz, Tonga, Polaris 12 and 22 */
    AMD(0x6fdf, 0x6fdf, AMD_GFX8, FALSE),      /* Polaris 20 */
    AMD(0x7300, 0x730f, AMD_GFX8, FALSE),      /* Fiji */
    AMD(0x9400, 0x95ff, AMD_TERASCALE, FALSE), /* R600, R700 */
    AMD(0x9600, 0x980f, AMD_TERASCALE, TRUE),  /* Sumo, Wrestler */
    AMD(0x9830, 0x985f, AMD_GCN2, TRUE),       /* Kabini, Mullins */
    AMD(0x9870, 0x98ef, AMD_GFX8, TRUE),       /* Carrizo, Stoney */
    AMD(0x9900, 0x99af, AMD_TERASCALE, TRUE),  /* Trinity, Richland */
    INTEL(0x0000, 0x0a2f, INTEL_GEN7, 0),      /* Ironlake to Haswell */
    INTEL(0x0be0, 0x0f3f, INTEL_GEN7, 0),      /* Cedar Trail, Haswell, Bay Trail */
    INTEL(0x1600, 0x22bf, INTEL_LEGACY, 0),    /* Broadwell, Skylake, Braswell */
    INTEL(0x2500, 0x2eff, INTEL_GEN7, 0),      /* chipset graphics */
    INTEL(0x3184, 0x3185, INTEL_LEGACY, 0),    /* Gemini Lake */
    INTEL(0x3e90, 0x3eaf, INTEL_LEGACY, 0),    /* Coffee Lake */
    INTEL(0x4500, 0x457f, INTEL_LEGACY, 0),    /* Elkhart Lake */
    INTEL(0x4e50, 0x4e7f, INTEL_LEGACY, 0),    /* Jasper Lake */
    INTEL(0x5900, 0x5a85, INTEL_LEGACY, 0),    /* Kaby Lake, Apollo Lake */
    INTEL(0x6420, 0x64bf, CURRENT, 24),        /* Lunar Lake */
    INTEL(0x87c0, 0x8a7f, INTEL_LEGACY, 0),    /* Amber Lake, Ice Lake */
    INTEL(0x9b21, 0x9bff, INTEL_LEGACY, 0),    /* Comet Lake */
    INTEL(0xb080, 0xb0bf, CURRENT, 24),        /* Panther Lake */
    INTEL(0xe200, 0xe22f, CURRENT, 24),        /* Battlemage */
};

const ClgChip *clg_chip_find(guint vendor, guint device)
{
    static const ClgChip current = {0};

    for (gsize i = 0; i < G_N_ELEMENTS(chips); i++)
        if (chips[i].vendor == vendor && device >= chips[i].first && device <= chips[i].last)
            return &chips[i];
    return &current;
}

gboolean clg_pci_is_gpu(guint class, guint vendor, guint device)
{
    static const guint display_only[] = {
        0x1013, /* Cirrus */
        0x102b, /* Matrox */
        0x1234, /* QEMU */
        0x126f, /* Silicon Motion */
        0x1414, /* Hyper-V */
        0x15ad, /* VMware */
        0x18ca, /* XGI */
        0x19e5, /* Huawei iBMC */
        0x1a03, /* ASPEED */
        0x1ab8, /* Parallels */
        0x1ae0, /* Google */
        0x1af4, /* virtio */
        0x1b36, /* QXL */
        0x1d0f, /* Amazon */
        0x5853, /* Xen */
        0x80ee, /* VirtualBox */
    };

    for (gsize i = 0; i < G_N_ELEMENTS(display_only); i++)
        if (vendor == display_only[i])
            return FALSE;
    /* Older servers show their console on an ES1000 or a Rage XL. */
    if (vendor == CLG_VENDOR_AMD && (device == 0x515e || device == 0x4752))
        return FALSE;
    /* AMD's Instinct cards call themselves accelerators; other vendors' accelerators are NPUs. */
    return class >> 16 == 0x03 || (class >> 16 == 0x12 && vendor == CLG_VENDOR_AMD);
}

static char *name_in_database(const char *pci_ids, guint vendor, guint device)
{
    g_autofree char *heading = g_strdup_printf("\n%04x  ", vendor);
    g_autofree char *entry = g_strdup_printf("\n\t%04x  ", device);
    const char *line = pci_ids ? strstr(pci_ids, heading) : NULL;

    while (line && (line = strchr(line + 1, '\n')) && !g_ascii_isxdigit(line[1]))
        if (strncmp(line, entry, strlen(entry)) == 0)
            return g_strstrip(g_strndup(line + strlen(entry), strcspn(line + strlen(entry), "\n")));
    return NULL;
}

char *clg_pci_name(const char *pci_ids, guint vendor, guint device)
{
    const char *brand = vendor == CLG_VENDOR_NVIDIA  ? "NVIDIA "
                        : vendor == CLG_VENDOR_AMD   ? "AMD "
                        : vendor == CLG_VENDOR_INTEL ? "Intel "
                                                     : "";
    g_autofree char *name = name_in_database(pci_ids, vendor, device);
    /* The database gives the chip, and then the product in brackets. */
    g_autofree char *product = clg_text_capture(name, "\\[(.+)\\]");

    if (!name)
        return g_strdup_printf("%sGPU %04x:%04x", brand, vendor, device);
    return g_strconcat(brand, product ? product : name, NULL);
}

const char *clg_mesa_driver_for(const char *kernel_driver, ClgGeneration generation)
{
    static const char *const drivers[][2] = {
        {"amdgpu", "radeonsi"},  {"radeon", "radeonsi"},   {"i915", "iris"},        {"xe", "iris"},
        {"nouveau", "nouveau"},  {"panfrost", "panfrost"}, {"panthor", "panfrost"}, {"msm", "freedreno"},
        {"adreno", "freedreno"}, {"asahi", "asahi"},       {"v3d", "v3d"},
    };

    if (generation == CLG_GENERATION_INTEL_GEN7)
        return NULL;
    if (generation == CLG_GENERATION_AMD_TERASCALE)
        return "r600";
    for (gsize i = 0; i < G_N_ELEMENTS(drivers); i++)
        if (g_strcmp0(kernel_driver, drivers[i][0]) == 0)
            return drivers[i][1];
    return NULL;
}
