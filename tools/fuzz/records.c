/* A worker's records, which a driver in the same process can corrupt. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GByteArray) buffer = g_byte_array_append(g_byte_array_new(), data, size);
    g_autoptr(ClgDriver) driver = clg_driver_new(NULL, NULL);
    g_autoptr(ClgInventory) inventory = clg_inventory_new();
    ClgDevice *device = clg_platform_add_device(clg_driver_add_platform(driver));

    for (GVariant *record; (record = clg_record_take(buffer, NULL)); g_variant_unref(record)) {
        const char *name = clg_record_get_string(record, "name");
        g_autoptr(GVariant) value = g_variant_lookup_value(record, "value", NULL);

        if (clg_record_is(record, "property") && name && value)
            clg_values_set(device->properties, name, value);
    }
    clg_inventory_add_driver(inventory, driver);
    fuzz_use(inventory);
    return 0;
}
