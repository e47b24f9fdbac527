/* This computer's devices, as the options choose them. */
#pragma once

#include "cli/options.h"
#include "model/inventory.h"

/* Asks `driver`, or with NULL all that are registered. While one is slow, names the others' devices. */
ClgInventory *clg_cli_probe(const ClgOptions *options, const char *driver, GError **error);

/* Names on standard error each driver that failed, crashed or hung. */
void clg_cli_note_broken_drivers(const ClgInventory *inventory);

/* The borrowed devices to run kernels on: those that --device names, or else all that work. */
GPtrArray *clg_cli_select_working(const ClgOptions *options, const ClgInventory *inventory, GError **error);
