#include "model/result.h"

#include <math.h>

/* Other work only slows a round, so the fastest one is the figure, once others lie this near it. */
static const double confirming_spread = 0.02;
static const double calm_lag = 0.1;
enum {
    CLOSING_ROUNDS = 8
};
/* A clock that boosts wanders by a step or two. */
static const double harmless_lag = 0.015;

const ClgName clg_statuses[CLG_N_STATUSES] = {
    [CLG_STATUS_OK] = {"ok", N_("ok")},
    [CLG_STATUS_WRONG] = {"wrong", N_("wrong")},
    [CLG_STATUS_FAILED] = {"failed", N_("failed")},
    [CLG_STATUS_CRASHED] = {"crashed", N_("crashed")},
    [CLG_STATUS_HUNG] = {"hung", N_("hung")},
    [CLG_STATUS_UNSUPPORTED] = {"unsupported", N_("unsupported")},
};

ClgResult *clg_result_new(const char *test)
{
    const ClgTest *known = clg_test_find(test);
    ClgResult *result = g_new0(ClgResult, 1);

    result->test = g_strdup(test);
    result->revision = known ? known->revision : 0;
    result->unit = g_strdup(known ? known->unit : "");
    result->rounds = g_array_new(FALSE, FALSE, sizeof(double));
    result->samples = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    return result;
}

static gpointer share_array(gconstpointer array, gpointer data)
{
    return g_array_ref((GArray *)array);
}

ClgResult *clg_result_copy(const ClgResult *result)
{
    ClgResult *copy = g_memdup2(result, sizeof *result);
    copy->test = g_strdup(result->test);
    copy->unit = g_strdup(result->unit);
    copy->plan = g_strdup(result->plan);
    copy->message = g_strdup(result->message);
    copy->wrong_cases = g_strdupv(result->wrong_cases);
    copy->rounds = g_array_copy(result->rounds);
    copy->samples = g_ptr_array_copy(result->samples, share_array, NULL);
    copy->log = g_strdup(result->log);
    copy->output = g_strdup(result->output);
    return copy;
}

void clg_result_free(ClgResult *result)
{
    g_free(result->test);
    g_free(result->unit);
    g_free(result->plan);
    g_free(result->message);
    g_strfreev(result->wrong_cases);
    g_array_unref(result->rounds);
    g_ptr_array_unref(result->samples);
    g_free(result->log);
    g_free(result->output);
    g_free(result);
}

static int compare_doubles(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

static double *sorted_copy(const double *numbers, gsize count)
{
    double *sorted = g_memdup2(numbers, count * sizeof *numbers);
    qsort(sorted, count, sizeof *sorted, compare_doubles);
    return sorted;
}

double clg_ranked(const double *numbers, gsize count, gsize rank)
{
    g_autofree double *sorted = sorted_copy(numbers, count);
    return sorted[MIN(rank, count - 1)];
}

double clg_median(const double *numbers, gsize count)
{
    g_autofree double *sorted = sorted_copy(numbers, count);
    return (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
}

void clg_result_add_round(ClgResult *result, const double *samples, gsize count)
{
    double median = clg_median(samples, count);
    g_array_append_val(result->rounds, median);
    g_ptr_array_add(result->samples,
                    g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)), samples, count));
}

void clg_result_remove_round(ClgResult *result, guint index)
{
    g_array_remove_index(result->rounds, index);
    g_ptr_array_remove_index(result->samples, index);
}

gboolean clg_result_has_score(const ClgResult *result)
{
    return result->status == CLG_STATUS_OK && result->rounds->len > 0;
}

gboolean clg_result_is_problem(const ClgResult *result)
{
    return result->status != CLG_STATUS_OK && result->status != CLG_STATUS_UNSUPPORTED;
}

double clg_result_ranked_round(const ClgResult *result, guint rank)
{
    if (!clg_result_has_score(result))
        return 0;
    return clg_ranked(&g_array_index(result->rounds, double, 0), result->rounds->len, rank);
}

double clg_result_seconds(const ClgResult *result)
{
    return clg_result_ranked_round(result, 0);
}

double clg_result_unrest(const ClgResult *result)
{
    guint count = MIN(result->rounds->len, CLOSING_ROUNDS);

    if (!clg_result_has_score(result))
        return 0;
    double usual = clg_median(&g_array_index(result->rounds, double, 0), result->rounds->len);
    double closing = clg_median(&g_array_index(result->rounds, double, result->rounds->len - count), count);
    double lag = fmin(usual, closing) / clg_result_seconds(result) - 1;
    return lag > calm_lag ? lag : 0;
}

double clg_result_value_of(const ClgResult *result, double seconds)
{
    if (seconds <= 0)
        return 0;
    if (result->work > 0)
        return result->work / seconds;
    return seconds * (g_str_equal(result->unit, "ms") ? 1e3 : 1e6);
}

double clg_result_value(const ClgResult *result)
{
    return clg_result_value_of(result, clg_result_seconds(result));
}

double clg_result_spread(const ClgResult *result)
{
    double fastest = clg_result_seconds(result);
    return fastest > 0 ? clg_result_ranked_round(result, CLG_AGREEING_ROUNDS - 1) / fastest - 1 : 0;
}

gboolean clg_result_is_confirmed(const ClgResult *result)
{
    return clg_result_has_score(result) && result->rounds->len >= CLG_MIN_ROUNDS &&
           clg_result_spread(result) <= confirming_spread;
}

double clg_pace_ratio(double pace, double reference)
{
    return clg_is_measurable(pace) && clg_is_measurable(reference) ? pace / reference : 1;
}

double clg_pace_lag(double pace, double reference)
{
    double lag = clg_pace_ratio(pace, reference) - 1;
    return lag > harmless_lag ? lag : 0;
}

const char *clg_result_get_title(const ClgResult *result)
{
    const ClgTest *test = clg_test_find(result->test);
    return test ? _(test->title) : result->test;
}

char *clg_result_format_size(const ClgResult *result)
{
    const ClgTest *test = clg_test_find(result->test);
    unsigned long long size = result->size, batch = result->batch;

    switch (test && size ? test->size_kind : CLG_SIZE_HIDDEN) {
    case CLG_SIZE_KEYS:
        return g_strdup_printf(ngettext("%'llu key", "%'llu keys", size), size);
    case CLG_SIZE_LENGTH:
        if (batch == 0)
            return g_strdup_printf(ngettext("%'llu point", "%'llu points", size), size);
        /* Translators: the length of one transform, and the number of transforms */
        return g_strdup_printf(ngettext("%'llu point × %'llu", "%'llu points × %'llu", size), size, batch);
    case CLG_SIZE_BYTES:
        return g_format_size_full(size, G_FORMAT_SIZE_IEC_UNITS);
    default:
        return g_strdup("");
    }
}

char *clg_result_format_name(const ClgResult *result)
{
    g_autofree char *size = clg_result_format_size(result);
    return g_strconcat(clg_result_get_title(result), *size ? ", " : "", size, NULL);
}

char *clg_format_number(double number)
{
    double magnitude = fabs(number);
    int decimals = magnitude > 0 ? 2 - (int)floor(log10(magnitude)) : 0;
    return g_strdup_printf("%'.*f", CLAMP(decimals, 0, 9), number);
}

char *clg_format_seconds(double seconds)
{
    double scale = seconds < 1e-3 ? 1e6 : seconds < 1 ? 1e3 : 1;
    g_autofree char *number = clg_format_number(seconds * scale);
    return g_strconcat(number, seconds < 1e-3 ? " µs" : seconds < 1 ? " ms" : " s", NULL);
}

char *clg_result_format_value(const ClgResult *result)
{
    if (!clg_result_has_score(result))
        return g_strdup(_(clg_statuses[result->status].label));
    g_autofree char *number = clg_format_number(clg_result_value(result));
    return g_strconcat(number, " ", result->unit, NULL);
}

char *clg_result_format_spread(const ClgResult *result)
{
    guint rounds = result->rounds->len;

    if (!clg_result_has_score(result))
        return g_strdup("");
    if (rounds == 1)
        return g_strdup(_("1 round"));
    return g_strdup_printf(ngettext("%.1f%% in %u round", "%.1f%% in %u rounds", rounds),
                           100 * clg_result_spread(result), rounds);
}
