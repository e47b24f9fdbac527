/* Splits an FFT into passes that fit the device. kernels/fft.cl explains the terms. */
#pragma once

#include "worker/bench/bench.h"

enum {
    CLG_FFT_MAX_PASSES = 6,
    CLG_FFT_MAX_QUEUES = 8
};

typedef struct {
    guint length_bits;
    guint lane_bits;
    guint tile_bits;
    guint radix_bits;
    guint passes;
    guint pass_bits[CLG_FFT_MAX_PASSES];
    gboolean whole; /* one work-group takes a transform through every pass */
    guint64 chunk;  /* transforms that go through every pass before the next ones start */
    guint queues;   /* that take chunks in turn */
} ClgFftPlan;

void clg_fft_plan(ClgFftPlan *plan, ClgBench *bench);
cl_program clg_fft_build(const ClgFftPlan *plan, ClgBench *bench, GError **error);
/* The twiddles that kernels/fft-cpu.cl describes; a token buffer for a plan that needs none. */
cl_mem clg_fft_upload_table(const ClgFftPlan *plan, ClgBench *bench, GError **error);

/* The kernels of a plan, and the work-groups that each needs for `transforms`. */
guint clg_fft_count_kernels(const ClgFftPlan *plan);
gsize clg_fft_count_groups(const ClgFftPlan *plan, guint64 transforms);
