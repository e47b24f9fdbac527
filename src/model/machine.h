/* One root of the tree: this computer, or what an opened file says of another. */
#pragma once

#include "model/diagnosis.h"
#include "model/run.h"

typedef enum {
    CLG_ORIGIN_LIVE,
    CLG_ORIGIN_RUN,
    CLG_ORIGIN_SNAPSHOT,
    CLG_ORIGIN_DUMP,
} ClgOrigin;

typedef struct {
    ClgOrigin origin;
    char *name; /* to show: "This computer", or a file's base name */
    ClgInventory *inventory;
    ClgDiagnosis *diagnosis; /* NULL where nobody has judged it */
    GPtrArray *runs;         /* ClgRun, whole: those that a file holds, or that a report is to cover */
} ClgMachine;

/* Takes its own references. */
ClgMachine *clg_machine_new(ClgOrigin origin, const char *name, ClgInventory *inventory,
                            ClgDiagnosis *diagnosis);
ClgMachine *clg_machine_ref(ClgMachine *machine);
void clg_machine_unref(ClgMachine *machine);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgMachine, clg_machine_unref)

/* NULL where nobody has judged that device. */
const ClgVerdict *clg_machine_get_device_verdict(const ClgMachine *machine, const ClgDevice *device);
