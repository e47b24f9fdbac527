/* Matches what the user typed to what the worker found in the file. Every error is CLG_ERROR_USAGE.
 *
 * A kernel is the worker's "kernel" record: its "name", the "local" size that it requires, and its
 * "parameters", each an address space, a type and a name. */
#pragma once

#include "driver/user-kernel/arguments.h"
#include "model/inventory.h"

typedef struct {
    GArray *arguments; /* ClgArgument */
    ClgRange global;
    ClgRange local;
} ClgLaunch;

/* The kernel called `name`, or the only one if `name` is NULL or empty. */
GVariant *clg_fit_choose_kernel(GPtrArray *kernels, const char *name, GError **error);
GStrv clg_fit_list_names(GPtrArray *kernels);

/* Arguments of the kinds that the kernel takes; NULL if they are not known or cannot be given. */
char *clg_fit_suggest_arguments(GVariant *kernel, const ClgLaunch *launch);
gboolean clg_fit_check_arguments(GVariant *kernel, const ClgLaunch *launch, GError **error);

/* Fills in the sizes that were not given, and holds the launch against the device's limits. */
gboolean clg_fit_to_device(GVariant *kernel, const ClgDevice *device, const char *options, ClgLaunch *launch,
                           GError **error);

/* Finds the buffer that `text` names, and gives what to call it. */
char *clg_fit_find_buffer(GVariant *kernel, const ClgLaunch *launch, const char *text, guint *position,
                          GError **error);
