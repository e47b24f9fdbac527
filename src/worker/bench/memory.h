/* What the global memory tests share. kernels/memory.cl has their kernels. */
#pragma once

#include "worker/bench/data.h"

typedef struct {
    cl_kernel writer;
    cl_mem source;
    guint64 words; /* in a buffer */
    guint block_words;
    gsize blocks;
    guint sweeps;
} ClgSweep;

/* Plans sweeps in which an item of the GPU shape takes `gpu_turns` vectors, and builds the kernel `name`. */
gboolean clg_sweep_prepare(ClgBench *bench, const char *name, guint gpu_turns, GError **error);
/* Makes the source, holding the words of the benchmark's seed. */
gboolean clg_sweep_make_source(ClgBench *bench, GError **error);
