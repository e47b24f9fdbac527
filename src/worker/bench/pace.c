#include "worker/bench/pace.h"

#include "worker/session.h"

enum {
    MULTIPLICATIONS = 1 << 14,
    TRIES = 3 /* an interrupt spoils one */
};

static double time_chain(void)
{
    double start = clg_now();
    register guint32 number = 3; /* kept out of memory in a build without optimization too */

    for (register int left = MULTIPLICATIONS; left > 0; left--) {
        number *= number;
        __asm__ volatile("" : "+r"(number));
    }
    return clg_now() - start;
}

double clg_pace_measure(void)
{
    double least = G_MAXDOUBLE;

    for (int i = 0; i < TRIES; i++) {
        double seconds = time_chain();
        least = MIN(least, seconds);
    }
    return least / MULTIPLICATIONS;
}
