/* A worker's records, which a driver in the same process can corrupt, through each of their readers. */
#include "driver/probe.h"
#include "driver/suite.h"
#include "driver/user-kernel/user-kernel.h"
#include "driver/worker.h"
#include "fuzz.h"
#include "model/file/file.h"

static const uint8_t *input;
static size_t input_size;

/* Stands in for the supervisor, so that every worker answers with the input. */
void clg_worker_run(GVariant *request, const ClgWorkerOptions *options, GCancellable *cancellable,
                    ClgOutcome *outcome)
{
    g_autoptr(GByteArray) buffer = g_byte_array_append(g_byte_array_new(), input, input_size);

    g_variant_unref(g_variant_ref_sink(request));
    for (GVariant *record; (record = clg_record_take(buffer, NULL)); g_variant_unref(record))
        options->on_record(record, options->data);
    *outcome = (ClgOutcome){CLG_END_DONE, .output = g_strdup(""), .chatter = g_strdup("")};
}

/* Whatever was measured must be saved in a form that opens again. */
static void measure(ClgDevice *device)
{
    g_autoptr(GPtrArray) devices = g_ptr_array_new();
    g_autoptr(GError) error = NULL;

    g_ptr_array_add(devices, device);
    g_autoptr(GPtrArray) runs = clg_suite_run(devices, &(ClgSuiteOptions){.rounds = 1}, NULL, NULL);
    g_autoptr(GBytes) saved = clg_run_to_bytes(runs->pdata[0]);
    G_GNUC_UNUSED g_autoptr(ClgMachine) opened = clg_file_parse(saved, "run", &error);
    g_assert_no_error(error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const ClgKernelJob job = {"kernel.cl", .arguments = "buffer:float:4 uint:1", .dump = "0"};
    g_autoptr(ClgDriver) driver = clg_driver_new(NULL, "driver.so");
    ClgDevice *device = clg_platform_add_device(clg_driver_add_platform(driver));

    input = data;
    input_size = size;
    g_autoptr(ClgInventory) inventory = clg_probe_unisolated(&(ClgProbeOptions){0}, NULL);
    fuzz_use(inventory);
    measure(device);
    clg_result_free(clg_trial(device, NULL, 0, NULL, NULL));
    clg_kernel_result_free(clg_kernel_run(device, &job, NULL, NULL));
    return 0;
}
