/* make-history RUN COUNT: fills the store with COUNT runs like RUN, an hour apart, 25 to a driver version. */
#include "history/store.h"
#include "model/file/file.h"

enum {
    RUNS_PER_VERSION = 25
};

static void scale_times(GArray *seconds, double factor)
{
    for (guint i = 0; i < seconds->len; i++)
        g_array_index(seconds, double, i) *= factor;
}

static ClgRun *make_earlier_run(const ClgRun *pattern, guint number, guint count, GRand *random)
{
    ClgRun *run = clg_run_copy(pattern);
    guint version = number / RUNS_PER_VERSION + (number > 0);

    g_free(run->id);
    run->id = g_compute_checksum_for_data(G_CHECKSUM_MD5, (const guchar *)&number, sizeof number);
    run->created -= (count - number) * G_TIME_SPAN_HOUR;
    g_free(run->identity.driver_version);
    run->identity.driver_version = g_strdup_printf("%u.%u", version / 10, version % 10);

    for (guint i = 0; i < run->results->len; i++) {
        ClgResult *result = run->results->pdata[i];
        double factor = g_rand_double_range(random, 0.98, 1.02);

        scale_times(result->rounds, factor);
        for (guint round = 0; round < result->samples->len; round++)
            scale_times(result->samples->pdata[round], factor);
    }
    return run;
}

static gboolean make_history(const char *path, const char *count_text, GError **error)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(ClgMachine) machine = clg_file_load(path, error);
    guint64 count;

    if (!machine || !g_ascii_string_to_unsigned(count_text, 10, 1, G_MAXINT, &count, error))
        return FALSE;
    if (machine->origin != CLG_ORIGIN_RUN) {
        g_set_error(error, CLG_ERROR, CLG_ERROR_USAGE, "%s is not a run.", path);
        return FALSE;
    }
    for (guint number = 0; number < count; number++) {
        g_autoptr(ClgRun) run = make_earlier_run(machine->runs->pdata[0], number, count, random);
        if (!clg_store_save(run, NULL, error))
            return FALSE;
    }
    return TRUE;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;

    if (argc != 3) {
        g_printerr("Usage: make-history RUN COUNT\n");
        return 2;
    }
    if (!make_history(argv[1], argv[2], &error)) {
        g_printerr("%s\n", error->message);
        return 1;
    }
    return 0;
}
