/* Each item adds to TURNS of COUNTERS counters; work-groups come round to the same counters again. */
RANDOM_WORDS(uint, random_word)

KERNEL add_to_counters(volatile __global uint *counters, uint seed)
{
    for (uint turn = 0; turn < TURNS; turn++) {
        uint counter = (((uint)get_group_id(0) * TURNS + turn) * GROUP + LOCAL_ID) % COUNTERS;
        atomic_add(counters + counter, random_word(seed, counter) | 1);
    }
}
