#include "runs.h"

#include "model/file/file.h"

#include <glib/gstdio.h>

void set_text(char **field, const char *text)
{
    g_free(*field);
    *field = g_strdup(text);
}

ClgResult *result_of(const ClgRun *run, guint index)
{
    g_assert_cmpuint(index, <, run->results->len);
    return run->results->pdata[index];
}

void set_rounds(ClgResult *result, const double *seconds, guint count)
{
    g_array_set_size(result->rounds, 0);
    g_ptr_array_set_size(result->samples, 0);
    for (guint i = 0; i < count; i++)
        clg_result_add_round(result, &seconds[i], 1);
}

ClgRun *add_run(GPtrArray *runs, const char *device, const char *driver_version, double seconds)
{
    ClgRun *run = clg_test_run(device, driver_version, seconds);
    g_ptr_array_add(runs, run);
    return run;
}

void empty_store(void)
{
    g_autofree char *folder = clg_store_get_folder();
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);

    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_assert_no_errno(g_remove(path));
    }
    g_remove(folder);
}

void save_all(GPtrArray *runs)
{
    g_autoptr(GError) error = NULL;

    for (guint i = 0; i < runs->len; i++) {
        clg_store_save(runs->pdata[i], NULL, &error);
        g_assert_no_error(error);
    }
}

char *text_of_run(const ClgRun *run)
{
    g_autoptr(GBytes) bytes = clg_run_to_bytes(run);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

void assert_holds(const char *text, const char *part)
{
    if (!text || !strstr(text, part))
        g_error("\"%s\" is not in \"%s\"", part, text ? text : "(null)");
}
