/* Opens whatever a person brings: a saved run, a snapshot, or the output of clinfo in any of its formats.
 * A failure is CLG_ERROR_UNREADABLE, with a message that names the file and what can be read.
 *
 * A dump's inventory has one stand-in driver. Its notes hold the dump's driver messages, and say so if the
 * dump is cut off or holds no GPU. */
#pragma once

#include "model/machine.h"

enum {
    CLG_OPEN_LIMIT = 16 << 20
};

/* "-" is standard input. */
ClgMachine *clg_open_path(const char *path, GError **error);
/* `name` is what the machine and the messages are to call it, such as "Pasted text". */
ClgMachine *clg_open_bytes(GBytes *bytes, const char *name, GError **error);
