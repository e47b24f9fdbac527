#include "worker/bench/sampling.h"

enum {
    MIN_SAMPLES = 3,
    /* A cache that other cores share takes about this many sweeps to give the data room. */
    SETTLING_EXECUTIONS = 40
};

/* In seconds of executions. Other work comes and goes within milliseconds, so a short stretch can miss it. */
static const double plain = 0.04, stretch = 0.0015, least_search = 0.05, longest_search = 0.16;

/* Adds their time to `spent`. */
static gboolean take_stretch(const ClgSampler *sampler, double length, GArray *samples, double *spent,
                             GError **error)
{
    double until = *spent + length;

    g_array_set_size(samples, 0);
    while (samples->len < MIN_SAMPLES || *spent < until) {
        double seconds;
        if (!sampler->execute(sampler->data, &seconds, error))
            return FALSE;
        g_array_append_val(samples, seconds);
        *spent += seconds;
    }
    return TRUE;
}

static void announce(const ClgSampler *sampler)
{
    if (sampler->on_kept)
        sampler->on_kept(sampler->data);
}

gboolean clg_sample_plainly(const ClgSampler *sampler, GArray *samples, GError **error)
{
    if (!take_stretch(sampler, plain, samples, &(double){0}, error))
        return FALSE;
    announce(sampler);
    return TRUE;
}

gboolean clg_sample_fastest_stretch(const ClgSampler *sampler, GArray *samples, GError **error)
{
    g_autoptr(GArray) latest = g_array_new(FALSE, FALSE, sizeof(double));
    double spent = 0, fastest = G_MAXDOUBLE;

    for (guint count = 0; spent < (count < SETTLING_EXECUTIONS ? longest_search : least_search);
         count += latest->len) {
        if (!take_stretch(sampler, stretch, latest, &spent, error))
            return FALSE;
        double median = clg_median(&g_array_index(latest, double, 0), latest->len);
        if (median >= fastest)
            continue;
        announce(sampler);
        fastest = median;
        g_array_append_vals(g_array_set_size(samples, 0), latest->data, latest->len);
    }
    return TRUE;
}
