/* clinfo's formats. Whatever opens must also survive being saved and read again. */
#include "fuzz.h"
#include "import/open.h"
#include "model/file/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(data, size);
    g_autoptr(ClgMachine) machine = clg_open_bytes(bytes, "input", NULL);

    if (!machine)
        return 0;
    fuzz_use(machine->inventory);
    g_autoptr(GBytes) saved = clg_snapshot_to_bytes(machine);
    g_autoptr(GError) error = NULL;
    g_autoptr(ClgMachine) again = clg_file_parse(saved, "saved", &error);
    g_assert_no_error(error);
    g_assert_cmpuint(again->inventory->devices->len, ==, machine->inventory->devices->len);
    return 0;
}
