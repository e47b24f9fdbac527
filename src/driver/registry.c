#include "driver/registry.h"

#include "model/file/read.h"
#include "model/privacy.h"
#include "model/text.h"

enum {
    ICD_LIMIT = 64 << 10
};

char *clg_icd_parse(const char *text, gsize length)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, length);
    g_autofree char *decoded = clg_text_decode_to_string(bytes);
    g_auto(GStrv) lines = g_strsplit_set(decoded, "\r\n", -1);

    for (char **line = lines; *line; line++)
        if (*g_strstrip(*line) && **line != '#')
            return g_strdup(*line);
    return NULL;
}

static char *read_icd(const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_autoptr(GBytes) bytes = clg_file_read(path, ICD_LIMIT);

    if (!bytes) {
        g_set_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE, _("“%s” cannot be read: %s."), name,
                    g_strerror(errno));
        return NULL;
    }
    char *library = clg_icd_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    if (!library)
        g_set_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE, _("%s names no library."), name);
    return library;
}

static ClgDriver *driver_from_icd(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *library = read_icd(path, &error);
    g_autofree char *name = g_filename_display_name(path);
    ClgDriver *driver = clg_driver_new(name, library ? library : name);

    if (!library) {
        driver->status = CLG_DRIVER_FAILED;
        driver->message = clg_redact(error->message);
    }
    return driver;
}

static void add_once(GPtrArray *drivers, ClgDriver *driver)
{
    for (guint i = 0; i < drivers->len; i++) {
        if (g_str_equal(((ClgDriver *)drivers->pdata[i])->library, driver->library)) {
            clg_driver_unref(driver);
            return;
        }
    }
    g_ptr_array_add(drivers, driver);
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void add_folder(GPtrArray *drivers, const char *folder)
{
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (g_str_has_suffix(name, ".icd"))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    for (guint i = 0; i < paths->len; i++)
        add_once(drivers, driver_from_icd(paths->pdata[i]));
}

static void add_library(GPtrArray *drivers, const char *source, const char *library)
{
    g_autofree char *name = g_filename_display_name(library);
    add_once(drivers, clg_driver_new(source, name));
}

static const char *variable_or(const char *name, const char *fallback)
{
    const char *value = g_getenv(name);
    return value && *value ? value : fallback;
}

GPtrArray *clg_registry_list(void)
{
    GPtrArray *drivers = g_ptr_array_new_with_free_func((GDestroyNotify)clg_driver_unref);
    const char *system_folder = variable_or("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors");
    const char *vendors = variable_or("OCL_ICD_VENDORS", system_folder);
    g_auto(GStrv) libraries = g_strsplit(variable_or("OCL_ICD_FILENAMES", ""), ":", -1);

    if (vendors == system_folder || g_file_test(vendors, G_FILE_TEST_IS_DIR)) {
        add_folder(drivers, vendors);
    } else if (g_str_has_suffix(vendors, ".icd")) {
        /* As in ocl-icd, a bare name is looked for in the system's folder first. */
        g_autofree char *beside = g_build_filename(system_folder, vendors, NULL);
        gboolean is_beside = !strchr(vendors, '/') && g_file_test(beside, G_FILE_TEST_EXISTS);
        add_once(drivers, driver_from_icd(is_beside ? beside : vendors));
    } else {
        add_library(drivers, "OCL_ICD_VENDORS", vendors);
    }
    for (char **library = libraries; *library; library++)
        if (**library)
            add_library(drivers, "OCL_ICD_FILENAMES", *library);
    return drivers;
}

ClgDriver *clg_registry_open(const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);

    if (g_str_has_suffix(path, ".icd")) {
        g_autoptr(ClgDriver) driver = driver_from_icd(path);
        if (driver->status == CLG_DRIVER_OK)
            return g_steal_pointer(&driver);
        g_set_error_literal(error, CLG_ERROR, CLG_ERROR_UNREADABLE, driver->message);
        return NULL;
    }
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *absolute = g_canonicalize_filename(name, NULL);
        return clg_driver_new(NULL, absolute);
    }
    /* A bare library name is for the dynamic linker to find. */
    if (!strchr(path, '/') && strstr(path, ".so"))
        return clg_driver_new(NULL, name);
    g_set_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE, _("There is no driver library or .icd file at %s."),
                name);
    return NULL;
}
