/* Changes the history on a worker thread, then reloads it and tells of any failure. */
#pragma once

#include "gui/state.h"
#include "history/history.h"

typedef enum {
    CLG_EDIT_LABEL, /* `runs` get `label` */
    CLG_EDIT_DELETE,
    CLG_EDIT_RESTORE,
    CLG_EDIT_ASSIGN, /* `runs` were made by `device`, or with NULL by a device of their own */
    CLG_EDIT_KEEP,   /* `runs`, of an opened file, join the history */
    CLG_EDIT_IMPORT, /* so do those at `paths` */
} ClgEditKind;

/* All is borrowed. */
typedef struct {
    ClgEditKind kind;
    GPtrArray *runs;
    const char *label;
    const char *const *paths;
    const ClgKnownDevice *device; /* one of `history`'s */
    ClgHistory *history;
    void (*done)(gpointer owner, GPtrArray *changed); /* optional: the runs for which it succeeded */
} ClgEdit;

void clg_edit_start(gpointer owner, ClgState *state, const ClgEdit *edit);
