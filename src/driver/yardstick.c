#include "driver/yardstick.h"

#include <sched.h>

enum {
    HANDOVERS = 500,
    SAMPLES = 9,
    REMEMBERED_RUNS = 8,
    PATIENCE = G_USEC_PER_SEC / 4
};

typedef struct {
    _Alignas(128) gint turn;
    _Alignas(128) gint64 deadline;
    int processors[2];
    double samples[SAMPLES];
} Rally;

/* FALSE once the other thread has been kept off its processor for too long. */
static gboolean hand_over(Rally *rally, gint turn)
{
    for (guint spins = 1; g_atomic_int_get(&rally->turn) != turn; spins++)
        if (spins % 65536 == 0 && g_get_monotonic_time() > rally->deadline)
            return FALSE;
    g_atomic_int_set(&rally->turn, turn + 1);
    return TRUE;
}

static gboolean play(Rally *rally, int side)
{
    cpu_set_t one;

    CPU_ZERO(&one);
    CPU_SET(rally->processors[side], &one);
    sched_setaffinity(0, sizeof one, &one);
    for (int sample = 0, turn = side; sample < SAMPLES; sample++) {
        gint64 start = g_get_monotonic_time();
        for (int i = 0; i < HANDOVERS; i++, turn += 2)
            if (!hand_over(rally, turn))
                return FALSE;
        if (side == 0)
            rally->samples[sample] =
                (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC / (2 * HANDOVERS);
    }
    return TRUE;
}

static gpointer serve(gpointer rally)
{
    return GINT_TO_POINTER(play(rally, 0));
}

static gpointer answer(gpointer rally)
{
    return GINT_TO_POINTER(play(rally, 1));
}

double clg_yardstick_measure(void)
{
    Rally rally = {.deadline = g_get_monotonic_time() + PATIENCE, .processors = {-1}};
    cpu_set_t allowed;

    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) < 2)
        return 0;
    for (int i = 0; i < CPU_SETSIZE; i++)
        if (CPU_ISSET(i, &allowed))
            rally.processors[rally.processors[0] >= 0] = i;

    GThread *first = g_thread_new("yardstick", serve, &rally),
            *last = g_thread_new("yardstick", answer, &rally);
    gboolean finished = g_thread_join(first) != NULL;
    g_thread_join(last);
    return finished ? clg_median(rally.samples, SAMPLES) : 0;
}

double clg_yardstick_expect(const GPtrArray *earlier)
{
    guint count = earlier ? earlier->len : 0;
    double best = 0;

    for (guint i = count - MIN(count, REMEMBERED_RUNS); i < count; i++)
        best = clg_yardstick_best(best, ((const ClgRun *)earlier->pdata[i])->yardstick);
    return best;
}
