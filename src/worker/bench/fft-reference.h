/* A plain double-precision FFT on the host, against which the device's is checked. */
#pragma once

#include <glib.h>

typedef struct {
    double re;
    double im;
} ClgComplex;

static inline ClgComplex clg_complex_times(ClgComplex a, ClgComplex b)
{
    return (ClgComplex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* The 2^bits roots of unity, as products from two short tables. */
typedef struct {
    guint fine_bits;
    ClgComplex *fine;
    ClgComplex *coarse;
} ClgRoots;

ClgRoots clg_roots_make(guint bits);
void clg_roots_clear(ClgRoots *roots);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClgRoots, clg_roots_clear)

/* exp(-2 pi i turn / 2^bits) */
static inline ClgComplex clg_roots_get(const ClgRoots *roots, guint turn)
{
    return clg_complex_times(roots->coarse[turn >> roots->fine_bits],
                             roots->fine[turn & ((1U << roots->fine_bits) - 1)]);
}

/* The forward transform of 2^bits points, newly allocated. */
ClgComplex *clg_fft_reference(const ClgComplex *signal, guint bits);
