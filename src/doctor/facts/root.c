#include "doctor/facts/root.h"

#include "model/file/read.h"

#include <fcntl.h>
#include <unistd.h>

enum {
    LINK_LIMIT = 40,
    TEXT_LIMIT = 16 << 20
};

/* Walks `path` on from `resolved`, which holds no link and is empty at the root. */
static gboolean walk(const char *root, GString *resolved, const char *path, int *links)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);

    if (*path == '/')
        g_string_truncate(resolved, 0);
    for (char **part = parts; *part; part++) {
        if (!**part || g_str_equal(*part, "."))
            continue;
        if (g_str_equal(*part, "..")) {
            const char *slash = strrchr(resolved->str, '/');
            g_string_truncate(resolved, slash ? slash - resolved->str : 0);
            continue;
        }
        g_autofree char *outer = g_build_filename(root, resolved->str, *part, NULL);
        struct stat info;
        if (lstat(outer, &info) != 0)
            return FALSE;
        if (!S_ISLNK(info.st_mode)) {
            g_string_append_printf(resolved, "/%s", *part);
            continue;
        }
        g_autofree char *target = g_file_read_link(outer, NULL);
        if (!target || ++*links > LINK_LIMIT || !walk(root, resolved, target, links))
            return FALSE;
    }
    return TRUE;
}

char *clg_root_resolve(const char *root, const char *path)
{
    g_autoptr(GString) resolved = g_string_new(NULL);
    int links = 0;

    if (!walk(root, resolved, path, &links))
        return NULL;
    return g_strdup(resolved->len ? resolved->str : "/");
}

char *clg_root_locate(const char *root, const char *path)
{
    g_autofree char *resolved = clg_root_resolve(root, path);
    return resolved ? g_build_filename(root, resolved, NULL) : NULL;
}

gboolean clg_root_stat(const char *root, const char *path, struct stat *info)
{
    g_autofree char *outer = clg_root_locate(root, path);
    return outer && stat(outer, info) == 0;
}

gboolean clg_root_has(const char *root, const char *path)
{
    struct stat info;
    return clg_root_stat(root, path, &info);
}

GString *clg_root_read(const char *root, const char *path, gsize limit)
{
    g_autofree char *outer = clg_root_locate(root, path);

    /* Opening a device or a pipe could block, or wake a GPU. */
    if (!outer || !g_file_test(outer, G_FILE_TEST_IS_REGULAR))
        return NULL;
    int file = open(outer, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    g_autoptr(GString) bytes = g_string_new(NULL);
    gboolean succeeded = clg_file_read_more(file, bytes, limit);
    close(file);
    return succeeded ? g_steal_pointer(&bytes) : NULL;
}

char *clg_root_read_text(const char *root, const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autoptr(GString) bytes = clg_root_read(root, path, TEXT_LIMIT);

    if (!bytes)
        return NULL;
    for (gsize i = 0; i < bytes->len; i++)
        if (bytes->str[i] == '\0')
            bytes->str[i] = ' ';
    return g_strstrip(g_utf8_make_valid(bytes->str, -1));
}

char *clg_root_link_name(const char *root, const char *folder, const char *name)
{
    g_autofree char *outer = clg_root_locate(root, folder);
    g_autofree char *link = outer ? g_build_filename(outer, name, NULL) : NULL;
    g_autofree char *target = link ? g_file_read_link(link, NULL) : NULL;
    return target ? g_path_get_basename(target) : NULL;
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strverscmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *clg_root_list(const char *root, const char *folder, const char *pattern)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *outer = clg_root_locate(root, folder);
    g_autoptr(GDir) dir = outer ? g_dir_open(outer, 0, NULL) : NULL;
    g_autoptr(GPatternSpec) wanted = g_pattern_spec_new(pattern);

    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (g_pattern_spec_match_string(wanted, name))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

static void expand(const char *root, const char *folder, char **parts, GPtrArray *paths)
{
    if (!*parts) {
        if (clg_root_has(root, folder))
            g_ptr_array_add(paths, g_strdup(folder));
    } else if (!strpbrk(*parts, "*?")) {
        g_autofree char *next = g_build_filename(folder, *parts, NULL);
        expand(root, next, parts + 1, paths);
    } else {
        g_autoptr(GPtrArray) matches = clg_root_list(root, folder, *parts);
        for (guint i = 0; i < matches->len; i++)
            expand(root, matches->pdata[i], parts + 1, paths);
    }
}

GPtrArray *clg_root_glob(const char *root, const char *patterns)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) each = g_strsplit(patterns, " ", -1);

    for (char **pattern = each; *pattern; pattern++) {
        g_auto(GStrv) parts = g_strsplit(*pattern, "/", -1);
        if (**pattern)
            expand(root, "/", parts, paths);
    }
    return paths;
}

char *clg_root_find(const char *root, const char *patterns)
{
    g_autoptr(GPtrArray) paths = clg_root_glob(root, patterns);
    return paths->len ? g_strdup(paths->pdata[0]) : NULL;
}
