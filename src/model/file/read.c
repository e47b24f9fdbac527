#include "model/file/read.h"

#include <errno.h>
#include <fcntl.h>

gboolean clg_file_read_more(int fd, GString *data, gsize length)
{
    char chunk[1 << 16];

    while (data->len < length) {
        gssize count = read(fd, chunk, MIN(sizeof chunk, length - data->len));
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR)
            return FALSE;
        g_string_append_len(data, chunk, MAX(count, 0));
    }
    return TRUE;
}

GBytes *clg_file_read(const char *path, gsize length)
{
    g_autoptr(GString) data = g_string_new(NULL);
    int fd = open(path, O_RDONLY | O_CLOEXEC);

    if (fd < 0)
        return NULL;
    gboolean succeeded = clg_file_read_more(fd, data, length);
    close(fd);
    return succeeded ? g_string_free_to_bytes(g_steal_pointer(&data)) : NULL;
}
