#include "driver/yardstick.h"

#include <sched.h>
#include <semaphore.h>

enum {
    HANDOVERS = 500,
    SAMPLES = 9,
    PATIENCE = G_USEC_PER_SEC / 4,
    /* Microseconds. Longer than a host polls a halted processor, so that each waking is a real one. */
    STINT = 400
};

typedef struct Rally Rally;
struct Rally {
    _Alignas(128) gint turn;
    _Alignas(128) gint64 deadline;
    gboolean (*play)(Rally *rally, int side);
    double samples[SAMPLES];
    sem_t wakings[2];
};

typedef struct {
    Rally *rally;
    int side;
    int processor;
} Player;

static gpointer play_on_processor(gpointer data)
{
    const Player *player = data;
    cpu_set_t one;

    CPU_ZERO(&one);
    CPU_SET(player->processor, &one);
    sched_setaffinity(0, sizeof one, &one);
    return GINT_TO_POINTER(player->rally->play(player->rally, player->side));
}

/* Between the first processor and the last; FALSE if there is only one, or side 0 gave up. */
static gboolean play_rally(Rally *rally)
{
    Player players[] = {{rally, 0, -1}, {rally, 1, -1}};
    cpu_set_t allowed;

    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 || CPU_COUNT(&allowed) < 2)
        return FALSE;
    for (int i = 0; i < CPU_SETSIZE; i++)
        if (CPU_ISSET(i, &allowed))
            players[players[0].processor >= 0].processor = i;

    GThread *first = g_thread_new("yardstick", play_on_processor, &players[0]),
            *last = g_thread_new("yardstick", play_on_processor, &players[1]);
    gboolean finished = g_thread_join(first) != NULL;
    g_thread_join(last);
    return finished;
}

/* FALSE once the other thread has been kept off its processor for too long. */
static gboolean hand_over(Rally *rally, gint turn)
{
    for (guint spins = 1; g_atomic_int_get(&rally->turn) != turn; spins++)
        if (spins % 65536 == 0 && g_get_monotonic_time() > rally->deadline)
            return FALSE;
    g_atomic_int_set(&rally->turn, turn + 1);
    return TRUE;
}

static gboolean time_handovers(Rally *rally, int side)
{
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

double clg_yardstick_measure(void)
{
    Rally rally = {.deadline = g_get_monotonic_time() + PATIENCE, .play = time_handovers};
    return play_rally(&rally) ? clg_median(rally.samples, SAMPLES) : 0;
}

/* A side's last act is to wake the other, so neither is left asleep. */
static gboolean wake_in_turns(Rally *rally, int side)
{
    while (g_get_monotonic_time() < rally->deadline) {
        sem_wait(&rally->wakings[side]);
        for (gint64 until = g_get_monotonic_time() + STINT; g_get_monotonic_time() < until;)
            continue;
        sem_post(&rally->wakings[1 - side]);
    }
    return sem_post(&rally->wakings[1 - side]) == 0;
}

void clg_yardstick_draw_together(double seconds)
{
    Rally rally = {.deadline = g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC),
                   .play = wake_in_turns};

    sem_init(&rally.wakings[0], 0, 1);
    sem_init(&rally.wakings[1], 0, 0);
    play_rally(&rally);
    sem_destroy(&rally.wakings[0]);
    sem_destroy(&rally.wakings[1]);
}
