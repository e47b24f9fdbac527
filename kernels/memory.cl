/* Sweeps of global memory. A work-group takes a block of GROUP * TURNS vectors, its items side by side.
 * The host defines TURNS, and WIDE: 1 in the CPU shape, where a vector is a whole cache line. */

#if WIDE
typedef uint16 Words;
#define LANES (uint16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
#define FOLD(words) ((words).lo.lo + (words).lo.hi + (words).hi.lo + (words).hi.hi)
#define STORE STREAM
#define READ_PARTS 4 /* read side by side, since a core fetches ahead in each */
#define EACH_TURN _Pragma("unroll 4") for
#else
typedef uint4 Words;
#define LANES (uint4)(0, 1, 2, 3)
#define FOLD(words) (words)
#define STORE(value, address) *(address) = (value)
#define READ_PARTS 1
#define EACH_TURN                                                                                                      \
    UNROLL for
#endif

RANDOM_WORDS(Words, random_words)

#define FOR_EACH_VECTOR(at, turns)                                                                                     \
    EACH_TURN (uint turn = 0, at = (uint)get_group_id(0) * GROUP * TURNS + LOCAL_ID; turn < (turns);                   \
               turn++, at += GROUP)

KERNEL write_words(__global Words *to, uint seed)
{
    FOR_EACH_VECTOR (at, TURNS)
        STORE(random_words(seed, at * (uint)vec_step(Words) + LANES), to + at);
}

KERNEL copy_words(__global const Words *restrict from, __global Words *restrict to)
{
    FOR_EACH_VECTOR (at, TURNS)
        STORE(from[at], to + at);
}

/* Writes the sum of each block, from `first_sum` on. */
KERNEL read_words(__global const Words *from, __global uint *sums, uint first_sum)
{
    __local uint total;
    Words sum = 0;

    if (LOCAL_ID == 0)
        total = 0;
    SYNC(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_VECTOR (at, TURNS / READ_PARTS) {
        UNROLL
        for (uint part = 0; part < READ_PARTS; part++)
            sum += from[at + part * (GROUP * TURNS / READ_PARTS)];
    }
    uint4 quarter = FOLD(sum);
    atomic_add(&total, quarter.x + quarter.y + quarter.z + quarter.w);
    SYNC(CLK_LOCAL_MEM_FENCE);
    if (LOCAL_ID == 0)
        sums[first_sum + get_group_id(0)] = total;
}
