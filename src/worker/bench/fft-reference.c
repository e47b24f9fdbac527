#include "worker/bench/fft-reference.h"

#include <math.h>

static ClgComplex *tabulate(guint count, double step)
{
    ClgComplex *table = g_new(ClgComplex, count);
    for (guint i = 0; i < count; i++)
        table[i] = (ClgComplex){cos(i * step), sin(i * step)};
    return table;
}

ClgRoots clg_roots_make(guint bits)
{
    guint fine_bits = bits / 2, coarse_bits = bits - fine_bits;
    return (ClgRoots){fine_bits, tabulate(1U << fine_bits, ldexp(-2 * G_PI, -(int)bits)),
                      tabulate(1U << coarse_bits, ldexp(-2 * G_PI, -(int)coarse_bits))};
}

void clg_roots_clear(ClgRoots *roots)
{
    g_free(roots->fine);
    g_free(roots->coarse);
}

static void transform(const ClgComplex *signal, guint stride, ClgComplex *spectrum, guint length,
                      const ClgRoots *roots)
{
    guint half = length / 2;

    if (length == 1) {
        *spectrum = *signal;
        return;
    }
    transform(signal, 2 * stride, spectrum, half, roots);
    transform(signal + stride, 2 * stride, spectrum + half, half, roots);
    for (guint k = 0; k < half; k++) {
        ClgComplex even = spectrum[k],
                   odd = clg_complex_times(spectrum[half + k], clg_roots_get(roots, k * stride));
        spectrum[k] = (ClgComplex){even.re + odd.re, even.im + odd.im};
        spectrum[half + k] = (ClgComplex){even.re - odd.re, even.im - odd.im};
    }
}

ClgComplex *clg_fft_reference(const ClgComplex *signal, guint bits)
{
    g_auto(ClgRoots) roots = clg_roots_make(bits);
    ClgComplex *spectrum = g_new(ClgComplex, 1U << bits);

    transform(signal, 1, spectrum, 1U << bits, &roots);
    return spectrum;
}
