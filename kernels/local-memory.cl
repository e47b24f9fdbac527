/* Reads a table in local memory over and over: TURNS times, READS vectors at a fixed spacing.
 * The host defines Words, a vector of uint, and SPAN: the table has 2 * SPAN of them. `step` is 1, which the
 * compiler cannot know, so it cannot keep a read for a later turn. */
KERNEL read_local(__global const Words *table, __global Words *sums, uint step)
{
    __local Words shared[2 * SPAN];
    Words even = 0, odd = 0;

    FOR_EACH_PIECE (i, 2 * SPAN)
        shared[i] = table[i];
    SYNC(CLK_LOCAL_MEM_FENCE);
    for (uint turn = 0, start = get_global_id(0); turn < TURNS; turn++, start += step) {
        __local const Words *first = shared + start % SPAN;
        UNROLL
        for (uint i = 0; i < READS; i += 2) {
            even += first[i * (SPAN / READS)];
            odd += first[(i + 1) * (SPAN / READS)];
        }
    }
    sums[get_global_id(0)] = even + odd;
}
