#include "driver/calm.h"

#include "driver/yardstick.h"

enum {
    REMEMBERED_RUNS = 8
};

/* In seconds. A first run hopes for one shared cache, but only briefly, since many machines have none. */
static const double within_one_cache = 45e-9, hopeful_patience = 3.5, patience = 12, moment = 0.1;
/* A round that is sure to be dropped is worth less than any wait. */
static const double utmost_patience = 30;

static guint first_remembered(const GPtrArray *earlier)
{
    return earlier ? earlier->len - MIN(earlier->len, REMEMBERED_RUNS) : 0;
}

ClgCalm clg_calm_expect(const GPtrArray *earlier, gboolean hopeful)
{
    double best = 0;

    for (guint i = first_remembered(earlier); earlier && i < earlier->len; i++)
        best = clg_yardstick_best(best, ((const ClgRun *)earlier->pdata[i])->yardstick);
    return best > 0 ? (ClgCalm){best, patience} : (ClgCalm){within_one_cache, hopeful ? hopeful_patience : 0};
}

gboolean clg_calm_is_worth_a_wait(const ClgCalm *calm, double yardstick)
{
    return (clg_yardstick_is_worse(yardstick, calm->expected) && calm->waited < calm->patience) ||
           (clg_yardstick_is_worse(yardstick, calm->needed) && calm->waited < utmost_patience);
}

gboolean clg_calm_wait(ClgCalm *calm, double *yardstick)
{
    *yardstick = clg_yardstick_measure();
    if (!clg_calm_is_worth_a_wait(calm, *yardstick))
        return FALSE;
    clg_yardstick_draw_together(moment);
    calm->waited += moment;
    return TRUE;
}

void clg_calm_note_round(const ClgResult *result, GArray *climates, ClgClimate climate)
{
    if (climates->len < result->rounds->len)
        g_array_append_val(climates, climate);
}

double clg_calm_sift_rounds(ClgResult *result, GArray *climates)
{
    double best = 0;

    for (guint i = 0; i < climates->len; i++)
        best = clg_yardstick_best(best, g_array_index(climates, ClgClimate, i).yardstick);
    for (guint i = climates->len; i-- > 0;) {
        if (!clg_yardstick_is_worse(g_array_index(climates, ClgClimate, i).yardstick, best))
            continue;
        g_array_remove_index(climates, i);
        clg_result_remove_round(result, i);
    }
    return best;
}

double clg_calm_pace_reached(const GArray *climates, guint rounds)
{
    g_autofree double *paces = g_new(double, climates->len);
    guint count = 0;

    for (guint i = 0; i < climates->len; i++)
        if (clg_is_measurable(g_array_index(climates, ClgClimate, i).pace))
            paces[count++] = g_array_index(climates, ClgClimate, i).pace;
    return count ? clg_ranked(paces, count, rounds - 1) : 0;
}

static GPtrArray *recall_results(const GPtrArray *earlier, const char *test)
{
    GPtrArray *results = g_ptr_array_new();

    for (guint i = first_remembered(earlier); earlier && i < earlier->len; i++)
        CLG_EACH (ClgResult, result, ((const ClgRun *)earlier->pdata[i])->results)
            if (clg_result_has_score(result) && g_str_equal(result->test, test))
                g_ptr_array_add(results, result);
    return results;
}

double clg_calm_usual_pace(const GPtrArray *earlier, const char *test)
{
    g_autoptr(GPtrArray) results = recall_results(earlier, test);
    g_autofree double *paces = g_new(double, results->len);
    guint count = 0;

    CLG_EACH (const ClgResult, result, results)
        if (clg_is_measurable(result->pace))
            paces[count++] = result->pace;
    return count ? clg_ranked(paces, count, (count - 1) / 2) : 0;
}

gboolean clg_calm_is_usual(const GPtrArray *earlier, const char *test)
{
    g_autoptr(GPtrArray) results = recall_results(earlier, test);
    guint calm = 0;

    CLG_EACH (const ClgResult, result, results)
        calm += result->rounds->len >= CLG_MIN_ROUNDS && clg_result_unrest(result) == 0;
    return 2 * calm > results->len;
}
