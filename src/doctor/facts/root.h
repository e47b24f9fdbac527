/* Reads a machine's files as if `root` were its "/". Paths are absolute as that machine sees them, and
 * neither a link nor ".." leads outside. */
#pragma once

#include "model/base.h"

#include <sys/stat.h>

/* `path` with every link resolved; NULL if it does not exist. */
char *clg_root_resolve(const char *root, const char *path);
/* The same, as a path that this process can open. */
char *clg_root_locate(const char *root, const char *path);
gboolean clg_root_has(const char *root, const char *path);
gboolean clg_root_stat(const char *root, const char *path, struct stat *info);

/* Up to `limit` bytes of a regular file; NULL if it cannot be read. */
GString *clg_root_read(const char *root, const char *path, gsize limit);
/* The text of the file `name` in `folder`, trimmed, with each NUL as a space; NULL if it cannot be read. */
char *clg_root_read_text(const char *root, const char *folder, const char *name);
/* The last part of what the link `name` in `folder` points at, whether that exists or not; or NULL. */
char *clg_root_link_name(const char *root, const char *folder, const char *name);

/* The sorted paths in `folder` whose names match `pattern`. */
GPtrArray *clg_root_list(const char *root, const char *folder, const char *pattern);
/* The paths that match any of the space-separated `patterns`, in their order. Any part may hold * and ?. */
GPtrArray *clg_root_glob(const char *root, const char *patterns);
/* The first of those, or NULL. */
char *clg_root_find(const char *root, const char *patterns);
