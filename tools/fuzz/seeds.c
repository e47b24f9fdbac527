/* Writes the first inputs of the fuzzers for runs and records into ./runs and ./records, and the kernel that
 * the latter runs. */
#include "import/open.h"
#include "model/file/file.h"
#include "tests/support/support.h"

static void write_seed(const char *path, GBytes *owned)
{
    g_autoptr(GBytes) bytes = owned;
    g_assert_true(
        g_file_set_contents(path, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes), NULL));
}

/* Takes `last`, and writes it after the records of `before`, which is GVariant text. */
static void write_records(const char *name, const char *before, GVariant *last)
{
    g_autofree char *path = g_build_filename("records", name, NULL);
    g_autoptr(GVariant) records = g_variant_parse(G_VARIANT_TYPE("aa{sv}"), before, NULL, NULL, NULL);
    GString *stream = g_string_new(NULL);

    for (gsize i = 0, count = g_variant_n_children(records); i <= count; i++) {
        g_autoptr(GVariant) record =
            i < count ? g_variant_get_child_value(records, i) : g_variant_ref_sink(last);
        g_autoptr(GBytes) bytes = clg_record_encode(record);
        g_string_append_len(stream, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    }
    write_seed(path, g_string_free_to_bytes(stream));
}

static void write_property(gpointer name, gpointer value, gpointer unused)
{
    write_records(name,
                  "[{'kind': <'platform'>}, {'kind': <'device'>}, {'kind': <'select'>, 'device': <@t 0>}]",
                  clg_record_new("property", "name", clg_record_text(name), "value", value, NULL));
}

static void write_answers(void)
{
    write_records(
        "bench", "[{'kind': <'begin'>}]",
        g_variant_new_parsed("{'kind': <'result'>, 'status': <@t 0>, 'size': <@t 4096>, 'batch': <@t 2>,"
                             " 'rung': <@t 1>, 'work': <0.5>, 'plan': <'tile=8'>, 'message': <'why'>,"
                             " 'log': <'log'>, 'wrong-cases': <['%d']>, 'samples': <[0.1, 0.2]>}"));
    write_records("kernel",
                  "[{'kind': <'build-log'>, 'text': <'kernel.cl:1:3: warning'>},"
                  " {'kind': <'kernel'>, 'name': <'k'>, 'local': <(@t 2, @t 1, @t 1)>,"
                  "  'parameters': <[('global', 'float*', 'out'), ('', 'uint', 'n')]>},"
                  " {'kind': <'dump'>, 'data': <b'0123456789abcde'>}]",
                  g_variant_new_parsed("{'kind': <'time'>, 'seconds': <0.5>}"));
}

int main(int argc, char **argv)
{
    g_autoptr(ClgMachine) dump = clg_open_path(argv[1], NULL);
    g_autoptr(ClgRun) run = clg_test_run("Example GPU", "1.0", 0.01);
    const ClgDevice *device = dump->inventory->devices->pdata[0];

    write_seed("runs/run", clg_run_to_bytes(run));
    write_seed("runs/snapshot", clg_snapshot_to_bytes(dump));
    g_hash_table_foreach(device->properties->values, write_property, NULL);
    write_answers();
    write_seed("kernel.cl", g_bytes_new_static("kernel void k();", strlen("kernel void k();")));
    return 0;
}
