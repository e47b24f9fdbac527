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
    clg_run_set_label(whole, run->label);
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
        clg_run_set_label(run, label);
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
    CLG_EACH (ClgRun, run, machine->runs) {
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
