/* Rules on kernel drivers, device nodes and the bus. */
#include "doctor/rules/rules.h"

static gboolean uses(const ClgMatter *subject, ClgFamily family)
{
    return subject->entry && subject->entry->family == family;
}

static void explain_unbound(const ClgFacts *facts, const ClgCard *card, ClgClaim *claim)
{
    clg_claim_say(claim, _("No kernel driver is bound to %s."), card->name);
    if (facts->nomodeset) {
        clg_claim_see(claim, _("The kernel was started with nomodeset."));
        clg_claim_fix(claim,
                      _("Remove nomodeset from the kernel’s command line in the boot loader, and restart."));
    } else if (facts->container) {
        clg_claim_fix(claim, _("Install the GPU’s kernel driver on the host; a container cannot load one."));
    } else if (card->vendor == CLG_VENDOR_NVIDIA && facts->secure_boot) {
        clg_claim_see(claim, _("Secure Boot is on."));
        clg_claim_fix(claim,
                      _("Secure Boot refuses a module that is not signed with an enrolled key. Load it as "
                        "below; if the key is rejected, enrol it with mokutil or install a signed module."));
        clg_claim_run(claim, "#modprobe nvidia");
    } else if (card->vendor == CLG_VENDOR_NVIDIA) {
        clg_claim_fix(claim, _("Install NVIDIA’s kernel module for the running kernel, and restart."));
        clg_claim_install(claim, "nvidia-kernel");
    } else {
        clg_claim_fix(claim, _("The kernel may be older than the GPU, lack its firmware, or have its module "
                               "blacklisted. Its log says which:"));
        clg_claim_run(claim, "#dmesg | grep -iE 'drm|gpu|firmware'");
    }
}

gboolean clg_rule_no_kernel_driver(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgCard *card = subject->card;
    const char *driver = card->kernel_driver;

    clg_claim_see_card(claim, card);
    if (!driver) {
        explain_unbound(subject->facts, card, claim);
    } else if (clg_text_matches(driver, "vfio|pci-stub")) {
        claim->intended = TRUE;
        clg_claim_say(claim, _("%s is set aside for virtual machines."), card->name);
        clg_claim_fix(claim,
                      _("To use it here, remove its id from the options of %s, in /etc/modprobe.d or on the "
                        "kernel’s command line, and restart."),
                      driver);
    } else if (clg_text_matches(driver, "^nouveau$") && uses(subject, CLG_FAMILY_NVIDIA)) {
        clg_claim_say(claim, _("%s is on nouveau, which NVIDIA’s OpenCL driver cannot use."), card->name);
        clg_claim_fix(claim, _("Install NVIDIA’s kernel module for the running kernel, and restart."));
        clg_claim_install(claim, "nvidia-kernel");
    } else if (clg_text_matches(driver, "^(radeon|panthor|panfrost)$") &&
               (uses(subject, CLG_FAMILY_ROCM) || uses(subject, CLG_FAMILY_MALI))) {
        clg_claim_say(claim, _("%s is on the kernel driver %s, which %s cannot use."), card->name, driver,
                      clg_entry_get_title(subject->entry));
        clg_claim_fix_with_mesa(claim, card);
    } else {
        return FALSE;
    }
    return TRUE;
}

gboolean clg_rule_version_mismatch(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;

    if (!uses(subject, CLG_FAMILY_NVIDIA) || !facts->nvidia_module)
        return FALSE;
    g_autofree char *version =
        clg_text_capture(subject->entry->library.real_path, "\\.so\\.(\\d{3,}\\.[.\\d]+)$");
    if (!version || g_str_equal(version, facts->nvidia_module))
        return FALSE;
    clg_claim_say(claim, _("NVIDIA’s kernel module is version %s, but its libraries are version %s."),
                  facts->nvidia_module, version);
    clg_claim_see(claim, _("/proc/driver/nvidia/version says %s."), facts->nvidia_module);
    clg_claim_see(claim, _("The library is %s."), subject->entry->library.real_path);
    if (facts->container) {
        clg_claim_fix(claim, _("Remove NVIDIA’s driver packages from the image, so that the container gets "
                               "the host’s libraries."));
    } else {
        clg_claim_fix(
            claim,
            _("After an upgrade, restart the computer. If that does not help, install one version of both."));
        clg_claim_run(claim, "#reboot");
    }
    return TRUE;
}

void clg_claim_fix_small_bar(ClgClaim *claim)
{
    clg_claim_fix(
        claim,
        _("In the firmware’s settings, turn on Above 4G Decoding and Resizable BAR, and turn off CSM."));
}

gboolean clg_rule_pcie_requirement(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgCard *card = subject->card;
    const char *output = subject->entry && subject->entry->driver ? subject->entry->driver->output : NULL;
    gboolean said = clg_text_matches(output, CLG_SMALL_BAR_PATTERN) && !card->integrated;

    clg_claim_see_card(claim, card);
    if (said ||
        (uses(subject, CLG_FAMILY_INTEL) && card->small_bar && g_strcmp0(card->kernel_driver, "xe") == 0)) {
        clg_claim_say(claim, _("Intel’s driver turns down %s because Resizable BAR is off."), card->name);
        clg_claim_see_log(claim, said ? output : _("The window onto its memory is 256 MiB or less."));
        clg_claim_fix_small_bar(claim);
        return TRUE;
    }
    if (!uses(subject, CLG_FAMILY_ROCM) || !card->skipped_by_kfd ||
        card->chip->generation != CLG_GENERATION_AMD_GFX8 || card->integrated)
        return FALSE;
    clg_claim_say(claim,
                  _("The kernel does not offer %s to ROCm, most likely because its slot lacks PCIe atomics."),
                  card->name);
    clg_claim_see(claim, _("It has no node in /sys/class/kfd/kfd/topology."));
    clg_claim_fix(claim, _("If the kernel’s log says “PCI rejects atomics”, move the card to a PCIe 3 slot "
                           "that is wired to the processor, or use Mesa’s driver, which needs no atomics."));
    clg_claim_run(claim, "#dmesg | grep kfd");
    return TRUE;
}

/* The first node that the GPU's driver needs and that is absent, or else that is denied. */
static const ClgNode *find_node(const ClgMatter *subject, gboolean absent)
{
    gboolean is_vendors = uses(subject, CLG_FAMILY_NVIDIA) || uses(subject, CLG_FAMILY_ROCM);
    const ClgNode *nodes[] = {is_vendors ? subject->card->control : NULL, subject->card->node,
                              uses(subject, CLG_FAMILY_NVIDIA) && !absent ? subject->facts->nvidia_uvm
                                                                          : NULL};

    for (gsize i = 0; subject->entry && i < G_N_ELEMENTS(nodes); i++) {
        ClgAccess access = nodes[i] ? nodes[i]->access : CLG_ACCESS_GRANTED;
        if (access != CLG_ACCESS_GRANTED && access != CLG_ACCESS_BROKEN &&
            (access == CLG_ACCESS_ABSENT) == absent)
            return nodes[i];
    }
    return NULL;
}

static void fix_container(ClgClaim *claim, const ClgCard *card)
{
    const char *options = card->vendor == CLG_VENDOR_NVIDIA ? "--gpus all"
                          : card->control                   ? "--device /dev/kfd --device /dev/dri"
                          : card->mesa_driver               ? "--device /dev/dri"
                                                            : "--device /dev/mali0";
    clg_claim_fix(claim, _("A container needs the device passed in; with Docker, add: %s"), options);
}

gboolean clg_rule_node_missing(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgNode *node = find_node(subject, TRUE);
    const ClgCard *card = subject->card;

    if (!node)
        return FALSE;
    claim->intended = node == card->node;
    clg_claim_say(claim,
                  subject->facts->container ? _("This container was not given a device node of %s.")
                                            : _("A device node of %s is not there."),
                  card->name);
    clg_claim_see_card(claim, card);
    clg_claim_see(claim, _("%s does not exist."), node->path);
    if (!subject->facts->container && card->vendor == CLG_VENDOR_NVIDIA) {
        clg_claim_fix(claim, _("NVIDIA’s nodes are made when root first uses the GPU, as below."));
        clg_claim_run(claim, "#nvidia-smi");
    } else if (!subject->facts->container) {
        clg_claim_fix(claim, _("The kernel’s log says why the node was not made."));
        clg_claim_run(claim, "#dmesg | grep -iE 'drm|gpu|kfd'");
    }
    fix_container(claim, card);
    return TRUE;
}

static void fix_with_udev(ClgClaim *claim, const ClgNode *node)
{
    g_autofree char *rule =
        g_strdup_printf("KERNEL==\"%s\", GROUP=\"video\", MODE=\"0660\"", strrchr(node->path, '/') + 1);

    clg_claim_fix(claim,
                  _("Give it to the group video with a udev rule, join that group, and log in again."));
    clg_claim_run(claim, "echo %s | #tee -a /etc/udev/rules.d/70-opencl.rules", rule);
    clg_claim_run(claim, "#chgrp video %s && #chmod 660 %s", node->path, node->path);
    clg_claim_run(claim, "#usermod -aG video \"$USER\"");
}

gboolean clg_rule_node_denied(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgNode *node = find_node(subject, FALSE);

    if (!node)
        return FALSE;
    g_autofree char *group = node->group ? g_strdup(node->group) : g_strdup_printf("%u", node->gid);
    clg_claim_say(claim, _("You have no permission to use %s."), subject->card->name);
    clg_claim_see(claim, _("%s has the mode %04o and the group %s."), node->path, node->mode, group);
    if (node->error)
        clg_claim_see(claim, "%s: %s", node->path, g_strerror(node->error));
    if (node->access == CLG_ACCESS_POLICY) {
        claim->intended = TRUE;
        clg_claim_fix(claim, _("Its mode allows it, so a container, a batch system or a security policy "
                               "withholds it. Ask that for this GPU."));
    } else if (node->access == CLG_ACCESS_OWNER_ONLY) {
        clg_claim_say(claim, _("Its device node is open only to its owner."));
        fix_with_udev(claim, node);
    } else if (node->access == CLG_ACCESS_STALE_LOGIN) {
        clg_claim_say(claim, _("You joined the group %s after this login began."), group);
        clg_claim_fix(claim, _("Log out and in again. Until then, this starts a shell that has the group:"));
        clg_claim_run(claim, "newgrp %s", group);
    } else if (subject->facts->container && !node->group) {
        clg_claim_say(claim, _("You are not in the group %s."), group);
        clg_claim_fix(claim, _("Start the container with that group; with Docker, add: --group-add %s"),
                      group);
    } else {
        clg_claim_say(claim, _("You are not in the group %s."), group);
        clg_claim_fix(claim, _("Join the group, then log out and in again."));
        clg_claim_run(claim, "#usermod -aG %s \"$USER\"", group);
    }
    return TRUE;
}

gboolean clg_rule_uvm_missing(const ClgMatter *subject, ClgClaim *claim)
{
    const ClgFacts *facts = subject->facts;
    const ClgNode *node = facts->nvidia_uvm;
    /* Where no driver has run yet, nvidia-modprobe would make the node on first use. */
    gboolean is_pending = !clg_facts_ran(facts) && facts->has_nvidia_modprobe && !facts->container;

    if (!uses(subject, CLG_FAMILY_NVIDIA) || !node)
        return FALSE;
    if (node->access == CLG_ACCESS_BROKEN) {
        clg_claim_say(claim,
                      _("NVIDIA’s module nvidia_uvm no longer answers, as can happen after a suspend."));
        clg_claim_see(claim, "%s: %s", node->path, g_strerror(node->error));
        clg_claim_fix(claim, _("Close the programs that compute on the GPU, and load the module again."));
        clg_claim_run(claim, "#modprobe -r nvidia_uvm && #modprobe nvidia_uvm");
        return TRUE;
    }
    if (node->access != CLG_ACCESS_ABSENT || is_pending)
        return FALSE;
    clg_claim_say(claim,
                  _("NVIDIA’s module nvidia_uvm, which OpenCL needs, is not loaded or has no device node."));
    clg_claim_see(claim, _("%s does not exist."), node->path);
    clg_claim_fix(claim, facts->container ? _("Load it on the host, and start the container again.")
                                          : _("Load it and make its node."));
    clg_claim_run(claim, "#modprobe nvidia_uvm && #nvidia-modprobe -u -c 0");
    return TRUE;
}
