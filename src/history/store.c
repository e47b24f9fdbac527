/* Each run, label and correction is a file of its own, so writers need no lock and folders merge by copying.
 */
#include "history/store.h"

#include "history/note.h"
#include "model/file/file.h"
#include "model/file/write.h"
#include "model/privacy.h"

#include <errno.h>
#include <glib/gstdio.h>

#define DELETED_SUFFIX ".deleted"

char *clg_store_get_folder(void)
{
    return g_build_filename(g_get_user_data_dir(), "clgauge", NULL);
}

static gboolean fail(GError **error, const char *format, const char *path)
{
    const char *cause = g_strerror(errno);
    g_autofree char *name = g_filename_display_name(path);

    g_set_error(error, CLG_ERROR, CLG_ERROR_FAILED, format, name, cause);
    return FALSE;
}

static gboolean write_in(const char *folder, const char *path, GBytes *contents, GError **error)
{
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return fail(error, _("The folder “%s” could not be made: %s."), folder);
    return clg_file_write(path, contents, error);
}

static gboolean write_note(const ClgNote *note, const char *subject, const char *text, GError **error)
{
    g_autofree char *folder = clg_store_get_folder();
    g_autofree char *path = clg_note_get_path(note, folder, subject);
    g_autoptr(GBytes) bytes = clg_note_to_bytes(note, text);
    return write_in(folder, path, bytes, error);
}

static void set_label(ClgRun *run, const char *label)
{
    g_free(run->label);
    run->label = label && *label ? g_strdup(label) : NULL;
}

/* One file of the folder, and what reading it gave. */
typedef struct {
    char *path;
    const ClgNote *note; /* NULL for a run */
    ClgRun *run;
    char *text;
    GError *error;
} Entry;

static void entry_clear(gpointer data)
{
    Entry *entry = data;
    g_free(entry->path);
    g_clear_pointer(&entry->run, clg_run_unref);
    g_free(entry->text);
    g_clear_error(&entry->error);
}

static int compare_entries(gconstpointer a, gconstpointer b)
{
    return strcmp(((const Entry *)a)->path, ((const Entry *)b)->path);
}

static GArray *list_entries(void)
{
    g_autofree char *folder = clg_store_get_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));

    if (!listing && errno != ENOENT) {
        Entry entry = {NULL};
        fail(&entry.error, _("The folder “%s” could not be read: %s."), folder);
        entry.path = g_strdup(folder);
        g_array_append_val(entries, entry);
    }
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        Entry entry = {.note = clg_note_for_name(name)};
        if (!entry.note && !g_str_has_suffix(name, CLG_FILE_SUFFIX))
            continue;
        entry.path = g_build_filename(folder, name, NULL);
        g_array_append_val(entries, entry);
    }
    g_array_set_clear_func(entries, entry_clear);
    g_array_sort(entries, compare_entries);
    return entries;
}

static void read_entry(gpointer data, gpointer unused)
{
    Entry *entry = data;

    if (entry->note)
        entry->text = clg_note_read(entry->note, entry->path, &entry->error);
    else if (!entry->error)
        entry->run = clg_file_load_summary(entry->path, &entry->error);
}

static void read_entries(GArray *entries)
{
    GThreadPool *pool = g_thread_pool_new(read_entry, NULL, MIN((int)g_get_num_processors(), 4), FALSE, NULL);

    for (guint i = 0; i < entries->len; i++)
        g_thread_pool_push(pool, &g_array_index(entries, Entry, i), NULL);
    g_thread_pool_free(pool, FALSE, TRUE);
}

static void apply_entry(ClgHistory *history, const Entry *entry)
{
    if (entry->error) {
        ClgDamagedFile damaged = {g_strdup(entry->path), g_strdup(entry->error->message)};
        g_ptr_array_add(history->damaged, g_memdup2(&damaged, sizeof damaged));
    } else if (entry->note == &clg_label_note) {
        g_autofree char *id = clg_note_get_subject(entry->note, entry->path);
        ClgRun *run = g_hash_table_lookup(history->by_id, id);
        if (run)
            set_label(run, entry->text);
    }
}

ClgHistory *clg_store_load(void)
{
    g_autoptr(GArray) entries = list_entries();
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_autoptr(GHashTable) corrections = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    read_entries(entries);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (entry->run)
            g_ptr_array_add(runs, entry->run);
        else if (entry->note == &clg_device_note && entry->text)
            g_hash_table_insert(corrections, clg_note_get_subject(entry->note, entry->path),
                                g_strdup(entry->text));
    }
    ClgHistory *history = clg_history_new(runs, corrections);
    for (guint i = 0; i < entries->len; i++)
        apply_entry(history, &g_array_index(entries, Entry, i));
    return history;
}

ClgRun *clg_store_load_whole(ClgRun *run, GError **error)
{
    if (run->inventory)
        return clg_run_ref(run);
    g_autoptr(ClgMachine) machine = clg_file_load(run->file, error);
    if (!machine)
        return NULL;

    ClgRun *whole = machine->runs->len ? machine->runs->pdata[0] : NULL;
    if (!whole || !g_str_equal(whole->id, run->id)) {
        g_set_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE, _("“%s” no longer holds this run."),
                    machine->name);
        return NULL;
    }
    set_label(whole, run->label);
    return clg_run_ref(whole);
}

ClgRun *clg_store_load_fullest(ClgRun *run)
{
    ClgRun *whole = clg_store_load_whole(run, NULL);
    return whole ? whole : clg_run_ref(run);
}

/* The same run gets the same name everywhere. A damaged file of that name is left alone. */
static char *choose_path(const ClgRun *run, const char *folder, gboolean *present)
{
    g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc(run->created / G_USEC_PER_SEC);
    g_autofree char *date = g_date_time_format(time, "%Y%m%d-%H%M%S");
    g_autoptr(GString) stem = g_string_new("");

    for (g_string_printf(stem, "%s/%s-%s", folder, date, run->id);; g_string_append(stem, "-again")) {
        g_autofree char *path = g_strconcat(stem->str, CLG_FILE_SUFFIX, NULL);
        gboolean taken = g_file_test(path, G_FILE_TEST_EXISTS);
        g_autoptr(ClgMachine) there = taken ? clg_file_load(path, NULL) : NULL;

        *present = there != NULL;
        if (!taken || *present)
            return g_steal_pointer(&path);
    }
}

static gboolean save(ClgRun *run, const char *folder, gboolean *present, GError **error)
{
    g_autofree char *store = clg_store_get_folder();
    g_autofree char *path = choose_path(run, folder ? folder : store, present);
    g_autoptr(GBytes) bytes = *present ? NULL : clg_run_to_bytes(run);

    if (bytes && !write_in(folder ? folder : store, path, bytes, error))
        return FALSE;
    g_free(run->file);
    run->file = g_steal_pointer(&path);
    return TRUE;
}

gboolean clg_store_save(ClgRun *run, const char *folder, GError **error)
{
    gboolean present;
    return save(run, folder, &present, error);
}

/* A run taken from another store brings along the label that it was given there. */
static void adopt_label(ClgRun *run, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *beside = clg_note_get_path(&clg_label_note, folder, run->id);
    g_autofree char *label = clg_note_read(&clg_label_note, beside, NULL);

    if (label)
        set_label(run, label);
}

GPtrArray *clg_store_import(const char *path, const ClgHistory *known, guint *added, GError **error)
{
    g_autoptr(ClgMachine) machine = clg_file_load(path, error);
    g_autoptr(GPtrArray) runs = clg_run_array_new();
    guint count = 0;

    if (!machine)
        return NULL;
    if (machine->runs->len == 0) {
        g_set_error(error, CLG_ERROR, CLG_ERROR_UNREADABLE, _("“%s” is a snapshot with no run in it."),
                    machine->name);
        return NULL;
    }
    for (guint i = 0; i < machine->runs->len; i++) {
        ClgRun *run = machine->runs->pdata[i];
        ClgRun *stored = known ? g_hash_table_lookup(known->by_id, run->id) : NULL;
        gboolean present = TRUE;

        adopt_label(run, path);
        if (!stored && !save(run, NULL, &present, error))
            return NULL;
        count += !present;
        g_ptr_array_add(runs, clg_run_ref(stored ? stored : run));
    }
    if (added)
        *added = count;
    return g_steal_pointer(&runs);
}

gboolean clg_store_set_label(const ClgRun *run, const char *label, GError **error)
{
    g_autofree char *text = clg_redact(label ? label : "");
    return write_note(&clg_label_note, run->id, g_strstrip(text), error);
}

gboolean clg_store_set_device(const ClgRun *run, const ClgKnownDevice *same_as, GError **error)
{
    g_autofree char *signature = clg_identity_sign(&run->identity);

    if (!same_as)
        return write_note(&clg_device_note, signature, signature, error);
    for (guint i = 0; i < same_as->runs->len; i++) {
        g_autofree char *other = clg_identity_sign(&((ClgRun *)same_as->runs->pdata[i])->identity);
        if (!g_str_equal(other, signature))
            return write_note(&clg_device_note, signature, other, error);
    }
    return TRUE;
}

char *clg_store_delete(const ClgRun *run, GError **error)
{
    g_autofree char *deleted = g_strconcat(run->file, DELETED_SUFFIX, NULL);

    if (g_rename(run->file, deleted) == 0)
        return g_steal_pointer(&deleted);
    fail(error, _("“%s” could not be deleted: %s."), run->file);
    return NULL;
}

gboolean clg_store_undo_delete(const ClgRun *run, GError **error)
{
    g_autofree char *deleted = g_strconcat(run->file, DELETED_SUFFIX, NULL);
    return g_rename(deleted, run->file) == 0 || fail(error, _("“%s” could not be restored: %s."), run->file);
}
