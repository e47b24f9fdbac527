/* What the Overview says of a device's history, and what it offers to do next. */
#pragma once

#include "history/history.h"

#include "model/machine.h"

typedef enum {
    CLG_UPGRADE_NO_BASELINE, /* offer to run the quick set */
    CLG_UPGRADE_BASELINE,    /* this driver is the only one measured: nothing to offer */
    CLG_UPGRADE_CHANGED,     /* offer clg_recording_run() with `repeat` set to `before` */
    CLG_UPGRADE_MEASURED,    /* offer clg_compare() of `before` and `latest` */
} ClgUpgradeState;

typedef struct {
    ClgUpgradeState state;
    char *sentence;     /* "The driver changed from 3.1 to 7.1." */
    const char *action; /* the button's translated label, or NULL */
    char *guess;        /* that `before` is this device's only by a guess, or NULL */
    ClgRun *before;     /* the earlier driver's run, or NULL */
    ClgRun *latest;     /* the newest run under the present driver, or NULL */
} ClgUpgrade;

/* `device` is one of `live`. A driver that is still installed beside it has not been replaced. */
ClgUpgrade *clg_upgrade_check(const ClgHistory *history, const ClgInventory *live, const ClgDevice *device);
/* The check of the one among `devices` of `live` that most needs attention, which is put in `chosen`. A
 * device that does not work is offered no baseline; NULL if that leaves none. */
ClgUpgrade *clg_upgrade_find_most_urgent(const ClgHistory *history, const ClgMachine *live,
                                         const GPtrArray *devices, ClgDevice **chosen);
void clg_upgrade_free(ClgUpgrade *upgrade);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgUpgrade, clg_upgrade_free)
