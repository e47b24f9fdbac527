#include "fuzz.h"

#include "model/property/diff.h"
#include "model/property/rows.h"

void fuzz_use(const ClgInventory *inventory)
{
    for (guint i = 0; i < MIN(inventory->devices->len, 4); i++) {
        const ClgDevice *device = inventory->devices->pdata[i];
        g_ptr_array_unref(clg_group_rows(device->platform->properties));
        g_ptr_array_unref(clg_group_rows(device->properties));
        g_ptr_array_unref(clg_diff_devices(inventory->devices->pdata[0], device));
        g_free(clg_device_pci_address(device));
    }
}
