#include "worker/bench/fft-data.h"

#include "worker/bench/data.h"

#include <math.h>

/* For each point, as a share of its spectrum's root mean square. Sound single precision stays under a tenth
 * of it. */
static const double tolerance = 5e-5;

static double random_real(guint32 seed, guint32 index)
{
    return (gint32)clg_random_word(seed, index) * 0x1p-31;
}

/* Never near zero, where it would hide errors. */
static ClgComplex factor_of(const ClgFftData *data, guint64 transform)
{
    double re = random_real(~data->seed, 2 * transform), im = random_real(~data->seed, 2 * transform + 1);
    return (ClgComplex){re + copysign(0.5, re), im};
}

void clg_fft_data_init(ClgFftData *data, guint bits, guint32 seed)
{
    double energy = 0;

    *data = (ClgFftData){bits, seed, g_new(ClgComplex, 1U << bits)};
    for (guint i = 0; i < 1U << bits; i++) {
        ClgComplex point = data->signal[i] =
            (ClgComplex){random_real(seed, 2 * i), random_real(seed, 2 * i + 1)};
        energy += point.re * point.re + point.im * point.im;
    }
    data->spectrum = clg_fft_reference(data->signal, bits);
    data->typical = sqrt(energy);
}

void clg_fft_data_clear(ClgFftData *data)
{
    g_free(data->signal);
    g_free(data->spectrum);
}

CLG_WIDE_LOOP void clg_fft_data_fill(const ClgFftData *data, float *points, guint64 first, gsize count)
{
    gsize length = 1U << data->bits, piece = MIN(length, count);

    for (gsize done = 0; done < count; done += piece, points += 2 * piece) {
        ClgComplex factor = factor_of(data, (first + done) >> data->bits);
        const ClgComplex *signal = data->signal + ((first + done) & (length - 1));
        for (gsize i = 0; i < piece; i++) {
            ClgComplex point = clg_complex_times(signal[i], factor);
            points[2 * i] = (float)point.re;
            points[2 * i + 1] = (float)point.im;
        }
    }
}

gboolean clg_fft_data_check(const ClgFftData *data, const float *points, guint64 first, gsize count,
                            GError **error)
{
    gsize length = 1U << data->bits, piece = MIN(length, count);

    for (gsize done = 0; done < count; done += piece, points += 2 * piece) {
        unsigned long long transform = (first + done) >> data->bits, start = (first + done) & (length - 1);
        ClgComplex factor = factor_of(data, transform);
        double limit = pow(tolerance * data->typical, 2) * (factor.re * factor.re + factor.im * factor.im);

        for (gsize i = 0; i < piece; i++) {
            ClgComplex expected = clg_complex_times(data->spectrum[start + i], factor);
            double re = points[2 * i] - expected.re, im = points[2 * i + 1] - expected.im;
            /* Written so that NaN fails. */
            if (!(re * re + im * im <= limit)) {
                g_set_error(error, CLG_STATUS_ERROR, CLG_STATUS_WRONG,
                            _("Point %llu of transform %llu is %.7g%+.7gi; it should be %.7g%+.7gi."),
                            start + i, transform, points[2 * i], points[2 * i + 1], expected.re, expected.im);
                return FALSE;
            }
        }
    }
    return TRUE;
}
