/* An FFT's input and its check. Each transform is one random signal times a random factor of its own, so one
 * reference transform serves to check every point of the batch. */
#pragma once

#include "worker/bench/fft-reference.h"

typedef struct {
    guint bits;
    guint32 seed;
    ClgComplex *signal;
    ClgComplex *spectrum;
    double typical; /* the spectrum's root mean square */
} ClgFftData;

void clg_fft_data_init(ClgFftData *data, guint bits, guint32 seed);
void clg_fft_data_clear(ClgFftData *data);

/* `first` and `count` are in points, counted across the batch. */
void clg_fft_data_fill(const ClgFftData *data, float *points, guint64 first, gsize count);
gboolean clg_fft_data_check(const ClgFftData *data, const float *points, guint64 first, gsize count,
                            GError **error);
