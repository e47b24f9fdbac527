/* Splits an FFT into passes that fit the device. kernels/fft.cl explains the terms. */
#pragma once

#include "worker/bench/bench.h"

enum {
    CLG_FFT_MAX_PASSES = 6,
    CLG_FFT_MAX_QUEUES = 2
};

typedef struct {
    guint length_bits;
    guint lane_bits;
    guint tile_bits;
    guint radix_bits;
    guint passes;
    guint pass_bits[CLG_FFT_MAX_PASSES];
    gboolean halved; /* a tile is twice what local memory holds */
    gboolean whole;  /* one work-group takes a transform through every pass */
    guint64 chunk;   /* transforms that one launch takes through a pass */
    guint queues;    /* that share the batch */
} ClgFftPlan;

void clg_fft_plan(ClgFftPlan *plan, ClgBench *bench);
cl_program clg_fft_build(const ClgFftPlan *plan, ClgBench *bench, GError **error);
/* The twiddles that kernels/fft-cpu.cl describes; a token buffer for a plan that needs none. */
cl_mem clg_fft_upload_table(const ClgFftPlan *plan, ClgBench *bench, GError **error);

/* The work-groups that take `transforms` through one pass, or through all if the plan is whole. */
gsize clg_fft_count_groups(const ClgFftPlan *plan, guint64 transforms);
