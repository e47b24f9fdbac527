#include "worker/load.h"

#include "worker/session.h"

#include <dlfcn.h>
#include <link.h>

typedef struct {
    ElfW(Addr) base;
    GString *id;
} BuildIdSearch;

static void read_notes(const char *notes, gsize size, gsize alignment, GString *id)
{
    for (gsize at = 0; at + sizeof(ElfW(Nhdr)) <= size;) {
        const ElfW(Nhdr) *note = (const void *)(notes + at);
        gsize description = (at + sizeof *note + note->n_namesz + alignment - 1) & ~(alignment - 1);

        if (note->n_type == NT_GNU_BUILD_ID && note->n_namesz == sizeof ELF_NOTE_GNU &&
            description + note->n_descsz <= size && id->len == 0)
            for (gsize i = 0; i < note->n_descsz; i++)
                g_string_append_printf(id, "%02x", (guchar)notes[description + i]);
        at = (description + note->n_descsz + alignment - 1) & ~(alignment - 1);
    }
}

static int find_build_id(struct dl_phdr_info *object, size_t size, void *data)
{
    BuildIdSearch *search = data;

    if (object->dlpi_addr != search->base)
        return 0;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *segment = &object->dlpi_phdr[i];
        if (segment->p_type == PT_NOTE)
            read_notes((const char *)(object->dlpi_addr + segment->p_vaddr), segment->p_memsz,
                       segment->p_align == 8 ? 8 : 4, search->id);
    }
    return 1;
}

/* For a library linked without a build id. Some are 100 MB, so it hashes pieces spread over the file. */
static char *fingerprint(const char *path)
{
    enum {
        PIECES = 64,
        PIECE = 4096
    };
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA1);

    if (!file)
        return NULL;
    gsize length = g_mapped_file_get_length(file);
    for (gsize at = 0; at < length; at += MAX(PIECE, length / PIECES))
        g_checksum_update(checksum, (guchar *)g_mapped_file_get_contents(file) + at, MIN(PIECE, length - at));
    return g_strdup(g_checksum_get_string(checksum));
}

static gboolean open_driver(const char *library, GError **error)
{
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    struct link_map *map;

    if (!handle || dlinfo(handle, RTLD_DI_LINKMAP, &map) != 0) {
        g_autofree char *cause = g_utf8_make_valid(dlerror(), -1);
        clg_send(clg_record_new("driver", "load-error", clg_record_text(cause), NULL));
        g_set_error(error, CLG_STATUS_ERROR, CLG_STATUS_FAILED, _("The driver cannot be loaded: %s"), cause);
        return FALSE;
    }

    g_autofree char *path = realpath(map->l_name, NULL);
    g_autoptr(GString) id = g_string_new(NULL);
    dl_iterate_phdr(find_build_id, &(BuildIdSearch){map->l_addr, id});
    g_autofree char *build_id = id->len ? g_strdup(id->str) : fingerprint(map->l_name);
    clg_send(
        clg_record_new("driver", "path", clg_record_text(path), "build-id", clg_record_text(build_id), NULL));
    return TRUE;
}

static void send_loader_path(void)
{
    Dl_info symbol;

    if (dladdr(dlsym(RTLD_DEFAULT, "clGetPlatformIDs"), &symbol)) {
        g_autofree char *path = realpath(symbol.dli_fname, NULL);
        clg_send(clg_record_new("loader", "path", clg_record_text(path), NULL));
    }
}

/* From the cl_loader_info extension, which ocl-icd and newer Khronos loaders have. */
static void send_loader_name(void)
{
    enum {
        LOADER_VERSION = 2,
        LOADER_VENDOR = 4
    };
    cl_int (*get_info)(cl_uint, size_t, void *, size_t *) =
        clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD");
    char vendor[256] = "", version[256] = "";

    if (!get_info || get_info(LOADER_VENDOR, sizeof vendor - 1, vendor, NULL) != CL_SUCCESS ||
        get_info(LOADER_VERSION, sizeof version - 1, version, NULL) != CL_SUCCESS)
        return;
    g_autofree char *name =
        g_strconcat(g_str_has_prefix(vendor, "OCL Icd") ? "ocl-icd" : vendor, " ", version, NULL);
    clg_send(clg_record_new("loader", "name", clg_record_text(name), NULL));
}

gboolean clg_load(const char *library, GError **error)
{
    cl_uint platforms;

    clg_enter(CLG_STAGE_LOAD);
    send_loader_path();
    if (library && !open_driver(library, error))
        return FALSE;
    clGetPlatformIDs(0, NULL, &platforms);
    send_loader_name();
    return TRUE;
}
