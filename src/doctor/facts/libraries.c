#include "doctor/facts/libraries.h"

#include <elf.h>

#define SYSTEM_FOLDERS "/usr/lib/*-linux-gnu* /lib/*-linux-gnu* /usr/lib64 /lib64 /usr/lib /lib /usr/lib32"
#define VENDOR_FOLDERS                                                                                       \
    "/usr/local/nvidia/lib64 /usr/lib/*/nvidia/current /run/opengl-driver/lib /opt/rocm*/lib "               \
    "/opt/rocm*/opencl/lib /opt/amdgpu*/lib/* /usr/lib*/intel-opencl /usr/lib/*/intel-opencl "               \
    "/usr/local/lib/intel-opencl /usr/local/lib"

enum {
    LOADER_SIZE_LIMIT = 1 << 20,
    CONFIGURATION_LIMIT = 256 /* files, so that one that includes itself ends */
};

typedef struct {
    guint class; /* ELFCLASSNONE if unknown */
    guint machine;
} Architecture;

struct ClgLinker {
    ClgFacts *facts;
    const char *root;
    GPtrArray *search_path;
    GPtrArray *system_folders;
    Architecture native;
    guint configurations;
};

static Architecture read_architecture(const char *root, const char *path)
{
    g_autoptr(GString) bytes = clg_root_read(root, path, EI_NIDENT + 4);

    if (!bytes || bytes->len < EI_NIDENT + 4 || memcmp(bytes->str, ELFMAG, SELFMAG) != 0)
        return (Architecture){0};
    const guchar *header = (const guchar *)bytes->str;
    guint first = header[EI_NIDENT + 2], second = header[EI_NIDENT + 3];
    return (Architecture){header[EI_CLASS],
                          header[EI_DATA] == ELFDATA2MSB ? first << 8 | second : second << 8 | first};
}

static Architecture find_native_architecture(const char *root)
{
    g_autoptr(GPtrArray) programs = clg_root_glob(root, "/usr/bin/env /bin/sh /usr/bin/sh");

    CLG_EACH (const char, program, programs) {
        Architecture found = read_architecture(root, program);
        if (found.class)
            return found;
    }
    gboolean x86 = clg_root_has(root, "/usr/lib/x86_64-linux-gnu");
    if (x86 != clg_root_has(root, "/usr/lib/aarch64-linux-gnu"))
        return (Architecture){ELFCLASS64, x86 ? EM_X86_64 : EM_AARCH64};
    return (Architecture){clg_root_has(root, "/usr/lib64") ? ELFCLASS64 : ELFCLASSNONE};
}

static char *describe_if_foreign(Architecture found, Architecture native)
{
    const char *machine = found.machine == EM_386 || found.machine == EM_X86_64    ? "x86"
                          : found.machine == EM_ARM || found.machine == EM_AARCH64 ? "Arm"
                          : found.machine == EM_RISCV                              ? "RISC-V"
                                                                                   : "ELF";

    if (!found.class || !native.class)
        return NULL;
    if (found.class == native.class && (!native.machine || found.machine == native.machine))
        return NULL;
    /* Translators: the architecture of a library, such as "32-bit x86". */
    return g_strdup_printf(_("%d-bit %s"), found.class == ELFCLASS32 ? 32 : 64, machine);
}

static void read_configuration(ClgLinker *linker, const char *path)
{
    g_autofree char *text =
        ++linker->configurations < CONFIGURATION_LIMIT ? clg_root_read_text(linker->root, path, NULL) : NULL;
    g_auto(GStrv) lines = g_strsplit(text ? text : "", "\n", -1);

    for (char **line = lines; *line; line++) {
        (*line)[strcspn(*line, "#")] = '\0';
        g_strstrip(*line);
        if (**line == '/')
            g_ptr_array_add(linker->search_path, g_strdup(*line));
        if (!g_str_has_prefix(*line, "include "))
            continue;
        g_autofree char *pattern = g_canonicalize_filename(g_strchug(*line + strlen("include")), "/etc");
        g_autoptr(GPtrArray) included = clg_root_glob(linker->root, pattern);
        CLG_EACH (const char, file, included)
            read_configuration(linker, file);
    }
}

ClgLinker *clg_linker_new(ClgFacts *facts, const char *root)
{
    ClgLinker *linker = g_new0(ClgLinker, 1);
    const char *variable = clg_facts_getenv(facts, "LD_LIBRARY_PATH");
    g_auto(GStrv) folders = g_strsplit_set(variable ? variable : "", ":;", -1);

    linker->facts = facts;
    linker->root = root;
    linker->native = find_native_architecture(root);
    linker->system_folders = clg_root_glob(root, SYSTEM_FOLDERS);
    linker->search_path = g_ptr_array_new_with_free_func(g_free);
    for (char **folder = folders; *folder; folder++)
        if (**folder)
            g_ptr_array_add(linker->search_path, g_canonicalize_filename(*folder, facts->live ? NULL : "/"));
    read_configuration(linker, "/etc/ld.so.conf");
    g_ptr_array_extend_and_steal(linker->search_path, clg_root_glob(root, SYSTEM_FOLDERS));
    return linker;
}

void clg_linker_free(ClgLinker *linker)
{
    g_ptr_array_unref(linker->search_path);
    g_ptr_array_unref(linker->system_folders);
    g_free(linker);
}

static gboolean holds(const GString *bytes, const char *text)
{
    return bytes && memmem(bytes->str, bytes->len, text, strlen(text));
}

/* Loaders are small, and each holds the names of the variables that it reads. */
static void read_loader_traits(const char *root, ClgLibrary *library)
{
    struct stat info;

    if (!clg_root_stat(root, library->real_path, &info) || info.st_size > LOADER_SIZE_LIMIT)
        return;
    g_autoptr(GString) bytes = clg_root_read(root, library->real_path, LOADER_SIZE_LIMIT);
    gboolean reads_vendors = holds(bytes, "OpenCL/vendors");
    /* Arm ships its driver under the loader's name. */
    library->is_loader =
        reads_vendors || (strstr(library->real_path, "/libOpenCL.so") && !strstr(library->real_path, "mali"));
    library->is_ocl_icd = holds(bytes, "OCL_ICD_PLATFORM_SORT");
    library->ignores_filenames = reads_vendors && !holds(bytes, "OCL_ICD_FILENAMES");
    library->predates_opencl_2 =
        holds(bytes, "clCreateCommandQueue") && !holds(bytes, "clCreateCommandQueueWithProperties");
}

static ClgLibrary inspect(ClgLinker *linker, const char *path)
{
    ClgLibrary library = {0};
    char *real_path = clg_root_resolve(linker->root, path);

    if (!real_path)
        return library;
    library.path = clg_facts_keep(linker->facts, g_strdup(path));
    library.real_path = clg_facts_keep(linker->facts, real_path);
    library.foreign_architecture = clg_facts_keep(
        linker->facts, describe_if_foreign(read_architecture(linker->root, real_path), linker->native));
    read_loader_traits(linker->root, &library);
    return library;
}

static ClgLibrary find_in(ClgLinker *linker, GPtrArray *folders, const char *name)
{
    ClgLibrary foreign = {0};

    CLG_EACH (const char, folder, folders) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        ClgLibrary library = inspect(linker, path);
        if (library.path && !library.foreign_architecture)
            return library;
        if (!foreign.path)
            foreign = library;
    }
    return foreign;
}

ClgLibrary clg_linker_find(ClgLinker *linker, const char *name)
{
    if (!strchr(name, '/'))
        return find_in(linker, linker->search_path, name);
    g_autofree char *here = linker->facts->live && *name != '/' ? g_get_current_dir() : g_strdup("/");
    g_autofree char *path = g_build_filename(here, name, NULL);
    return inspect(linker, path);
}

ClgLibrary clg_linker_find_in_system(ClgLinker *linker, const char *name)
{
    return find_in(linker, linker->system_folders, name);
}

ClgLibrary clg_linker_find_like(ClgLinker *linker, const char *name)
{
    g_autofree char *stem = clg_text_capture(name, "([^/*?]+\\.so)[.\\d]*$");

    if (!stem)
        return (ClgLibrary){0};
    g_autofree char *pattern = g_strconcat(stem, "*", NULL);
    g_autoptr(GPtrArray) folders =
        g_ptr_array_copy(linker->search_path, (GCopyFunc)(GCallback)g_strdup, NULL);
    g_ptr_array_extend_and_steal(folders, clg_root_glob(linker->root, VENDOR_FOLDERS));
    CLG_EACH (const char, folder, folders) {
        g_autoptr(GPtrArray) paths = clg_root_list(linker->root, folder, pattern);
        CLG_EACH (const char, path, paths) {
            ClgLibrary library = inspect(linker, path);
            if (library.path && !library.foreign_architecture && !library.is_loader)
                return library;
        }
    }
    return (ClgLibrary){0};
}
