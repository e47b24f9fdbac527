/* Starts a worker process with its request, its pipes and an environment that isolates one driver. */
#pragma once

#include "driver/worker.h"

typedef struct {
    int records;
    int output;
    int chatter;
} ClgPipes;

/* On success the caller owns the three non-blocking descriptors in `pipes`. */
GSubprocess *clg_spawn_worker(GVariant *request, const ClgWorkerOptions *options, ClgPipes *pipes,
                              GError **error);

/* The library that `options` isolate, or NULL. */
const char *clg_worker_library(const ClgWorkerOptions *options);
