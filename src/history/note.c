#include "history/note.h"

#include "model/file/read.h"
#include "model/text.h"

enum {
    NOTE_LIMIT = 1 << 20
};

const ClgNote clg_label_note = {".label", "label", "text"};
const ClgNote clg_device_note = {".device", "device", "same-as"};

const ClgNote *clg_note_for_name(const char *name)
{
    if (g_str_has_suffix(name, clg_label_note.suffix))
        return &clg_label_note;
    return g_str_has_suffix(name, clg_device_note.suffix) ? &clg_device_note : NULL;
}

char *clg_note_get_path(const ClgNote *note, const char *folder, const char *subject)
{
    return g_strconcat(folder, "/", subject, note->suffix, NULL);
}

char *clg_note_get_subject(const ClgNote *note, const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    return g_strndup(name, strlen(name) - strlen(note->suffix));
}

GBytes *clg_note_to_bytes(const ClgNote *note, const char *text)
{
    g_autoptr(GKeyFile) file = g_key_file_new();

    g_key_file_set_string(file, note->group, note->key, text);
    char *data = g_key_file_to_data(file, NULL, NULL);
    return g_bytes_new_take(data, strlen(data));
}

char *clg_note_read(const ClgNote *note, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? clg_file_read(path, NOTE_LIMIT) : NULL;
    g_autofree char *data = bytes ? clg_text_decode_to_string(bytes) : NULL;
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *name = g_filename_display_basename(path);
    char *text = NULL;

    if (data &&
        g_key_file_load_from_data(file, g_strdelimit(data, "\r", '\n'), strlen(data), G_KEY_FILE_NONE, NULL))
        text = g_key_file_get_string(file, note->group, note->key, NULL);
    if (!text)
        g_set_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE, _("“%s” is damaged, and is ignored."), name);
    return text ? g_strchomp(text) : NULL;
}
