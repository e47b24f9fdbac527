/* What the window's parts share: the machines, the selected row, the history and whether a run is going on.
 * Main thread only. What the getters give is borrowed, and does not change: take a reference to keep it or to
 * hand it to a task.
 *
 * Signals, without arguments unless shown:
 *   machines-changed    the probe or the doctor has got further, or a file was opened or closed
 *   selection-changed   also when the selected row's machine is replaced by a newer answer
 *   history-changed
 *   busy-changed
 *   run-requested (const ClgRun *repeat)   for the Benchmarks page: run the ticked tests on the selection;
 * or, given a run (a summary), repeat its work and then compare cancel-requested compare-requested (ClgRun
 * *before, ClgRun *after)   for the History page, which the window then shows notice (GtkMessageType, const
 * char *text)           the window shows it in a bar above the pages */
#pragma once

#include "gui/selection.h"
#include "history/history.h"

#include <gtk/gtk.h>

#define CLG_TYPE_STATE clg_state_get_type()
G_DECLARE_FINAL_TYPE(ClgState, clg_state, CLG, STATE, GObject)

/* Holds this computer, as yet unprobed. */
ClgState *clg_state_new(void);

/* ClgMachine; the first is this computer. */
GPtrArray *clg_state_get_machines(ClgState *self);
ClgMachine *clg_state_get_live(ClgState *self);
/* Whether the drivers or the doctor have yet to answer. */
gboolean clg_state_is_probing(ClgState *self);
/* Probes again, and reloads the history. */
void clg_state_refresh(ClgState *self);
/* Adds opened machines and selects the first. */
void clg_state_add_machines(ClgState *self, GPtrArray *machines);
void clg_state_close_machine(ClgState *self, ClgMachine *machine);

const ClgSelection *clg_state_get_selection(ClgState *self);
void clg_state_select(ClgState *self, const ClgSelection *selection);

/* NULL until it has been loaded. */
ClgHistory *clg_state_get_history(ClgState *self);
/* Call it after saving, labelling, deleting or importing; "history-changed" follows. */
void clg_state_reload_history(ClgState *self);

/* While a benchmark or a user's kernel runs: the window holds off suspend, stills its animations and offers
 * Cancel. `outcome` (or NULL) is the sentence of the notification that a long run ends with. */
void clg_state_begin_run(ClgState *self);
void clg_state_end_run(ClgState *self, const char *outcome);
gboolean clg_state_is_busy(ClgState *self);

void clg_state_request_run(ClgState *self, const ClgRun *repeat);
void clg_state_request_cancel(ClgState *self);
void clg_state_request_compare(ClgState *self, ClgRun *before, ClgRun *after);
void clg_state_notify(ClgState *self, GtkMessageType type, const char *text);
