/* What a row of the tree stands for. */
#pragma once

#include "model/machine.h"
#include "report/document.h"

/* A device's row also has its platform and driver, and a platform's its driver. */
typedef struct {
    ClgMachine *machine; /* never NULL; it owns the rest */
    ClgDriver *driver;
    ClgPlatform *platform;
    ClgDevice *device;
    ClgGpu *gpu;         /* one that no driver offers */
    const char *pending; /* a library that has not answered yet */
} ClgSelection;

/* The borrowed devices at or below the row. */
GPtrArray *clg_selection_list_devices(const ClgSelection *selection);
/* The one of them that a page shows when it has room for one: the first GPU, or else the first; or NULL. */
ClgDevice *clg_selection_pick_device(const ClgSelection *selection);
gboolean clg_selection_is_machine(const ClgSelection *selection);
gboolean clg_selection_equal(const ClgSelection *a, const ClgSelection *b);
/* The row of `machine` that stands for what `earlier` did in an earlier probe, or else the nearest above. */
ClgSelection clg_selection_find_again(const ClgSelection *earlier, ClgMachine *machine);

/* The borrowed findings about the row; for a machine, all. */
GPtrArray *clg_selection_list_findings(const ClgSelection *selection);
/* The doctor's sentence about the row's device or machine, or NULL. */
const ClgVerdict *clg_selection_get_verdict(const ClgSelection *selection);
/* How the row is faring: quiet while that is not known yet. */
ClgTone clg_selection_get_tone(const ClgSelection *selection);
