/* Writes the first inputs of the fuzzers for runs and records into ./runs and ./records. */
#include "import/open.h"
#include "model/file/file.h"
#include "tests/support/support.h"

static void write_seed(const char *path, GBytes *owned)
{
    g_autoptr(GBytes) bytes = owned;
    g_assert_true(
        g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), NULL));
}

static void write_record(gpointer name, gpointer value, gpointer unused)
{
    g_autofree char *path = g_build_filename("records", name, NULL);
    write_seed(path, clg_record_encode(
                         clg_record_new("property", "name", clg_record_text(name), "value", value, NULL)));
}

int main(int argc, char **argv)
{
    g_autoptr(ClgMachine) dump = clg_open_path(argv[1], NULL);
    g_autoptr(ClgRun) run = clg_test_run("Example GPU", "1.0", 0.01);
    const ClgDevice *device = dump->inventory->devices->pdata[0];

    write_seed("runs/run", clg_run_to_bytes(run));
    write_seed("runs/snapshot", clg_snapshot_to_bytes(dump));
    g_hash_table_foreach(device->properties->values, write_record, NULL);
    return 0;
}
