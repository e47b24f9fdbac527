/* Reads the store's folder into a history. */
#include "history/note.h"
#include "history/store.h"
#include "model/file/file.h"

#include <errno.h>
#include <sys/resource.h>

enum {
    MOST_READERS = 4,
    READER_NICENESS = 10
};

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
        const char *cause = g_strerror(errno);
        g_autofree char *name = g_filename_display_name(folder);
        g_set_error(&entry.error, CLG_ERROR, CLG_ERROR_FAILED, _("The folder “%s” could not be read: %s."),
                    name, cause);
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

static void read_entry(Entry *entry)
{
    if (entry->note)
        entry->text = clg_note_read(entry->note, entry->path, &entry->error);
    else if (!entry->run && !entry->error)
        entry->run = clg_file_load_summary(entry->path, &entry->error);
}

typedef struct {
    GArray *entries;
    gint next;
} Reading;

/* Below the window's priority, which is why these threads are no pool's: a pool lends its threads on. */
static gpointer read_in_turn(gpointer data)
{
    Reading *reading = data;

    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, gettid()) + READER_NICENESS);
    for (guint i; (i = g_atomic_int_add(&reading->next, 1)) < reading->entries->len;)
        read_entry(&g_array_index(reading->entries, Entry, i));
    return NULL;
}

static void read_entries(GArray *entries)
{
    Reading reading = {entries};
    GThread *readers[MOST_READERS];
    guint count = MIN(g_get_num_processors(), MOST_READERS);

    for (guint i = 0; i < count; i++)
        readers[i] = g_thread_new("history", read_in_turn, &reading);
    for (guint i = 0; i < count; i++)
        g_thread_join(readers[i]);
}

/* A run's file is never rewritten, so a run that is known by its file needs no reading. */
static void take_known(GArray *entries, const ClgHistory *known)
{
    g_autoptr(GHashTable) by_file = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < known->runs->len; i++)
        g_hash_table_insert(by_file, ((ClgRun *)known->runs->pdata[i])->file, known->runs->pdata[i]);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = &g_array_index(entries, Entry, i);
        ClgRun *run = g_hash_table_lookup(by_file, entry->path);
        entry->run = run ? clg_run_ref(run) : NULL;
    }
}

/* Subject to text, for each note of one kind. */
static GHashTable *collect_notes(const GArray *entries, const ClgNote *kind)
{
    GHashTable *notes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (entry->note == kind && entry->text)
            g_hash_table_insert(notes, clg_note_get_subject(kind, entry->path), g_strdup(entry->text));
    }
    return notes;
}

/* An earlier history may share `run`, so a new label goes on a copy. */
static ClgRun *with_label(ClgRun *run, const char *label)
{
    if (!label || g_str_equal(label, run->label ? run->label : ""))
        return clg_run_ref(run);
    ClgRun *copy = clg_run_copy(run);
    clg_run_set_label(copy, label);
    return copy;
}

ClgHistory *clg_store_reload(const ClgHistory *known)
{
    g_autoptr(GArray) entries = list_entries();
    g_autoptr(GPtrArray) runs = clg_run_array_new();

    if (known)
        take_known(entries, known);
    read_entries(entries);
    g_autoptr(GHashTable) labels = collect_notes(entries, &clg_label_note);
    g_autoptr(GHashTable) corrections = collect_notes(entries, &clg_device_note);
    for (guint i = 0; i < entries->len; i++) {
        ClgRun *run = g_array_index(entries, Entry, i).run;
        if (run)
            g_ptr_array_add(runs, with_label(run, g_hash_table_lookup(labels, run->id)));
    }

    ClgHistory *history = clg_history_new(runs, corrections);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        if (!entry->error)
            continue;
        ClgDamagedFile damaged = {g_strdup(entry->path), g_strdup(entry->error->message)};
        g_ptr_array_add(history->damaged, g_memdup2(&damaged, sizeof damaged));
    }
    return history;
}

ClgHistory *clg_store_load(void)
{
    return clg_store_reload(NULL);
}
