/* A device to compare with: one in the tree, or that of a saved run. It does not change once built. */
#pragma once

#include "model/machine.h"

typedef struct {
    char *name;
    char *detail; /* its driver, and where it comes from */
    /* Either a machine and one of its devices, or a run, which may be a summary. */
    ClgMachine *machine;
    const ClgDevice *device;
    ClgRun *run;
} ClgCandidate;

ClgCandidate *clg_candidate_new_for_device(ClgMachine *machine, const ClgDevice *device);
ClgCandidate *clg_candidate_new_for_run(ClgRun *run);
ClgCandidate *clg_candidate_ref(ClgCandidate *candidate);
void clg_candidate_unref(ClgCandidate *candidate);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClgCandidate, clg_candidate_unref)
