#include "driver/calm.h"

#include "driver/yardstick.h"

enum {
    REMEMBERED_RUNS = 8
};

/* In seconds. A first run hopes for one shared cache, but only briefly, since many machines have none. */
static const double within_one_cache = 45e-9, hopeful_patience = 3.5, patience = 12, moment = 0.1;

ClgCalm clg_calm_expect(const GPtrArray *earlier, gboolean hopeful)
{
    guint count = earlier ? earlier->len : 0;
    double best = 0;

    for (guint i = count - MIN(count, REMEMBERED_RUNS); i < count; i++)
        best = clg_yardstick_best(best, ((const ClgRun *)earlier->pdata[i])->yardstick);
    return best > 0 ? (ClgCalm){best, patience} : (ClgCalm){within_one_cache, hopeful ? hopeful_patience : 0};
}

gboolean clg_calm_wait(ClgCalm *calm, double *yardstick)
{
    *yardstick = clg_yardstick_measure();
    if (!clg_yardstick_is_worse(*yardstick, calm->expected) || calm->waited >= calm->patience)
        return FALSE;
    clg_yardstick_draw_together(moment);
    calm->waited += moment;
    return TRUE;
}

double clg_calm_sift_rounds(ClgResult *result, GArray *yardsticks, double yardstick)
{
    double best = 0;

    if (yardsticks->len < result->rounds->len)
        g_array_append_val(yardsticks, yardstick);
    for (guint i = 0; i < yardsticks->len; i++)
        best = clg_yardstick_best(best, g_array_index(yardsticks, double, i));
    for (guint i = yardsticks->len; i-- > 0;) {
        if (!clg_yardstick_is_worse(g_array_index(yardsticks, double, i), best))
            continue;
        g_array_remove_index(yardsticks, i);
        clg_result_remove_round(result, i);
    }
    return best;
}
