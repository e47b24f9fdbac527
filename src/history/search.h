/* Finds runs and devices in a history by what a person types. */
#pragma once

#include "history/history.h"

/* The runs whose label, device, platform, driver version, date or tests hold each word of `text`, in any
 * case. */
ClgHistory *clg_history_filter(const ClgHistory *history, const char *text);

/* The run that `text` names: its file, or its id or at least 6 digits of it. Else CLG_ERROR_USAGE. */
ClgRun *clg_history_find_run(const ClgHistory *history, const char *text, GError **error);

/* The borrowed ClgKnownDevice that `--device TEXT` names; NULL names all. An index counts the devices of
 * `live`, which may be NULL if `text` is no number. No match is CLG_ERROR_NO_DEVICE. */
GPtrArray *clg_history_select(const ClgHistory *history, const char *text, const ClgInventory *live,
                              GError **error);
