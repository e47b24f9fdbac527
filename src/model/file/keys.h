/* Private to this folder: checked access to a keyfile, and the parts of a .clgauge file.
 * One table of fields serves both writing and reading, so that the two cannot drift apart. */
#pragma once

#include "model/machine.h"

/* Reading goes on after a bad value, which reads as absent; `damage` describes the first. */
typedef struct {
    GKeyFile *file;
    char *damage;
    char prefix[32]; /* of each group's name: "run 2/" within a snapshot */
    char group[128];
} ClgKeys;

typedef enum {
    CLG_FIELD_TEXT,    /* char *, left out if NULL */
    CLG_FIELD_UINT,    /* guint, or an int that is not negative */
    CLG_FIELD_UINT64,  /* guint64 */
    CLG_FIELD_DOUBLE,  /* double, finite and not negative */
    CLG_FIELD_BOOLEAN, /* gboolean */
    CLG_FIELD_WORD,    /* an enum, by its ClgName table */
} ClgFieldType;

/* A table of fields ends with an empty row. */
typedef struct {
    const char *key;
    ClgFieldType type;
    guint offset;
    gboolean required;
    const ClgName *names;
    gsize n_names;
} ClgField;

void clg_keys_clear(ClgKeys *keys);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClgKeys, clg_keys_clear)

/* Chooses the group that the calls below use, and tells whether the file has it. */
gboolean clg_keys_enter(ClgKeys *keys, const char *format, ...) G_GNUC_PRINTF(2, 3);
gboolean clg_keys_has(ClgKeys *keys, const char *key);
void clg_keys_refuse(ClgKeys *keys, const char *key);

void clg_keys_write_fields(ClgKeys *keys, const ClgField *fields, gconstpointer item);
void clg_keys_read_fields(ClgKeys *keys, const ClgField *fields, gpointer item);
/* Each field is one list, with an element for each of `items`. Empty text reads as absent. */
void clg_keys_write_columns(ClgKeys *keys, const ClgField *fields, GPtrArray *items);
void clg_keys_read_columns(ClgKeys *keys, const ClgField *fields, GPtrArray *items);

/* The readers give NULL for an absent key. */
void clg_keys_write_text(ClgKeys *keys, const char *key, const char *text);
char *clg_keys_read_text(ClgKeys *keys, const char *key);
void clg_keys_write_list(ClgKeys *keys, const char *key, const char *const *items, gsize count);
GStrv clg_keys_read_list(ClgKeys *keys, const char *key);
void clg_keys_write_times(ClgKeys *keys, const char *key, GArray *times);
/* Appends to `times`, and tells whether the key is there. */
gboolean clg_keys_read_times(ClgKeys *keys, const char *key, GArray *times);

/* The group that an inventory begins with, and so the end of a run's head. */
#define CLG_INVENTORY_GROUP "inventory"

void clg_keys_write_inventory(ClgKeys *keys, const ClgInventory *inventory);
ClgInventory *clg_keys_read_inventory(ClgKeys *keys);
void clg_keys_write_diagnosis(ClgKeys *keys, const ClgDiagnosis *diagnosis);
/* NULL if the file has none. */
ClgDiagnosis *clg_keys_read_diagnosis(ClgKeys *keys, const ClgInventory *inventory);
void clg_keys_write_run(ClgKeys *keys, const ClgRun *run);
ClgRun *clg_keys_read_summary(ClgKeys *keys);
ClgRun *clg_keys_read_run(ClgKeys *keys);
