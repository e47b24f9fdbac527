/* What the user says of a run afterwards. Measurements are never rewritten, so each note is a keyfile of its
 * own beside the runs, with one value, named after its subject. */
#pragma once

#include "model/base.h"

typedef struct {
    const char *suffix;
    const char *group;
    const char *key;
} ClgNote;

extern const ClgNote clg_label_note;  /* its subject is a run's id */
extern const ClgNote clg_device_note; /* its subject and its value are signatures (identity.h) */

/* The kind of note that a file of this name holds, or NULL. */
const ClgNote *clg_note_for_name(const char *name);
char *clg_note_get_path(const ClgNote *note, const char *folder, const char *subject);
char *clg_note_get_subject(const ClgNote *note, const char *path);

GBytes *clg_note_to_bytes(const ClgNote *note, const char *text);
char *clg_note_read(const ClgNote *note, const char *path, GError **error);
