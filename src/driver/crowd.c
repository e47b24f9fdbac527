#include "driver/crowd.h"

#include <sched.h>

/* The columns of a processor's line in /proc/stat. */
enum {
    NAME,
    USER,
    NICE,
    SYSTEM,
    IDLE,
    IOWAIT,
    IRQ,
    SOFTIRQ,
    STEAL,
    N_COLUMNS
};

/* A desktop at rest stays below both: a share of one processor, and of them all. */
static const double harmless_of_one = 0.35, harmless_of_all = 0.04;

ClgCrowdMark clg_crowd_mark(void)
{
    static const int working[] = {USER, SYSTEM, IRQ, SOFTIRQ, STEAL};
    ClgCrowdMark mark = {g_get_monotonic_time()};
    g_autofree char *text = NULL;
    cpu_set_t allowed;

    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0 ||
        !g_file_get_contents("/proc/stat", &text, NULL, NULL))
        return mark;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line && g_str_has_prefix(*line, "cpu"); line++) {
        g_auto(GStrv) columns = g_strsplit(*line, " ", -1);
        guint64 processor;

        if (g_strv_length(columns) < N_COLUMNS ||
            !g_ascii_string_to_unsigned(columns[NAME] + strlen("cpu"), 10, 0, CPU_SETSIZE - 1, &processor,
                                        NULL) ||
            !CPU_ISSET(processor, &allowed))
            continue;
        mark.processors++;
        for (gsize i = 0; i < G_N_ELEMENTS(working); i++)
            mark.busy += g_ascii_strtod(columns[working[i]], NULL) / (double)sysconf(_SC_CLK_TCK);
    }
    return mark;
}

gboolean clg_crowd_was_there(const ClgCrowdMark *from, const ClgCrowdMark *to, double own)
{
    double seconds = (double)(to->time - from->time) / G_USEC_PER_SEC;
    return to->busy - from->busy - own > seconds * MAX(harmless_of_one, harmless_of_all * to->processors);
}
