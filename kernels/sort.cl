/* A bitonic sort of 32-bit keys.
 *
 * Stage s (from 1) sorts blocks of 2^s keys, in steps that compare keys whose indices differ in bit s - 1,
 * then s - 2, down to 0. Keys of a descending block are kept inverted, so that every exchange is a bare min
 * and max. A block descends if bit s of its index differs from that of the last key's. The last block
 * therefore always ascends, and the imagined keys past the end, all ones, never move: any count can be sorted
 * in place.
 *
 * The host's planner (sort-plan.c) groups the steps:
 *   a pass is one launch. Each work-group owns a tile: the elements whose indices differ only in the lowest
 *     `low` bits and in TILE_BITS - low more, which lie `gap` bits higher;
 *   a round takes those of a pass's steps that touch REGISTER_BITS bits. An item holds the elements that
 *     differ in these bits in registers, and the tile rests in local memory between rounds.
 *
 * The host defines:
 *   LANE_BITS      0 in the GPU shape, where an element is a key; 3 in the CPU shape, where it is eight
 *   TILE_BITS      a tile has 2^TILE_BITS elements
 *   REGISTER_BITS  an item holds 2^REGISTER_BITS elements
 *   RAGGED         1 if the keys do not fill the network, so that there are imagined ones
 * and appends each kind of pass as PASS(name, low, ROUND(...) ...). Bits below are those of an element's
 * place in its tile. */

#define HELD (1u << REGISTER_BITS)
#define FOR_EACH_HELD(j)                                                                                               \
    UNROLL                                                                                                             \
    for (uint j = 0; j < HELD; j++)

#if LANE_BITS
typedef uint8 Element;
#define LANES (uint8)(0, 1, 2, 3, 4, 5, 6, 7)
#else
typedef uint Element;
#define LANES 0u
#endif

typedef struct {
    uint first; /* the index of the tile's first element */
    uint low;
    uint gap;
    uint last_key;
    uint stage;   /* under way as the pass begins, counted in element bits */
    uint descend; /* XORed with a place, bit s says whether stage s descends there */
} Tile;

INLINE uint spread(Tile tile, uint place)
{
    return (place & LOW_BITS(tile.low)) + (place >> tile.low << tile.low << tile.gap);
}

INLINE uint last_element(Tile tile)
{
    return tile.last_key >> LANE_BITS;
}

INLINE Tile find_tile(uint number, uint low, uint gap, uint last_key, uint stage)
{
    Tile tile = {(number & LOW_BITS(gap)) << low | number >> gap << gap << TILE_BITS, low, gap, last_key, stage};
    uint difference = tile.first ^ last_element(tile);
    tile.descend = (difference & LOW_BITS(low)) | difference >> gap >> low << low;
    return tile;
}

/* Unlike popcount(), every compiler folds this for a constant, and OpenCL C 1.1 has it. */
INLINE uint count_ones(uint mask)
{
    uint pairs = mask - (mask >> 1 & 0x5555), nibbles = (pairs & 0x3333) + (pairs >> 2 & 0x3333);
    return (((nibbles + (nibbles >> 4)) & 0x0f0f) * 0x101 >> 8) & 31;
}

/* Puts the low bits of `value` where `mask` has ones, one run of ones at a time. */
INLINE uint deposit(uint value, uint mask)
{
    uint result = 0;
    UNROLL
    for (int run = 0; run < 5; run++) {
        uint lowest = mask & -mask, ones = mask & ~(mask + lowest);
        result += value * lowest & ones;
        value >>= count_ones(ones);
        mask ^= ones;
    }
    return result;
}

/* Neighbouring items whose places differ in five bits that are distinct modulo 5 meet in no bank. The sum
 * distributes over disjoint bits, so each register's part is a constant offset. */
#define PADDED(place) ((place) + ((place) >> 5) + ((place) >> 10))

/* A step on the bit that is `bit` among the registers' bits. */
INLINE void exchange(Element *held, uint bit)
{
    FOR_EACH_HELD (j) {
        if (!(j & 1u << bit)) {
            Element a = held[j], b = held[j | 1u << bit];
            held[j] = min(a, b);
            held[j | 1u << bit] = max(a, b);
        }
    }
}

/* Ends stage `stage` and begins the next: inverts the keys whose direction changes. */
INLINE void turn(Element *held, uint descend, uint registers, uint stage)
{
    uint changes = 0 - ((descend ^ descend >> 1) >> stage & 1);
    FOR_EACH_HELD (j) {
        uint place = deposit(j, registers);
        held[j] ^= (place ^ place >> 1) >> stage & 1 ? ~changes : changes;
    }
}

#if LANE_BITS
/* The last `steps` steps of a stage, within elements. Two elements trade lanes, so that each min and max does
 * eight keys' work; no shuffle but the first and last crosses the halves of a vector. */
INLINE void exchange_lanes(Element *held, uint steps)
{
    UNROLL
    for (uint j = 0; j < HELD; j += 2) {
        uint8 a = (uint8)(held[j].lo, held[j + 1].lo), b = (uint8)(held[j].hi, held[j + 1].hi);
        uint8 lesser = steps >= 3 ? min(a, b) : a, greater = steps >= 3 ? max(a, b) : b;

        UNROLL
        for (uint step = 2; step > 0; step--) {
            a = (uint8)(lesser.s0, greater.s0, lesser.s1, greater.s1, lesser.s4, greater.s4, lesser.s5, greater.s5);
            b = (uint8)(lesser.s2, greater.s2, lesser.s3, greater.s3, lesser.s6, greater.s6, lesser.s7, greater.s7);
            lesser = steps >= step ? min(a, b) : a;
            greater = steps >= step ? max(a, b) : b;
        }
        a = (uint8)(lesser.s0, greater.s0, lesser.s1, greater.s1, lesser.s4, greater.s4, lesser.s5, greater.s5);
        b = (uint8)(lesser.s2, greater.s2, lesser.s3, greater.s3, lesser.s6, greater.s6, lesser.s7, greater.s7);
        held[j] = (uint8)(a.lo, b.lo);
        held[j + 1] = (uint8)(a.hi, b.hi);
    }
}

/* The first two stages, which leave each element's halves sorted against each other. */
INLINE void begin_lanes(Element *held)
{
    FOR_EACH_HELD (j)
        held[j] ^= (uint8)(0, 0, ~0u, ~0u, 0, 0, ~0u, ~0u);
    exchange_lanes(held, 1);
    FOR_EACH_HELD (j)
        held[j] ^= (uint8)(0, 0, ~0u, ~0u, ~0u, ~0u, 0, 0);
    exchange_lanes(held, 2);
    FOR_EACH_HELD (j)
        held[j] ^= (uint8)(0, 0, 0, 0, ~0u, ~0u, ~0u, ~0u);
}
#else
#define exchange_lanes(held, steps)
#define begin_lanes(held)
#endif

/* Brings raw keys to the end of stage 0, in which each element is a block. */
INLINE void begin(Element *held, Tile tile, uint place, uint registers)
{
    FOR_EACH_HELD (j) {
        uint at = place + deposit(j, registers);
        if (RAGGED)
            held[j] = ((tile.first + at) << LANE_BITS) + LANES > tile.last_key ? (Element)~0u : held[j];
        held[j] ^= 0 - ((at ^ tile.descend) & 1);
    }
    begin_lanes(held);
    exchange_lanes(held, 3);
}

INLINE void load_global(Element *held, __global const Element *keys, Tile tile, uint place, uint registers)
{
    uint start = tile.first + spread(tile, place);
    FOR_EACH_HELD (j) {
        uint offset = spread(tile, deposit(j, registers)), index = start + offset;
        uint imagined = ((index ^ last_element(tile)) >> tile.stage & 1) - 1;
        held[j] = !RAGGED || index <= last_element(tile) ? (keys + start)[offset] : (Element)imagined;
    }
}

INLINE void store_global(const Element *held, __global Element *keys, Tile tile, uint place, uint registers)
{
    uint start = tile.first + spread(tile, place);
    FOR_EACH_HELD (j) {
        uint offset = spread(tile, deposit(j, registers));
        if (!RAGGED || start + offset <= last_element(tile))
            (keys + start)[offset] = held[j];
    }
}

/* What a round's `steps` are written in. */
#define BEGIN begin(held, tile, place, registers);
#define TURN(stage) turn(held, place ^ tile.descend, registers, stage);
#define STEP(bit)                                                                                                      \
    exchange(held, count_ones(registers &LOW_BITS(bit)));                                                              \
    if (bit == 0)                                                                                                      \
        exchange_lanes(held, 3);

/* `neighbours` are the bits in which adjacent items differ. The first round of a pass reads global memory,
 * and the last writes it. */
#define ROUND(register_mask, neighbours, is_first, is_last, steps)                                                     \
    FOR_EACH_PIECE (piece, 1u << (TILE_BITS - REGISTER_BITS)) {                                                        \
        const uint registers = register_mask;                                                                          \
        uint place = deposit(piece, neighbours) +                                                                      \
                     deposit(piece >> count_ones(neighbours), LOW_BITS(TILE_BITS) & ~(registers | neighbours));        \
        __local Element *mine = resting + PADDED(place);                                                               \
        Element held[HELD];                                                                                            \
        if (is_first)                                                                                                  \
            load_global(held, from, tile, place, registers);                                                           \
        else                                                                                                           \
            FOR_EACH_HELD (j)                                                                                          \
                held[j] = mine[PADDED(deposit(j, registers))];                                                         \
        steps if (is_last) store_global(held, to, tile, place, registers);                                             \
        else FOR_EACH_HELD (j) mine[PADDED(deposit(j, registers))] = held[j];                                          \
    }                                                                                                                  \
    if (!is_last)                                                                                                      \
        SYNC(CLK_LOCAL_MEM_FENCE);

/* Work-groups take tiles from `first_tile`, upwards if `direction` is 1 and downwards if it is -1. */
#define PASS(name, low, rounds)                                                                                        \
    KERNEL name(__global const Element *from, __global Element *to, uint first_tile, uint direction, uint gap,         \
                uint last_key, uint stage)                                                                             \
    {                                                                                                                  \
        __local Element resting[PADDED(LOW_BITS(TILE_BITS)) + 1];                                                      \
        Tile tile = find_tile(first_tile + direction * (uint)get_group_id(0), low, low < TILE_BITS ? gap : 0,          \
                              last_key, stage);                                                                        \
        rounds                                                                                                         \
    }
