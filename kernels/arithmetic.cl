/* Peak arithmetic: each item advances CHAINS independent chains, enough to hide the latency of STEP.
 *
 * Every value is a whole number that its type holds exactly, so the host can follow the chains with integers,
 * whether or not a multiplication and an addition are fused. The host defines:
 *   NUMBER, SUM   the scalar types of a chain, and of the sum of an item's chains
 *   WIDTH         the lanes in a vector, as a suffix: empty for a scalar
 *   STEP(x, a)    one operation
 *   CHAINS, UNROLLED, KINDS */

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define VECTOR(scalar) JOIN(scalar, WIDTH)
#define CONVERT(scalar, value) JOIN(convert_, VECTOR(scalar))(value)

RANDOM_WORDS(uint, random_word)

/* An item starts from one of KINDS random vectors, which `starts` holds. */
KERNEL chains(__global const VECTOR(int) * starts, __global VECTOR(int) * sums, uint seed, uint multiplier, uint turns)
{
    VECTOR(int) start = starts[random_word(seed, (uint)get_global_id(0)) % KINDS];
    VECTOR(NUMBER) first = CONVERT(NUMBER, start), x[CHAINS];
    NUMBER a = (NUMBER)multiplier;
    VECTOR(SUM) sum = 0;

    UNROLL
    for (int chain = 0; chain < CHAINS; chain++)
        x[chain] = first + (NUMBER)chain;
    KEEP_ROLLED
    for (uint turn = 0; turn < turns; turn++)
        UNROLL
    for (int i = 0; i < UNROLLED * CHAINS; i++)
        x[i % CHAINS] = STEP(x[i % CHAINS], a);
    UNROLL
    for (int chain = 0; chain < CHAINS; chain++)
        sum += CONVERT(SUM, x[chain]);
    sums[get_global_id(0)] = CONVERT(int, sum);
}
