/* A forward FFT of interleaved single-precision complex numbers, in natural order, out of place.
 *
 * The length is split into one factor for each pass. A pass takes short transforms down the columns of a
 * matrix. The first reads the input and writes each column as a row of the output, which puts everything in
 * its final place; later ones multiply by twiddles and work in place in the output.
 *
 * A work-group owns a tile of adjacent columns. It transforms them in rounds, by decimation in frequency: an
 * item takes a butterfly in registers, and the tile rests in local memory between rounds.
 *
 * Indices count elements. The host (fft-plan.c) defines:
 *   LENGTH_BITS  the length is 2^LENGTH_BITS
 *   PASSES       their number
 *   PASS_BITS    a hexadecimal digit for each pass, the first lowest: the bits of its factor
 *   TILE_BITS    a tile has at most 2^TILE_BITS elements
 *   RADIX_BITS   a butterfly has at most 2^RADIX_BITS elements
 *   WHOLE        1 if a work-group, of one item, takes whole transforms; 0 if it takes one tile of one pass
 *   HALVED       1 if a tile is twice what local memory holds, so that half of it stays in registers
 *   LANE_BITS    0 in the GPU shape, where an element is one number and twiddles are computed;
 *                3 in the CPU shape, where it is eight columns' numbers and twiddles come from a table */

#define DIGIT(digits, place) ((uint)(digits) >> 4 * (place)&15)
#define SMALLER(a, b) ((a) < (b) ? (a) : (b))
#define MAX_DIGITS 6
#define MAX_HELD (1 << RADIX_BITS)
#define FOR_EACH_HELD(j, bits)                                                                                         \
    UNROLL                                                                                                             \
    for (uint j = 0; j < MAX_HELD; j++)                                                                                \
        if (j < 1u << (bits))
#define TRANSFORM_BITS (LENGTH_BITS - LANE_BITS)

#if LANE_BITS
typedef float8 Real;
typedef float16 Stored;
#else
typedef float Real;
typedef float2 Stored;
#endif

typedef struct {
    Real re;
    Real im;
} Complex;

INLINE Complex complex_of(Real re, Real im)
{
    Complex number = {re, im};
    return number;
}

INLINE Complex times(Complex a, Complex b)
{
    return complex_of(a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re);
}

/* Real parts first, then imaginary: the form in which elements wait for the next round or pass. */
INLINE Complex from_split(Stored stored)
{
    return complex_of(stored.lo, stored.hi);
}

INLINE Stored to_split(Complex number)
{
    return (Stored)(number.re, number.im);
}

INLINE uint digit_sum(uint digits, uint places)
{
    uint sum = 0;
    UNROLL
    for (uint place = 0; place < MAX_DIGITS; place++)
        sum += place < places ? DIGIT(digits, place) : 0;
    return sum;
}

/* Reads `value` as fields of the given widths, the first lowest, and writes them with the first highest. */
INLINE uint reverse_fields(uint value, uint widths)
{
    uint reversed = 0;
    UNROLL
    for (uint place = 0; place < MAX_DIGITS; place++) {
        reversed = reversed << DIGIT(widths, place) | (value & LOW_BITS(DIGIT(widths, place)));
        value >>= DIGIT(widths, place);
    }
    return reversed;
}

INLINE uint reverse_bits(uint value, uint bits)
{
    return reverse_fields(value, 0x111111 & LOW_BITS(4 * bits));
}

/* a times exp(-2 pi i turn / 32), for a constant turn below 16. */
INLINE Complex rotate_by(Complex a, uint turn)
{
    const float cosines[9] = {1.0f,           0.98078528040f, 0.92387953251f,
                              0.83146961230f, 0.70710678119f, 0.55557023302f,
                              0.38268343237f, 0.19509032202f, 0.0f};
    Complex b = turn & 8 ? complex_of(a.im, -a.re) : a;
    return turn & 7 ? times(b, complex_of(cosines[turn & 7], -cosines[8 - (turn & 7)])) : b;
}

/* Leaves frequency k in held[reverse_bits(k)]. */
INLINE void butterfly(Complex *held, uint bits)
{
    UNROLL
    for (uint done = 0; done < RADIX_BITS; done++) {
        const uint bit = RADIX_BITS - 1 - done;
        FOR_EACH_HELD (j, bits) {
            if (bit < bits && !(j >> bit & 1)) {
                Complex a = held[j], b = held[j | 1u << bit];
                held[j] = complex_of(a.re + b.re, a.im + b.im);
                held[j | 1u << bit] = rotate_by(complex_of(a.re - b.re, a.im - b.im), (j & LOW_BITS(bit)) << (4 - bit));
            }
        }
    }
}

typedef struct {
    uint number;
    uint bits;        /* of a column's length */
    uint done_bits;   /* of the earlier passes' factors */
    uint column_bits; /* of the number of columns in a tile */
    uint rounds;
    uint round_bits; /* a digit for each round, the first lowest */
} Pass;

INLINE Pass describe_pass(uint number)
{
    Pass pass = {number, DIGIT(PASS_BITS, number), digit_sum(PASS_BITS, number)};

    pass.column_bits = (PASSES == 1 ? TILE_BITS : SMALLER(TILE_BITS, TRANSFORM_BITS)) - pass.bits;
    pass.rounds = (pass.bits + RADIX_BITS - 1) / RADIX_BITS;
    UNROLL
    for (uint round = 0; round < MAX_DIGITS; round++)
        if (round < pass.rounds)
            pass.round_bits |= (pass.bits + pass.rounds - 1 - round) / pass.rounds << 4 * round;
    return pass;
}

/* Where a tile's element rests. The padding keeps power-of-two strides off one bank or cache set, and it
 * distributes over disjoint bits, so each register's part is a constant offset. */
#define PADDED(place) ((place) + ((place) >> (4 + HALVED)) + ((place) >> 8))

INLINE uint resting_place(Pass pass, uint column, uint row)
{
    return PADDED(PASSES == 1 ? column << pass.bits | row : row << pass.column_bits | column);
}

/* A column's first element within its transform, and the bits of the stride between its rows. */
INLINE uint row_stride_bits(Pass pass)
{
    return pass.number == 0 ? TRANSFORM_BITS - pass.bits : pass.done_bits - LANE_BITS;
}

INLINE uint column_start(Pass pass, uint column)
{
    uint bits = row_stride_bits(pass);
    return (column & LOW_BITS(bits)) | column >> bits << bits << pass.bits;
}

/* The row of the output that a column of the first pass becomes; here columns are single numbers wide. */
INLINE uint output_row(uint column)
{
    uint widths = 0;
    UNROLL
    for (uint place = 1; place < PASSES; place++)
        widths = widths << 4 | DIGIT(PASS_BITS, place);
    return reverse_fields(column, widths);
}
