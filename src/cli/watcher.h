/* A thread that stays responsive while the main one waits for a driver. */
#pragma once

#include "model/base.h"

/* From the first call on, the first Ctrl-C, SIGTERM or hang-up cancels this and the second ends the program.
 */
GCancellable *clg_watcher_get_cancellable(void);
/* The signal that cancelled it, or 0. */
int clg_watcher_get_signal(void);

/* Prints `note` after a moment, unless the source is destroyed first. */
GSource *clg_watcher_note_later(const char *note);
