#include "worker/source.h"

const char *clg_kernel_source(const char *name)
{
    g_autofree char *path = g_strconcat("/org/clgauge/kernels/", name, NULL);
    g_autoptr(GBytes) bytes = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

    /* An uncompressed resource points into the program, and ends in a NUL. */
    return g_bytes_get_data(bytes, NULL);
}
