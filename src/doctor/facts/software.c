/* The distribution, the loader and the drivers that are registered or only installed: etc and usr. */
#include "doctor/facts/libraries.h"
#include "driver/registry.h"

#include <unistd.h>

enum {
    ICD_LIMIT = 64 << 10,
    SHOWN_LIMIT = 200
};

static char *read_setting(const char *text, const char *name)
{
    g_autofree char *pattern =
        g_strdup_printf("^(?:\\xef\\xbb\\xbf)?[ \\t]*+(?:export )?%s=[\"']?([^\"'\\r\\n]*)", name);
    char *value = clg_text_capture(text, pattern);
    return value ? g_strstrip(value) : NULL;
}

static void read_distribution(ClgFacts *facts, const char *root)
{
    g_autofree char *path = clg_root_find(root, "/etc/os-release /usr/lib/os-release");
    g_autofree char *text = path ? clg_root_read_text(root, path, NULL) : NULL;
    g_autofree char *id = read_setting(text, "ID");
    g_autofree char *version = read_setting(text, "VERSION_ID");
    g_autofree char *like = read_setting(text, "ID_LIKE");
    g_autofree char *names =
        g_strdup_printf("%s-%s %s %s", id ? id : "", version ? version : "", id ? id : "", like ? like : "");

    facts->distribution = g_strsplit(names, " ", -1);
    facts->os_name = clg_facts_keep(facts, read_setting(text, "PRETTY_NAME"));
}

/* Of the variables that a user there would have, files show only those of /etc/environment. */
static void read_environment(ClgFacts *facts, const char *root)
{
    g_autofree char *text = clg_root_read_text(root, "/etc", "environment");
    static const char *const more[] = {"OCL_ICD_FILENAMES", "LD_LIBRARY_PATH", "ROC_ENABLE_PRE_VEGA"};

    for (gsize i = 0; i < CLG_N_VARIABLES + G_N_ELEMENTS(more); i++) {
        const char *name = i < CLG_N_VARIABLES ? clg_variables[i].name : more[i - CLG_N_VARIABLES];
        g_autofree char *value = read_setting(text, name);
        if (value)
            facts->environment = g_environ_setenv(facts->environment, name, value, TRUE);
    }
}

static ClgIcdDefect find_defect(const char *file, const GString *bytes, const char *name)
{
    if (!g_str_has_suffix(file, ".icd"))
        return CLG_ICD_WRONG_SUFFIX;
    if (!bytes || !name)
        return bytes ? CLG_ICD_EMPTY : CLG_ICD_UNREADABLE;
    gsize length = strlen(name);
    if (!g_str_has_prefix(bytes->str, name) || (bytes->len > length && bytes->str[length] != '\n'))
        return CLG_ICD_STRAY_TEXT;
    return bytes->len > length + 1 ? CLG_ICD_MORE_LINES : CLG_ICD_SOUND;
}

static void name_library(ClgFacts *facts, ClgLinker *linker, ClgEntry *entry, char *name)
{
    entry->name = clg_facts_keep(facts, name);
    entry->family = clg_family_of(name) ? clg_family_of(name) : clg_family_of(entry->file);
    if (name)
        entry->library = clg_linker_find(linker, name);
    entry->dangling = name && !entry->library.path && facts->libraries_known;
}

static void add_file(ClgFacts *facts, const char *root, ClgLinker *linker, const char *file)
{
    g_autoptr(GString) bytes = clg_root_read(root, file, ICD_LIMIT);
    g_autofree char *start = bytes ? g_strndup(bytes->str, SHOWN_LIMIT) : NULL;
    ClgEntry *entry = clg_facts_new_item(facts, ClgEntry);

    entry->file = clg_facts_keep(facts, g_strdup(file));
    entry->text = start ? clg_facts_keep(facts, g_strescape(start, NULL)) : NULL;
    entry->exists = clg_root_has(root, file);
    name_library(facts, linker, entry, bytes ? clg_icd_parse(bytes->str, bytes->len) : NULL);
    entry->defect = find_defect(file, bytes, entry->name);
    /* Under another suffix, only a file that would give a driver is of interest. */
    if (entry->defect != CLG_ICD_WRONG_SUFFIX ||
        (entry->library.path && !g_str_has_suffix(file, ".disabled")))
        g_ptr_array_add(facts->entries, entry);
}

static gboolean is_same_library(const ClgEntry *a, const ClgEntry *b)
{
    if (a->library.real_path)
        return g_strcmp0(a->library.real_path, b->library.real_path) == 0;
    return a->name && g_strcmp0(a->name, b->name) == 0;
}

static ClgEntry *add_named(ClgFacts *facts, ClgLinker *linker, const char *variable, const char *name)
{
    ClgEntry *entry = clg_facts_new_item(facts, ClgEntry);

    entry->variable = variable;
    name_library(facts, linker, entry, g_strdup(name));
    g_ptr_array_add(facts->entries, entry);
    return entry;
}

static const char *setting_or(const ClgFacts *facts, const char *name, const char *fallback)
{
    const char *value = clg_facts_getenv(facts, name);
    return value && *value ? value : fallback;
}

static void read_registered(ClgFacts *facts, const char *root, ClgLinker *linker)
{
    const char *fallback = setting_or(facts, "OPENCL_VENDOR_PATH", CLG_SYSTEM_VENDORS);
    const char *setting = setting_or(facts, "OCL_ICD_VENDORS", fallback);
    g_autofree char *vendors = g_canonicalize_filename(setting, facts->live ? NULL : "/");
    g_autofree char *beside = g_build_filename(fallback, setting, NULL);
    g_auto(GStrv) names = g_strsplit(setting_or(facts, "OCL_ICD_FILENAMES", ""), ":", -1);
    struct stat info;
    gboolean is_folder =
        setting == fallback || (clg_root_stat(root, vendors, &info) && S_ISDIR(info.st_mode));

    facts->vendors = is_folder ? clg_facts_keep(facts, g_strdup(vendors)) : CLG_SYSTEM_VENDORS;
    facts->owns_vendors = facts->live && is_folder && access(vendors, W_OK) == 0;
    if (is_folder) {
        g_autoptr(GPtrArray) files = clg_root_list(root, vendors, "*");
        CLG_EACH (const char, file, files)
            add_file(facts, root, linker, file);
    } else if (g_str_has_suffix(setting, ".icd")) {
        add_file(facts, root, linker, !strchr(setting, '/') && clg_root_has(root, beside) ? beside : vendors);
    } else if (strstr(setting, ".so")) {
        add_named(facts, linker, "OCL_ICD_VENDORS", setting);
    }
    for (char **name = names; *name; name++)
        if (**name)
            add_named(facts, linker, "OCL_ICD_FILENAMES", *name);
}

/* What the dynamic linker really did counts for more than our imitation of it. */
static void attach_driver(ClgLinker *linker, ClgEntry *entry, const ClgDriver *driver)
{
    entry->driver = driver;
    if (driver->path) {
        entry->library = clg_linker_find(linker, driver->path);
        entry->dangling = FALSE;
    } else if (driver->load_error && entry->name) {
        g_autofree char *absent = g_strconcat(entry->name, ": cannot open shared object file: No such", NULL);
        gboolean on_path = strchr(entry->name, '/') == NULL;
        entry->dangling = g_str_has_prefix(driver->load_error, absent) ? !entry->library.foreign_architecture
                                                                       : entry->dangling && !on_path;
    }
}

static void attach_drivers(ClgFacts *facts, ClgLinker *linker)
{
    CLG_EACH (const ClgDriver, driver, facts->inventory->drivers) {
        CLG_EACH (ClgEntry, entry, facts->entries)
            if (g_strcmp0(entry->name, driver->library) == 0 ||
                (driver->path && g_strcmp0(entry->library.real_path, driver->path) == 0))
                attach_driver(linker, entry, driver);
        if (facts->one_driver)
            attach_driver(linker, add_named(facts, linker, NULL, driver->library), driver);
    }
}

static void find_twins(ClgFacts *facts, ClgLinker *linker)
{
    CLG_EACH (ClgEntry, entry, facts->entries) {
        ClgEntry meant = *entry;
        if (entry->dangling || entry->library.foreign_architecture ||
            (entry->defect == CLG_ICD_EMPTY && entry->family)) {
            meant.library =
                clg_linker_find_like(linker, entry->name ? entry->name : clg_families[entry->family].library);
            entry->replacement = meant.library.path;
        }
        CLG_EACH (const ClgEntry, other, facts->entries) {
            if (entry->twin || (other == entry && clg_entry_is_usable(entry)))
                break;
            if (other->file && clg_entry_is_usable(other) && is_same_library(&meant, other))
                entry->twin = other;
        }
    }
}

static void find_unregistered(ClgFacts *facts, ClgLinker *linker)
{
    for (ClgFamily family = CLG_FAMILY_UNKNOWN + 1; family < CLG_N_FAMILIES; family++) {
        const char *name = clg_families[family].library;
        if (clg_facts_find_entry(facts, family))
            continue;
        ClgLibrary library = clg_linker_find(linker, name);
        /* A bare name outlives upgrades, so it is best wherever the dynamic linker can find it. */
        if (!library.path || library.foreign_architecture) {
            library = clg_linker_find_like(linker, name);
            name = library.path;
        }
        if (!name)
            continue;
        ClgEntry *entry = clg_facts_new_item(facts, ClgEntry);
        *entry = (ClgEntry){.name = name, .family = family, .library = library};
        g_ptr_array_add(facts->unregistered, entry);
    }
}

static void read_loader(ClgFacts *facts, ClgLinker *linker)
{
    const char *used = facts->others ? clg_values_get_string(facts->others->conditions, "loader-path") : NULL;

    facts->system_loader = clg_linker_find_in_system(linker, "libOpenCL.so.1");
    facts->loader = clg_linker_find(linker, used ? used : "libOpenCL.so.1");
    facts->foreign_loader =
        facts->loader.path && g_strcmp0(facts->loader.real_path, facts->system_loader.real_path) != 0;
    if (facts->inventory)
        facts->no_loader = facts->inventory->no_loader || (facts->others && facts->others->no_loader);
    else
        facts->no_loader =
            facts->libraries_known && (!facts->loader.path || facts->loader.foreign_architecture);
}

/* A runtime that offers no device tells no version, so ask whoever installed it. */
static void read_versions(ClgFacts *facts, const char *root)
{
    const ClgEntry *rocm = clg_facts_find_entry(facts, CLG_FAMILY_ROCM);
    const ClgEntry *intel = clg_facts_find_entry(facts, CLG_FAMILY_INTEL);

    if (rocm)
        facts->rocm_version =
            clg_facts_keep(facts, clg_text_capture(rocm->library.real_path, "^/opt/rocm-(\\d+\\.\\d+)"));
    if (rocm && !facts->rocm_version && clg_text_matches(rocm->library.real_path, "^/opt/rocm/"))
        facts->rocm_version = clg_facts_keep(facts, clg_root_read_text(root, "/opt/rocm/.info", "version"));
    if (intel && clg_text_matches(intel->library.real_path, "^/usr/lib/")) {
        g_autofree char *packages = clg_root_read_text(root, "/var/lib/dpkg", "status");
        facts->intel_version = clg_facts_keep(
            facts,
            clg_text_capture(packages, "^Package: intel-opencl-icd\\n(?:.+\\n)*?Version: (\\d+\\.\\d+)"));
    }
}

void clg_facts_read_software(ClgFacts *facts, const char *root)
{
    if (!facts->live)
        read_environment(facts, root);
    g_autoptr(ClgLinker) linker = clg_linker_new(facts, root);
    g_autofree char *libraries = clg_root_find(root, "/usr/lib* /lib*");

    facts->drivers_known = clg_root_has(root, "/etc");
    facts->libraries_known = libraries != NULL;
    facts->needs_sudo = !facts->live || geteuid() != 0;
    facts->has_nvidia_modprobe = clg_root_has(root, "/usr/bin/nvidia-modprobe");
    facts->has_nvidia_compiler = clg_linker_find_like(linker, "libnvidia-nvvm.so").path != NULL;
    read_distribution(facts, root);
    read_loader(facts, linker);
    if (!facts->one_driver)
        read_registered(facts, root, linker);
    if (facts->inventory)
        attach_drivers(facts, linker);
    find_twins(facts, linker);
    find_unregistered(facts, linker);
    read_versions(facts, root);
}
