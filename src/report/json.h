/* The JSON that the command line prints and that a report holds. Keys, words and numbers are the same in
 * every locale. Each function adds its members to `root`; the caller may add others. */
#pragma once

#include "driver/user-kernel/user-kernel.h"
#include "history/compare.h"
#include "model/diagnosis.h"

#include <json-glib/json-glib.h>

/* "platforms", "drivers", "conditions" and "notes". `devices` (ClgDevice) narrows it; NULL means all. */
void clg_json_add_inventory(JsonObject *root, const ClgInventory *inventory, const GPtrArray *devices);
/* "verdict", "findings" and "gpus". */
void clg_json_add_diagnosis(JsonObject *root, const ClgDiagnosis *diagnosis);
/* "runs", from ClgRun, whole or not. */
void clg_json_add_runs(JsonObject *root, const GPtrArray *runs);
/* "damaged", from ClgDamagedFile. */
void clg_json_add_damaged(JsonObject *root, const GPtrArray *damaged);
/* "results" and "comparisons", from ClgComparison. */
void clg_json_add_comparisons(JsonObject *root, const GPtrArray *comparisons);
/* "differences", from ClgDifference. */
void clg_json_add_differences(JsonObject *root, const GPtrArray *differences);
/* "status", "build_log", "output", "seconds", "message", "kernels" and "dump". */
void clg_json_add_kernel(JsonObject *root, const ClgKernelResult *result);
/* "error". */
void clg_json_add_error(JsonObject *root, const char *message);

typedef enum {
    CLG_JSON_LOCAL,  /* a "file" is a path that a script on this machine can open */
    CLG_JSON_SHARED, /* a "file" is only a base name */
} ClgJsonAudience;

/* Redacts every string of `root` in place, and gives the document with a final newline. */
char *clg_json_finish(JsonObject *root, ClgJsonAudience audience);
