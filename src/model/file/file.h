/* .clgauge files: a run, or a snapshot of a machine. docs/file-format.md is their specification.
 * Every error in reading is CLG_ERROR_UNREADABLE, and names the file and the cause. */
#pragma once

#include "model/machine.h"

#define CLG_FILE_SUFFIX ".clgauge"

enum {
    CLG_FILE_FORMAT = 1,
    CLG_FILE_LIMIT = 64 << 20
};

/* Both redact every text. The runs must be whole. */
GBytes *clg_run_to_bytes(const ClgRun *run);
GBytes *clg_snapshot_to_bytes(const ClgMachine *machine);

/* Whether `bytes` begin as a .clgauge file does, be it whole or not. */
gboolean clg_file_is_ours(GBytes *bytes);

/* A run gives a machine of CLG_ORIGIN_RUN with that run and its inventory; a snapshot, CLG_ORIGIN_SNAPSHOT.
 * `name` is what the machine and the errors are called. */
ClgMachine *clg_file_parse(GBytes *bytes, const char *name, GError **error);
/* The same for a path; also sets the `file` of a run. */
ClgMachine *clg_file_load(const char *path, GError **error);

/* A run without samples, logs and inventory, from the head and the last line of a run file. */
ClgRun *clg_file_load_summary(const char *path, GError **error);
