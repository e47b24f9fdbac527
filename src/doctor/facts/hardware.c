/* The GPUs that a machine has, their kernel drivers and their nodes: sys, proc and dev. */
#include "doctor/facts/nodes.h"

#define NVIDIA_GPUS "/proc/driver/nvidia/gpus"
#define DEVICE_TREES(below) "/proc/device-tree" below " /sys/firmware/devicetree/base" below

static guint read_hex(const char *root, const char *folder, const char *name)
{
    g_autofree char *text = clg_root_read_text(root, folder, name);
    return text ? (guint)g_ascii_strtoull(text, NULL, 16) : 0;
}

static char *read_field(const char *root, const char *folder, const char *name, const char *pattern)
{
    g_autofree char *text = clg_root_read_text(root, folder, name);
    return clg_text_capture(text, pattern);
}

static char *read_kernel_driver(const char *root, const char *folder)
{
    char *name = clg_root_link_name(root, folder, "driver");
    return name ? name : read_field(root, folder, "uevent", "^DRIVER=(.+)$");
}

static ClgCard *add_card(ClgFacts *facts, const char *folder, guint vendor, guint device_id)
{
    ClgCard *card = clg_facts_new_item(facts, ClgCard);

    card->address = clg_facts_keep(facts, g_path_get_basename(folder));
    card->vendor = vendor;
    card->device_id = device_id;
    card->chip = clg_chip_find(device_id ? vendor : 0, device_id);
    g_ptr_array_add(facts->cards, card);
    return card;
}

/* The render node of the device in `folder`; any render node where sysfs does not say which. */
static char *find_render_node(const char *root, const char *folder)
{
    g_autofree char *device = clg_root_resolve(root, folder);
    g_autofree char *own = g_build_filename(folder, "drm", NULL);
    g_autoptr(GPtrArray) nodes = clg_root_list(root, own, "renderD*");
    g_autoptr(GPtrArray) all = clg_root_list(root, "/sys/class/drm", "renderD*");

    CLG_EACH (const char, node, all) {
        g_autofree char *link = g_build_filename(node, "device", NULL);
        g_autofree char *owner = clg_root_resolve(root, link);
        if (g_strcmp0(owner, device) == 0)
            g_ptr_array_add(nodes, g_strdup(node));
    }
    if (nodes->len)
        return g_strconcat("/dev/dri", strrchr(nodes->pdata[0], '/'), NULL);
    char *any = clg_root_find(root, "/dev/dri/renderD*");
    return any ? any : g_strdup("/dev/dri/renderD128");
}

static void attach_driver(ClgFacts *facts, const char *root, ClgCard *card, const char *folder)
{
    card->kernel_driver = clg_facts_keep(facts, read_kernel_driver(root, folder));
    card->mesa_driver = clg_mesa_driver_for(card->kernel_driver, card->chip->generation);
    if (card->mesa_driver) {
        g_autofree char *node = find_render_node(root, folder);
        card->node = clg_node_read(facts, root, node);
    }
    if (g_strcmp0(card->kernel_driver, "amdgpu") == 0)
        card->control = clg_node_read(facts, root, "/dev/kfd");
}

/* KFD leaves a GPU out of its topology when the slot lacks the PCIe atomics that the GPU needs. */
static gboolean is_skipped_by_kfd(const char *root, guint device_id)
{
    g_autoptr(GPtrArray) nodes = clg_root_glob(
        root, "/sys/class/kfd/kfd/topology/nodes/* /sys/devices/virtual/kfd/kfd/topology/nodes/*");

    CLG_EACH (const char, node, nodes) {
        g_autofree char *properties = clg_root_read_text(root, node, "properties");
        g_autofree char *id = clg_text_capture(properties, "^device_id (\\d+)");
        g_autofree char *simds = clg_text_capture(properties, "^simd_count (\\d+)");
        if (id ? g_ascii_strtoull(id, NULL, 10) == device_id : g_strcmp0(simds, "0") != 0)
            return FALSE;
    }
    return nodes->len > 0;
}

/* The third line of "resource" is the window onto an Intel card's memory. */
static gboolean has_small_bar(const char *root, const char *folder)
{
    g_autofree char *line = read_field(root, folder, "resource", "\\A.*\\n.*\\n(.*)");
    char *rest;

    if (!line)
        return FALSE;
    guint64 start = g_ascii_strtoull(line, &rest, 16);
    return start && g_ascii_strtoull(rest, NULL, 16) - start < 256 << 20;
}

static char *read_pci_ids(const ClgFacts *facts, const char *root)
{
    g_autofree char *path =
        clg_root_find(root, "/usr/share/misc/pci.ids /usr/share/hwdata/pci.ids /usr/share/pci.ids");
    g_autofree char *bundled = clg_path_from_program(CLG_DATA_FROM_BIN "/misc/pci.ids");

    if (path)
        return clg_root_read_text(root, path, NULL);
    return facts->live ? clg_root_read_text("/", bundled, NULL) : NULL;
}

static void read_pci(ClgFacts *facts, const char *root)
{
    g_autoptr(GPtrArray) functions = clg_root_list(root, "/sys/bus/pci/devices", "*");
    g_autofree char *pci_ids = NULL;

    CLG_EACH (const char, folder, functions) {
        guint class = read_hex(root, folder, "class");
        if (class >> 16 != 0x03 && class >> 16 != 0x12)
            continue;
        guint vendor = read_hex(root, folder, "vendor"), device_id = read_hex(root, folder, "device");
        /* A virtual function is a share of a GPU that is listed already. */
        g_autofree char *parent = clg_root_link_name(root, folder, "physfn");
        if (!clg_pci_is_gpu(class, vendor, device_id) || parent) {
            char *description =
                g_strdup_printf("%s (%04x:%04x)", strrchr(folder, '/') + 1, vendor, device_id);
            g_ptr_array_add(facts->other_displays, clg_facts_keep(facts, description));
            continue;
        }
        ClgCard *card = add_card(facts, folder, vendor, device_id);
        if (!pci_ids)
            pci_ids = read_pci_ids(facts, root);
        card->name = clg_facts_keep(facts, clg_pci_name(pci_ids, vendor, device_id));
        card->integrated =
            card->chip->integrated || (vendor == CLG_VENDOR_INTEL && strstr(card->address, ":00:02."));
        attach_driver(facts, root, card, folder);
        card->skipped_by_kfd = card->control && is_skipped_by_kfd(root, device_id);
        card->small_bar = vendor == CLG_VENDOR_INTEL && !card->integrated && has_small_bar(root, folder);
    }
}

static gboolean is_on_nvidia(const ClgCard *card)
{
    return g_strcmp0(card->kernel_driver, "nvidia") == 0;
}

/* NVIDIA's module names its GPUs and their nodes. Counts them, and takes the nodes out of `unclaimed`. */
static guint read_nvidia_gpus(ClgFacts *facts, const char *root, GPtrArray *unclaimed)
{
    g_autoptr(GPtrArray) folders = clg_root_list(root, NVIDIA_GPUS, "*");

    CLG_EACH (const char, folder, folders) {
        ClgCard *card = clg_facts_find_card(facts, strrchr(folder, '/') + 1);
        char *model =
            clg_facts_keep(facts, read_field(root, folder, "information", "^Model:\\s+(?!Unknown)(\\S.*)$"));
        g_autofree char *minor = read_field(root, folder, "information", "^Device Minor:\\s+(\\d+)");
        guint place;

        if (!card) {
            card = add_card(facts, folder, CLG_VENDOR_NVIDIA, 0);
            card->kernel_driver = "nvidia";
        }
        card->name = model ? model : card->name ? card->name : _("NVIDIA GPU");

        if (!minor || !is_on_nvidia(card))
            continue;
        g_autofree char *node = g_strconcat("/dev/nvidia", minor, NULL);
        card->node = clg_node_read(facts, root, node);
        if (g_ptr_array_find_with_equal_func(unclaimed, node, g_str_equal, &place))
            g_ptr_array_remove_index(unclaimed, place);
    }
    return folders->len;
}

static void read_nvidia(ClgFacts *facts, const char *root)
{
    g_autoptr(GPtrArray) unclaimed = clg_root_glob(root, "/dev/nvidia? /dev/nvidia1?");
    gboolean any = FALSE;
    guint next = 0;

    facts->nvidia_module =
        clg_facts_keep(facts, read_field(root, "/proc/driver/nvidia", "version",
                                         "^NVRM version:.*?\\s(\\d+\\.\\d+[.\\d]*)(\\s|$)"));
    CLG_EACH (ClgCard, card, facts->cards) {
        any |= card->vendor == CLG_VENDOR_NVIDIA;
        /* A sandbox may show the PCI function without its driver. */
        if (facts->live && card->vendor == CLG_VENDOR_NVIDIA && !card->kernel_driver && unclaimed->len &&
            (facts->container || facts->nvidia_module))
            card->kernel_driver = "nvidia";
    }
    any |= read_nvidia_gpus(facts, root, unclaimed) > 0;
    /* A sandbox such as gVisor shows the nodes and nothing else. */
    for (guint i = 0; !any && i < unclaimed->len; i++) {
        ClgCard *card = add_card(facts, unclaimed->pdata[i], CLG_VENDOR_NVIDIA, 0);
        card->name = _("NVIDIA GPU");
        card->kernel_driver = "nvidia";
    }
    CLG_EACH (ClgCard, card, facts->cards) {
        if (!is_on_nvidia(card))
            continue;
        card->control = clg_node_read(facts, root, "/dev/nvidiactl");
        if (!card->node)
            card->node =
                clg_node_read(facts, root, next < unclaimed->len ? unclaimed->pdata[next++] : "/dev/nvidia*");
        if (facts->nvidia_uvm)
            continue;
        ClgNode *uvm = clg_node_read(facts, root, "/dev/nvidia-uvm");
        if (uvm && facts->live)
            clg_node_open(uvm, root);
        facts->nvidia_uvm = uvm;
    }
}

static const struct {
    const char *pattern; /* of its kernel driver's name and what the device tree calls it */
    const char *name;
    guint vendor;
} board_gpus[] = {
    {"mali|panfrost|panthor|lima", "Arm Mali GPU", CLG_VENDOR_ARM},
    {"v3d|vc4", "Broadcom VideoCore GPU"},
    {"adreno|^msm", "Qualcomm Adreno GPU"},
    {"asahi|agx", "Apple GPU"},
    {"etnaviv|vivante", "Vivante GPU"},
    {"powervr|img,", "PowerVR GPU"},
    {"nvidia,|gk20a|nvgpu", "NVIDIA Tegra GPU", CLG_VENDOR_NVIDIA},
};

static gboolean add_board_gpu(ClgFacts *facts, const char *root, const char *folder)
{
    g_autofree char *real = clg_root_resolve(root, folder);
    g_autofree char *driver = read_kernel_driver(root, folder);
    g_autofree char *bound = clg_root_read_text(root, folder, "of_node/compatible");
    g_autofree char *described = clg_root_read_text(root, folder, "compatible");
    g_autofree char *status = clg_root_read_text(root, folder, "status");
    g_autofree char *words = g_strjoin(" ", driver ? driver : "", bound ? bound : described, NULL);

    for (gsize i = 0; real && g_strcmp0(status, "disabled") != 0 && i < G_N_ELEMENTS(board_gpus); i++) {
        if (!clg_text_matches(words, board_gpus[i].pattern))
            continue;
        ClgCard *card = add_card(facts, real, board_gpus[i].vendor, 0);
        card->name = board_gpus[i].name;
        card->integrated = TRUE;
        attach_driver(facts, root, card, folder);
        if (g_strcmp0(card->kernel_driver, "mali") == 0)
            card->node = clg_node_read(facts, root, "/dev/mali0");
        return TRUE;
    }
    return FALSE;
}

/* A board has one GPU. The places that know its kernel driver come first. */
static void read_board(ClgFacts *facts, const char *root)
{
    g_autofree char *tree = clg_root_find(root, DEVICE_TREES(""));
    g_autoptr(GPtrArray) folders =
        clg_root_glob(root, "/sys/class/misc/mali0/device /sys/class/drm/renderD*/device "
                            "/sys/bus/platform/devices/*gpu* /sys/bus/platform/devices/*v3d* " DEVICE_TREES(
                                "/gpu*") " " DEVICE_TREES("/soc*/gpu*"));

    facts->board = tree ? clg_facts_keep(facts, clg_root_read_text(root, tree, "compatible")) : NULL;
    CLG_EACH (const char, folder, folders)
        if (add_board_gpu(facts, root, folder))
            return;
    if (facts->cards->len == 0 && clg_text_matches(facts->board, "nvidia,tegra")) {
        ClgCard *card = add_card(facts, "tegra", CLG_VENDOR_NVIDIA, 0);
        card->name = "NVIDIA Tegra GPU";
        card->integrated = TRUE;
    }
}

static void read_kernel(ClgFacts *facts, const char *root)
{
    g_autofree char *arguments = clg_root_read_text(root, "/proc", "cmdline");
    g_autofree char *version = clg_root_read_text(root, "/proc", "version");
    g_autofree char *marker =
        clg_root_find(root, "/.dockerenv /run/.containerenv /.singularity.d /run/secrets/kubernetes.io");
    g_autofree char *variable = clg_root_find(root, "/sys/firmware/efi/efivars/SecureBoot-*");
    g_autoptr(GString) secure_boot = variable ? clg_root_read(root, variable, 5) : NULL;

    facts->kernel_release = clg_facts_keep(facts, clg_root_read_text(root, "/proc/sys/kernel", "osrelease"));
    facts->wsl = clg_text_matches(facts->kernel_release ? facts->kernel_release : version, "microsoft");
    facts->nomodeset = clg_text_matches(arguments, "(^| )nomodeset( |$)");
    /* Four bytes of attributes come before the value. */
    facts->secure_boot = secure_boot && secure_boot->len == 5 && secure_boot->str[4] == 1;
    facts->container = marker != NULL;
    facts->flatpak = clg_root_has(root, "/.flatpak-info");
}

void clg_facts_read_hardware(ClgFacts *facts, const char *root)
{
    read_kernel(facts, root);
    read_pci(facts, root);
    read_nvidia(facts, root);
    read_board(facts, root);
    /* WSL hides the GPU behind /dev/dxg; the libraries that Windows lends tell whose it is. */
    g_autofree char *lent = facts->wsl ? clg_root_find(root, "/usr/lib/wsl/lib/libcuda.so*") : NULL;
    if (lent)
        add_card(facts, "dxg", CLG_VENDOR_NVIDIA, 0)->name = _("NVIDIA GPU");
    facts->hardware_known = facts->board || clg_root_has(root, "/sys/bus/pci/devices");
}
