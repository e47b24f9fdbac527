/* Which history, which device and which two runs the History page shows for the selected row. */
#pragma once

#include "gui/state.h"
#include "history/history.h"

typedef struct {
    ClgHistory *history;          /* the store's, or that of the opened files; NULL while it loads */
    const ClgKnownDevice *device; /* NULL if the row has no run */

    /* What the user chose holds until another row is selected. */
    char *row;
    char *chosen_device; /* its key */
    ClgRun *chosen_before, *chosen_after;
    gint64 chosen_at;
} ClgHistoryScope;

void clg_history_scope_clear(ClgHistoryScope *scope);

/* Follows the state; TRUE if there is now something else to show. */
gboolean clg_history_scope_update(ClgHistoryScope *scope, ClgState *state);
void clg_history_scope_choose_device(ClgHistoryScope *scope, const ClgKnownDevice *device);
void clg_history_scope_choose_pair(ClgHistoryScope *scope, ClgRun *before, ClgRun *after);

/* The borrowed runs to compare: those chosen, or else the newest against the driver before it. */
gboolean clg_history_scope_get_pair(const ClgHistoryScope *scope, ClgRun **before, ClgRun **after);
