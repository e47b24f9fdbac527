/* Each work-item prints where it is, in one call. The last number needs more than 32 bits, so a driver that
 * reads %lu as 32 bits cannot get the line right. */
#ifdef cl_amd_printf
#pragma OPENCL EXTENSION cl_amd_printf : enable
#endif

KERNEL hello(uint billions)
{
    printf("Hello from (%lu, %lu) of (%lu, %lu), number %lu\n", (ulong)get_global_id(0), (ulong)get_global_id(1),
           (ulong)get_global_size(0), (ulong)get_global_size(1),
           (ulong)billions * 1000000000 + (ulong)get_global_id(0));
}
