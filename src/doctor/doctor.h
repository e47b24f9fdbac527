/* Says whether a machine's GPUs are detected, and if not, why not and what fixes it. */
#pragma once

#include "driver/probe.h"
#include "model/machine.h"

/* Judges this computer, given what clg_probe() found with the same `options` (its `driver` and `timeout` are
 * read). Blocks while workers run a trial kernel on each device and try fixes. With a `driver`, only that
 * driver is judged. NULL only when cancelled. */
ClgDiagnosis *clg_doctor_examine(const ClgInventory *inventory, const ClgProbeOptions *options,
                                 GCancellable *cancellable);

/* The same, with sys, proc and dev read under `hardware`, so that real drivers can meet recorded hardware. */
ClgDiagnosis *clg_doctor_examine_with_hardware(const ClgInventory *inventory, const ClgProbeOptions *options,
                                               const char *hardware, GCancellable *cancellable);

/* Judges the files under `root`, reading nothing outside it and starting no driver. Fails with
 * CLG_ERROR_UNREADABLE if it is not a folder that holds any of sys, proc, dev, etc and usr. */
ClgDiagnosis *clg_doctor_examine_root(const char *root, GError **error);

/* Judges what an imported dump shows: its devices, its empty platforms and its notes. */
ClgDiagnosis *clg_doctor_examine_dump(const ClgInventory *inventory);
/* Gives `machine` that diagnosis if it is a dump. Call it before the machine is shared. */
void clg_doctor_judge_if_dump(ClgMachine *machine);

/* This computer's GPUs and the devices that offer them, with no finding and no verdict. Starts no worker. */
ClgDiagnosis *clg_doctor_list_gpus(const ClgInventory *inventory);
