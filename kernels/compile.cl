/* A small kernel with a loop, local memory and a barrier. The host defines SEED anew for each build, so that
 * no cache has seen it. It writes the sum of the first COUNT random words. */
RANDOM_WORDS(uint, random_word)

KERNEL sum_words(__global uint *total)
{
    __local uint sums[GROUP];
    uint sum = 0;

    FOR_EACH_PIECE (i, COUNT)
        sum += random_word(SEED, i);
    sums[LOCAL_ID] = sum;
    SYNC(CLK_LOCAL_MEM_FENCE);
    if (LOCAL_ID == 0) {
        for (uint i = 1; i < GROUP; i++)
            sum += sums[i];
        *total = sum;
    }
}
