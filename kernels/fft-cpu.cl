/* The parts of the FFT that are particular to an element of eight numbers.
 *
 * Lanes hold numbers in the order 0 1 4 5 2 3 6 7, which no shuffle across a vector's halves is needed to
 * reach. The host's table (fft-plan.c) has the 2^TILE_BITS roots of unity as float2, then for each later pass
 * an element for each row of each distinct column. */

#define IN_LANE(lane) ((lane & 1) | (lane & 2) << 1 | (lane & 4) >> 1)

INLINE Complex from_interleaved(Stored stored)
{
    return complex_of(stored.s028a46ce, stored.s139b57df);
}

INLINE Stored to_interleaved(Complex number)
{
    return to_split(number).s08194c5d2a3b6e7f;
}

INLINE void pass_twiddles(Complex *twiddles, __global const Stored *table, Pass pass, uint count_bits, uint column,
                          uint row, uint stride_bits)
{
    uint start = 1u << (TILE_BITS - LANE_BITS);

    UNROLL
    for (uint earlier = 1; earlier < PASSES; earlier++)
        start += earlier < pass.number ? 1u << (digit_sum(PASS_BITS, earlier + 1) - LANE_BITS) : 0;
    table += start + ((column & LOW_BITS(pass.done_bits - LANE_BITS)) << pass.bits) + (row << count_bits);
    FOR_EACH_HELD (j, count_bits)
        twiddles[j] = from_split(table[j]);
}

INLINE void round_twiddles(Complex *twiddles, __global const Stored *table, uint count_bits, uint offset, uint bits)
{
    FOR_EACH_HELD (k, count_bits) {
        __global const float *root = (__global const float *)table + (k * offset << (TILE_BITS - bits + 1));
        twiddles[k] = complex_of(root[0], root[1]);
    }
}

INLINE void transpose(float8 *rows)
{
    float8 pairs[8], quads[8];

    UNROLL
    for (uint i = 0; i < 8; i += 2) {
        pairs[i] = ((float16)(rows[i], rows[i + 1])).s08194c5d;
        pairs[i + 1] = ((float16)(rows[i], rows[i + 1])).s2a3b6e7f;
    }
    UNROLL
    for (uint i = 0; i < 4; i++) {
        float16 both = (float16)(pairs[(i & 2) * 2 + (i & 1)], pairs[(i & 2) * 2 + (i & 1) + 2]);
        quads[2 * i] = both.s018945cd;
        quads[2 * i + 1] = both.s23ab67ef;
    }
    UNROLL
    for (uint i = 0; i < 4; i++) {
        rows[i] = (float8)(quads[i].lo, quads[i + 4].lo);
        rows[i + 4] = (float8)(quads[i].hi, quads[i + 4].hi);
    }
}

/* Ends the first pass: lanes were eight columns, and become eight frequencies of each. */
INLINE void write_rows(Pass pass, __global Stored *transform, __local const Stored *resting, uint first_column)
{
    FOR_EACH_PIECE (piece, 1u << (pass.column_bits + pass.bits - LANE_BITS)) {
        uint column = piece >> (pass.bits - LANE_BITS), eighth = piece & LOW_BITS(pass.bits - LANE_BITS);
        __local const Stored *mine =
            resting + resting_place(pass, column, reverse_fields(eighth << LANE_BITS, pass.round_bits));
        __global Stored *first =
            transform + (output_row((first_column + column) << LANE_BITS) << (pass.bits - LANE_BITS)) + eighth;

        UNROLL
        for (uint part = 0; part < 2; part++) {
            float8 rows[8];
            UNROLL
            for (uint lane = 0; lane < 8; lane++)
                rows[lane] = ((
                    __local const float8 *)(mine + resting_place(
                                                       pass, 0, reverse_fields(IN_LANE(lane), pass.round_bits))))[part];
            transpose(rows);
            UNROLL
            for (uint lane = 0; lane < 8; lane++)
                ((__global float8 *)(first + (output_row(IN_LANE(lane)) << (pass.bits - LANE_BITS))))[part] =
                    rows[lane];
        }
    }
}
