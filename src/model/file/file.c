/* The frame of a .clgauge file: its first group, its last line, and what may happen to it on the way. */
#include "model/file/file.h"

#include "model/file/keys.h"
#include "model/file/read.h"
#include "model/text.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#define FIRST_LINE "[clgauge]"
#define LAST_LINE "[end]"

enum {
    HEAD_GUESS = 4096,
    TAIL_SIZE = 64
};

static GString *begin(const char *kind)
{
    GString *text = g_string_new("");
    g_string_printf(text, FIRST_LINE "\nformat-version=%d\nkind=%s\n", CLG_FILE_FORMAT, kind);
    return text;
}

static void append_keys(GString *text, ClgKeys *keys)
{
    g_autofree char *data = g_key_file_to_data(keys->file, NULL, NULL);
    g_string_append(g_string_append_c(text, '\n'), data);
}

static GBytes *finish(GString *text)
{
    return g_string_free_to_bytes(g_string_append(text, "\n" LAST_LINE "\n"));
}

/* `number` is the run's place in a snapshot, from 1. */
static void set_prefix(ClgKeys *keys, guint number)
{
    g_snprintf(keys->prefix, sizeof keys->prefix, "run %u/", number);
}

GBytes *clg_run_to_bytes(const ClgRun *run)
{
    g_auto(ClgKeys) keys = {g_key_file_new()};
    GString *text = begin("run");

    clg_keys_write_run(&keys, run);
    append_keys(text, &keys);
    return finish(text);
}

GBytes *clg_snapshot_to_bytes(const ClgMachine *machine)
{
    g_auto(ClgKeys) keys = {g_key_file_new()};
    GString *text = begin("snapshot");

    if (machine->diagnosis)
        clg_keys_write_diagnosis(&keys, machine->diagnosis);
    clg_keys_write_inventory(&keys, machine->inventory);
    append_keys(text, &keys);
    for (guint i = 0; i < machine->runs->len; i++) {
        g_auto(ClgKeys) run_keys = {g_key_file_new()};
        set_prefix(&run_keys, i + 1);
        clg_keys_write_run(&run_keys, machine->runs->pdata[i]);
        append_keys(text, &run_keys);
    }
    return finish(text);
}

static const char *skip_to_content(const char *data, gsize size)
{
    const char *end = data + size;

    if (size >= 3 && memcmp(data, "\xef\xbb\xbf", 3) == 0)
        data += 3;
    while (data < end && g_ascii_isspace(*data))
        data++;
    return data;
}

static gboolean has_first_line(const char *data, gsize size)
{
    const char *start = skip_to_content(data, size);
    return (gsize)(data + size - start) >= strlen(FIRST_LINE) &&
           memcmp(start, FIRST_LINE, strlen(FIRST_LINE)) == 0;
}

static gboolean is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

static gboolean has_last_line(const char *data, gsize size)
{
    const gsize length = strlen(LAST_LINE);

    while (size && g_ascii_isspace(data[size - 1]))
        size--;
    return size > length && is_line_end(data[size - length - 1]) &&
           memcmp(data + size - length, LAST_LINE, length) == 0;
}

gboolean clg_file_is_ours(GBytes *bytes)
{
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);
    return size && has_first_line(data, size);
}

/* The lines, each ended by a newline and no spaces; `groups` counts those that open one. */
static GString *tidy(const char *data, gsize size, gsize *groups)
{
    GString *text = g_string_sized_new(size + 1);
    const char *end = data + size;

    for (const char *line = skip_to_content(data, size); line < end;) {
        const char *line_end = line;
        while (line_end < end && !is_line_end(*line_end))
            line_end++;
        const char *stop = line_end;
        while (stop > line && (stop[-1] == ' ' || stop[-1] == '\t'))
            stop--;
        *groups += *line == '[';
        g_string_append_c(g_string_append_len(text, line, stop - line), '\n');
        line = line_end < end ? line_end + 1 : end;
    }
    return text;
}

static void load_keys(ClgKeys *keys, const char *data, gsize size)
{
    gsize lines = 0, groups = 0;
    g_autoptr(GString) text = tidy(data, size, &lines);

    if (!g_utf8_validate_len(text->str, text->len, NULL))
        keys->damage = g_strdup(_("it is not UTF-8 text"));
    else if (!g_key_file_load_from_data(keys->file, text->str, text->len, G_KEY_FILE_NONE, NULL))
        keys->damage = g_strdup(_("a line is neither a group nor a key"));
    if (keys->damage)
        return;
    /* GKeyFile would merge them in silence. */
    g_strfreev(g_key_file_get_groups(keys->file, &groups));
    if (groups < lines)
        keys->damage = g_strdup(_("a group stands twice, as if two files had been joined"));
}

/* Also after damage, which in a newer format may be none. 0 if there is no valid version. */
static guint read_version(ClgKeys *keys)
{
    static const ClgField fields[] = {{"format-version", CLG_FIELD_UINT}, {NULL}};
    guint version = 0;

    clg_keys_enter(keys, "clgauge");
    clg_keys_read_fields(keys, fields, &version);
    if (version == 0)
        clg_keys_refuse(keys, fields->key);
    return version;
}

static ClgMachine *read_run(ClgKeys *keys, const char *name)
{
    ClgRun *run = clg_keys_read_run(keys);
    ClgMachine *machine = clg_machine_new(CLG_ORIGIN_RUN, name, run->inventory, NULL);
    g_ptr_array_add(machine->runs, run);
    return machine;
}

static ClgMachine *read_snapshot(ClgKeys *keys, const char *name)
{
    g_autoptr(ClgInventory) inventory = clg_keys_read_inventory(keys);
    g_autoptr(ClgDiagnosis) diagnosis = clg_keys_read_diagnosis(keys, inventory);
    ClgMachine *machine = clg_machine_new(CLG_ORIGIN_SNAPSHOT, name, inventory, diagnosis);

    for (guint i = 1; !keys->damage; i++) {
        set_prefix(keys, i);
        if (!clg_keys_enter(keys, "run"))
            break;
        g_ptr_array_add(machine->runs, clg_keys_read_run(keys));
    }
    return machine;
}

static ClgMachine *read_machine(ClgKeys *keys, const char *name)
{
    g_autofree char *kind = clg_keys_read_text(keys, "kind");

    if (g_strcmp0(kind, "run") == 0)
        return read_run(keys, name);
    if (g_strcmp0(kind, "snapshot") == 0)
        return read_snapshot(keys, name);
    clg_keys_refuse(keys, "kind");
    return NULL;
}

static gpointer G_GNUC_PRINTF(2, 3) refuse(GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(CLG_ERROR, CLG_ERROR_UNREADABLE, format, arguments));
    va_end(arguments);
    return NULL;
}

static gpointer refuse_size(GError **error, const char *name)
{
    return refuse(error, _("“%s” is larger than the limit of %d MiB."), name, CLG_FILE_LIMIT >> 20);
}

ClgMachine *clg_file_parse(GBytes *bytes, const char *name, GError **error)
{
    g_auto(ClgKeys) keys = {g_key_file_new()};
    gsize size;
    const char *data = g_bytes_get_data(bytes, &size);

    if (size == 0)
        return refuse(error, _("“%s” is empty."), name);
    if (size > CLG_FILE_LIMIT)
        return refuse_size(error, name);
    if (!has_first_line(data, size))
        return refuse(error, _("“%s” is not a clgauge run or snapshot."), name);

    load_keys(&keys, data, size);
    guint version = read_version(&keys);
    if (version > CLG_FILE_FORMAT)
        return refuse(error, _("“%s” has format version %u, which needs a newer clgauge."), name, version);
    if (!has_last_line(data, size))
        return refuse(error, _("“%s” is cut off: its last line is not %s."), name, LAST_LINE);

    g_autoptr(ClgMachine) machine = keys.damage ? NULL : read_machine(&keys, name);
    if (keys.damage)
        return refuse(error, _("“%s” is damaged: %s."), name, keys.damage);
    return g_steal_pointer(&machine);
}

static GBytes *read_all(const char *path, const char *name, GError **error)
{
    g_autoptr(GBytes) bytes = clg_file_read(path, CLG_FILE_LIMIT + 1);

    if (!bytes)
        return refuse(error, _("“%s” cannot be read: %s."), name, g_strerror(errno));
    return g_bytes_get_size(bytes) > CLG_FILE_LIMIT ? refuse_size(error, name) : clg_text_decode(bytes);
}

ClgMachine *clg_file_load(const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_basename(path);
    g_autoptr(GBytes) bytes = read_all(path, name, error);
    ClgMachine *machine = bytes ? clg_file_parse(bytes, name, error) : NULL;

    if (machine && machine->origin == CLG_ORIGIN_RUN)
        ((ClgRun *)machine->runs->pdata[0])->file = g_strdup(path);
    return machine;
}

/* NULL for anything but a sound run file in UTF-8. */
static ClgRun *read_head(int fd, goffset size)
{
    static const char boundary[] = "\n[" CLG_INVENTORY_GROUP "]";
    g_auto(ClgKeys) keys = {g_key_file_new()};
    g_autofree char *head = NULL;
    const char *end = NULL;
    char tail[TAIL_SIZE];

    if (size < TAIL_SIZE || size > CLG_FILE_LIMIT ||
        pread(fd, tail, TAIL_SIZE, size - TAIL_SIZE) != TAIL_SIZE || !has_last_line(tail, TAIL_SIZE))
        return NULL;
    for (gssize wanted = HEAD_GUESS; !end; wanted *= 4) {
        head = g_realloc(head, wanted);
        gssize count = pread(fd, head, wanted, 0);
        end = count > 0 ? memmem(head, count, boundary, strlen(boundary)) : NULL;
        if (!end && count < wanted)
            return NULL;
    }
    load_keys(&keys, head, end - head);
    if (!has_first_line(head, end - head) || read_version(&keys) != CLG_FILE_FORMAT)
        return NULL;
    g_autoptr(ClgRun) run = clg_keys_read_summary(&keys);
    return keys.damage ? NULL : g_steal_pointer(&run);
}

ClgRun *clg_file_load_summary(const char *path, GError **error)
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    GStatBuf info;
    gboolean opened = fd >= 0 && fstat(fd, &info) == 0;
    ClgRun *run = opened && S_ISREG(info.st_mode) ? read_head(fd, info.st_size) : NULL;

    if (fd >= 0)
        close(fd);
    if (run) {
        run->file = g_strdup(path);
        return run;
    }

    /* Reading all of it finds the cause. */
    g_autofree char *name = g_filename_display_basename(path);
    if (opened && !S_ISREG(info.st_mode))
        return refuse(error, _("“%s” is not an ordinary file."), name);
    g_autoptr(ClgMachine) machine = clg_file_load(path, error);
    if (machine && machine->origin != CLG_ORIGIN_RUN)
        return refuse(error, _("“%s” is a snapshot. Import it to add its runs."), name);
    return machine ? clg_run_ref(machine->runs->pdata[0]) : NULL;
}
