#include "import/open.h"

#include "import/paste.h"
#include "import/readers.h"
#include "model/file/file.h"
#include "model/file/read.h"
#include "model/text.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static ClgMachine *refuse_as_too_large(const char *name, GError **error)
{
    g_set_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE,
                _("“%s” is larger than %d MiB, which no clinfo output is."), name, CLG_OPEN_LIMIT >> 20);
    return NULL;
}

static ClgInventory *read_dump(const char *text)
{
    g_autofree char *clean = clg_paste_clean(text);
    ClgInventory *inventory = clean ? clg_read_json_dump(clean) : NULL;
    return inventory || !clean ? inventory : clg_read_text_dump(clean);
}

ClgMachine *clg_open_bytes(GBytes *bytes, const char *name, GError **error)
{
    if (clg_file_is_ours(bytes))
        return clg_file_parse(bytes, name, error);
    if (g_bytes_get_size(bytes) > CLG_OPEN_LIMIT)
        return refuse_as_too_large(name, error);

    g_autofree char *text = clg_text_decode_to_string(bytes);
    g_autoptr(GBytes) decoded = g_bytes_new_static(text, strlen(text));
    if (clg_file_is_ours(decoded))
        return clg_file_parse(decoded, name, error);

    g_autoptr(ClgInventory) inventory = read_dump(text);
    if (inventory)
        return clg_machine_new(CLG_ORIGIN_DUMP, name, inventory, NULL);
    g_set_error(
        error, CLG_ERROR, CLG_ERROR_UNREADABLE,
        g_bytes_get_size(bytes)
            ? _("“%s” cannot be opened. clgauge reads its own .clgauge files, and the output of clinfo "
                "(plain, --raw, --json or --list), including AMD’s clinfo.")
            : _("“%s” is empty. clgauge reads its own .clgauge files, and the output of clinfo."),
        name);
    return NULL;
}

/* Stops just past the limit, so that an endless pipe is refused too. NULL with errno set on failure. */
static GBytes *read_limited(int fd)
{
    g_autoptr(GString) data = g_string_new(NULL);

    if (!clg_file_read_more(fd, data, CLG_OPEN_LIMIT + 1))
        return NULL;
    g_autoptr(GBytes) head = g_bytes_new_static(data->str, data->len);
    if (data->len > CLG_OPEN_LIMIT && clg_file_is_ours(head) &&
        !clg_file_read_more(fd, data, CLG_FILE_LIMIT + 1))
        return NULL;
    return g_string_free_to_bytes(g_steal_pointer(&data));
}

ClgMachine *clg_open_path(const char *path, GError **error)
{
    gboolean piped = g_str_equal(path, "-");
    g_autofree char *name = piped ? g_strdup(_("Standard input")) : g_filename_display_basename(path);
    int fd = piped ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    g_autoptr(GBytes) bytes = fd < 0 ? NULL : read_limited(fd);

    if (!bytes)
        g_set_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE, _("“%s” cannot be read: %s."), name,
                    g_strerror(errno));
    if (fd >= 0 && !piped)
        close(fd);
    ClgMachine *machine = bytes ? clg_open_bytes(bytes, name, error) : NULL;
    if (machine && machine->origin == CLG_ORIGIN_RUN && !piped)
        ((ClgRun *)machine->runs->pdata[0])->file = g_strdup(path);
    return machine;
}
