/* Finds the drivers that are registered with the loaders, without loading any. */
#pragma once

#include "model/inventory.h"

/* Unprobed ClgDriver objects for OCL_ICD_VENDORS, or else the system's folder, and OCL_ICD_FILENAMES.
 * An .icd file that names nothing gives a failed driver. */
GPtrArray *clg_registry_list(void);

/* The unprobed driver for a library or an .icd file that the user named. */
ClgDriver *clg_registry_open(const char *path, GError **error);

/* The library that the text of an .icd file means to name, however it was saved; NULL if none. */
char *clg_icd_parse(const char *text, gsize length);
