/* Run and snapshot files. */
#include "fuzz.h"
#include "model/file/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(ClgMachine) machine = clg_file_parse(bytes, "input", NULL);

    if (!machine)
        return 0;
    fuzz_use(machine->inventory);
    for (guint i = 0; i < machine->runs->len; i++) {
        g_free(clg_run_describe_doubt(machine->runs->pdata[i]));
        g_free(clg_run_format_date(machine->runs->pdata[i]));
    }
    g_bytes_unref(clg_snapshot_to_bytes(machine));
    return 0;
}
