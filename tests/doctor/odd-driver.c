/* Libraries for faults that take two of them. With RIVAL defined, this is a driver that offers nothing, needs
 * its helper library, and aborts if it finds PoCL in the process, as two copies of LLVM do. Without, it is
 * that helper. */
#include <link.h>
#include <stdlib.h>
#include <string.h>

int odd_helper(void);

#ifdef RIVAL
static int is_pocl(struct dl_phdr_info *object, size_t size, void *data)
{
    return strstr(object->dlpi_name, "libpocl") != NULL;
}

void *clGetExtensionFunctionAddress(const char *name);
void *clGetExtensionFunctionAddress(const char *name)
{
    if (dl_iterate_phdr(is_pocl, NULL) > odd_helper())
        abort();
    return NULL;
}
#else
int odd_helper(void)
{
    return 0;
}
#endif
