/* Everything that the doctor knows of one machine, gathered once. Rules read it and touch nothing else.
 * Every string and item belongs to the ClgFacts. */
#pragma once

#include "doctor/facts/catalogue.h"
#include "doctor/facts/pattern.h"
#include "doctor/facts/root.h"
#include "driver/probe.h"

#define CLG_SYSTEM_VENDORS "/etc/OpenCL/vendors"

typedef enum {
    CLG_ACCESS_GRANTED, /* or not known to be denied */
    CLG_ACCESS_ABSENT,
    CLG_ACCESS_NOT_IN_GROUP,
    CLG_ACCESS_STALE_LOGIN, /* in the group, but not since this login */
    CLG_ACCESS_OWNER_ONLY,
    CLG_ACCESS_POLICY, /* refused although its mode allows it, as by a cgroup */
    CLG_ACCESS_BROKEN, /* the kernel driver answers with an error */
} ClgAccess;

typedef struct {
    const char *path;
    ClgAccess access;
    int error; /* from trying it, or 0 */
    guint mode;
    guint gid;
    const char *group; /* NULL if it has no name */
} ClgNode;

typedef struct {
    const char *path; /* where it was found; NULL if it was not */
    const char *real_path;
    const char *foreign_architecture; /* "32-bit x86", if it is not the machine's own */
    gboolean is_loader;
    gboolean ignores_filenames; /* a loader that is known not to read OCL_ICD_FILENAMES */
    gboolean is_ocl_icd;
    gboolean predates_opencl_2;
} ClgLibrary;

typedef enum {
    CLG_ICD_SOUND,
    CLG_ICD_UNREADABLE,
    CLG_ICD_EMPTY,
    CLG_ICD_WRONG_SUFFIX,
    CLG_ICD_STRAY_TEXT, /* around the name on the first line */
    CLG_ICD_MORE_LINES, /* which only Khronos's loader minds */
} ClgIcdDefect;

/* A driver as it is registered: by an .icd file, by a variable, or, though installed, not at all. */
typedef struct ClgEntry {
    const char *file;
    const char *variable;
    gboolean exists;  /* the file is not a broken link */
    const char *text; /* the start of the file, escaped */
    ClgIcdDefect defect;
    const char *name; /* of the library, as meant; NULL if the file names none */
    ClgFamily family;
    ClgLibrary library;
    gboolean dangling;
    const char *replacement;     /* a library that the file could name instead */
    const struct ClgEntry *twin; /* a usable file, earlier if this one is usable too, for the same library */
    const ClgDriver *driver;     /* what it did in a worker of its own */
} ClgEntry;

/* A device that a driver lists in isolation. */
typedef struct {
    const ClgDevice *device;
    guint index;
    const ClgEntry *entry;
    gboolean hidden;  /* other programs get an answer without it */
    ClgResult *trial; /* NULL if its driver failed before that */
    ClgStage stage;   /* where the trial ended */
    gboolean works_with_system_path;
} ClgListed;

typedef struct {
    const char *name;
    const char *address;
    guint vendor;
    guint device_id; /* 0 unless it is on PCI */
    const ClgChip *chip;
    gboolean integrated;
    const char *kernel_driver;
    const char *mesa_driver;
    const ClgNode *node;    /* its own; NULL if it needs none that we know */
    const ClgNode *control; /* the one that its vendor's runtime needs as well, or NULL */
    gboolean small_bar;
    gboolean skipped_by_kfd;
    const ClgListed *listed; /* the best of the devices that offer it */
    gboolean seen;           /* by other programs */
} ClgCard;

/* Something that other programs lack: a GPU, a listed device, or, with neither, any device at all. Where no
 * driver was started, each GPU is a possible gap. */
typedef struct {
    const ClgCard *card;
    const ClgListed *listed;
    const ClgEntry *entry; /* the driver that should fill it, or NULL */
    const char *name;
} ClgGap;

/* A fix that was tried in a worker, in the user's environment. */
typedef struct {
    const char *setting;     /* "NAME=value", or "NAME" to unset it */
    const ClgEntry *with;    /* or a clean .icd file for this driver */
    const ClgEntry *without; /* or every registered driver but this */
    ClgInventory *result;
} ClgAttempt;

typedef struct {
    gboolean live; /* this process runs on that machine */
    GPtrArray *owned;
    GStrv environment;

    /* Hardware. */
    GPtrArray *cards;
    GPtrArray *other_displays; /* char *: display adapters that are not GPUs */
    gboolean hardware_known;
    const char *kernel_release;
    const char *board; /* the device tree's "compatible" */
    const char *nvidia_module;
    const ClgNode *nvidia_uvm;
    gboolean wsl, container, flatpak, nomodeset, secure_boot;

    /* Software. */
    gboolean drivers_known;   /* the files show /etc, and so what is registered */
    gboolean libraries_known; /* and the folders that hold libraries */
    GStrv distribution; /* from the most exact name to the most general: "ubuntu-24.04", "ubuntu", "debian" */
    const char *os_name;
    const char *vendors; /* the folder that was read for .icd files */
    gboolean needs_sudo; /* to change the system */
    gboolean owns_vendors;
    GPtrArray *entries;
    GPtrArray *unregistered; /* ClgEntry */
    ClgLibrary loader;       /* that other programs get */
    ClgLibrary system_loader;
    gboolean no_loader, foreign_loader, has_nvidia_modprobe, has_nvidia_compiler;
    const char *intel_version, *rocm_version;

    /* What the drivers did. */
    const ClgInventory *inventory; /* NULL if none was started */
    gboolean one_driver;           /* the user named it, so the rest of the machine is not judged */
    ClgInventory *others;          /* what other programs get; NULL if that was not asked */
    gboolean others_die;           /* they crash or hang */
    GPtrArray *listed;
    GPtrArray *gaps;
    GPtrArray *attempts;
} ClgFacts;

/* Live facts start with this process's environment. */
ClgFacts *clg_facts_new(gboolean live);
void clg_facts_free(ClgFacts *facts);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgFacts, clg_facts_free)

/* The steps, in this order. Files alone are judged without the two that start workers. */
void clg_facts_run_drivers(ClgFacts *facts, const ClgInventory *inventory, const ClgProbeOptions *options,
                           GCancellable *cancellable);
void clg_facts_read_hardware(ClgFacts *facts, const char *root);
void clg_facts_read_software(ClgFacts *facts, const char *root);
void clg_facts_find_gaps(ClgFacts *facts);
void clg_facts_try_fixes(ClgFacts *facts, double timeout, GCancellable *cancellable);

/* The part of those steps that takes no worker and ties devices to GPUs. */
void clg_facts_list_devices(ClgFacts *facts, const ClgInventory *inventory);
void clg_facts_match_devices(ClgFacts *facts);

/* Hands over memory to be freed with the facts, and returns it. */
gpointer clg_facts_keep(ClgFacts *facts, gpointer memory);
#define clg_facts_new_item(facts, Type) ((Type *)clg_facts_keep(facts, g_new0(Type, 1)))

const char *clg_facts_getenv(const ClgFacts *facts, const char *name);
/* Whether both loaders would get as far as the library, and it is one for this machine. */
gboolean clg_entry_is_usable(const ClgEntry *entry);
/* Whether its file keeps the loader that other programs get from loading it. */
gboolean clg_entry_is_skipped(const ClgFacts *facts, const ClgEntry *entry);
/* The registered driver of a family, a usable one if there is one; or NULL. */
const ClgEntry *clg_facts_find_entry(const ClgFacts *facts, ClgFamily family);
ClgCard *clg_facts_find_card(const ClgFacts *facts, const char *address);
gboolean clg_family_serves(ClgFamily family, const ClgCard *card);
gboolean clg_driver_died(const ClgDriver *driver);
gboolean clg_device_is_real_gpu(const ClgDevice *device);
gboolean clg_listed_works(const ClgListed *listed);
/* Whether the vendor's own runtime is known not to drive this GPU as it is. */
gboolean clg_card_needs_mesa(const ClgCard *card);
/* Whether the drivers were started, and so what they offer is known. */
gboolean clg_facts_ran(const ClgFacts *facts);
/* Whether other programs get a GPU of the same vendor, on the same kernel driver. */
gboolean clg_card_has_sibling(const ClgFacts *facts, const ClgCard *card);
/* The device that fills the gap in what an attempt gave; NULL if there is none, or no attempt. */
const ClgDevice *clg_attempt_fills(const ClgFacts *facts, const ClgAttempt *attempt, const ClgGap *gap);
/* "RUSTICL_ENABLE=…", with what is enabled already, for a GPU; for the processor if `card` is NULL. */
char *clg_rusticl_setting(const ClgFacts *facts, const ClgCard *card);
/* The attempt with this `setting`, or else the one that was made with `entry`; or NULL. */
const ClgAttempt *clg_facts_find_attempt(const ClgFacts *facts, const char *setting, const ClgEntry *entry);
