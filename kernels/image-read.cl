/* Each item sums ROWS pixels of one column of an image that is 2^width_bits wide. */
KERNEL read_pixels(__read_only image2d_t image, __global uint *sums, uint width_bits)
{
    const sampler_t exact = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_NONE | CLK_FILTER_NEAREST;
    uint item = get_global_id(0);
    uint4 sum = 0;

    UNROLL
    for (uint row = 0; row < ROWS; row++)
        sum += read_imageui(image, exact, (int2)(item & LOW_BITS(width_bits), (item >> width_bits) * ROWS + row));
    sums[item] = sum.x + sum.y + sum.z + sum.w;
}
