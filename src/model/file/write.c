#include "model/file/write.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

static gboolean write_in_place(const char *path, const void *data, gsize size)
{
    FILE *stream = fopen(path, "we");
    if (!stream)
        return FALSE;
    gboolean written = fwrite(data, 1, size, stream) == size;
    return fclose(stream) == 0 && written;
}

/* GLib's own message names its temporary file, which means nothing to the user. */
static const char *describe(const GError *error)
{
    const char *cause = g_strrstr(error->message, ": ");
    return cause ? cause + 2 : error->message;
}

gboolean clg_file_write(const char *path, GBytes *contents, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *target = realpath(path, NULL);
    gsize size = g_bytes_get_size(contents);
    const char *data = size ? g_bytes_get_data(contents, NULL) : "";
    const char *cause;
    struct stat info;
    gboolean exists = stat(path, &info) == 0;

    if (exists && !S_ISREG(info.st_mode)) {
        if (write_in_place(path, data, size))
            return TRUE;
        cause = g_strerror(errno);
    } else {
        if (g_file_set_contents_full(target ? target : path, data, size,
                                     G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                     exists ? (int)(info.st_mode & 0777) : 0666, &failure))
            return TRUE;
        cause = describe(failure);
    }
    g_autofree char *name = g_filename_display_name(path);
    g_set_error(error, CLG_ERROR, CLG_ERROR_FAILED, _("“%s” could not be written: %s."), name, cause);
    return FALSE;
}
