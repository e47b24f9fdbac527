/* The FFT's rounds, passes and kernels; fft.cl explains them. */

typedef struct {
    __global const Stored *input;
    __global Stored *output;
    __global const Stored *table;
    uint columns; /* in all the transforms: a single pass's last tile may have fewer than it could hold */
} Data;

/* Columns defeat a processor's own prefetching. So the first pass asks for the next transform's input, and the
 * second for its output, in order and at the pace of the work, if that can stay in the cache. */
INLINE void fetch_ahead(Pass pass, Data data, uint progress, uint bits)
{
    if (WHOLE && pass.number < 2 && LENGTH_BITS <= 15)
        FOR_EACH_HELD (j, bits)
            PREFETCH((pass.number ? data.output : data.input) + (1u << TRANSFORM_BITS) + progress + j);
}

INLINE void load_butterfly(Complex *held, Pass pass, Data data, uint column, uint row, uint stride_bits, uint bits)
{
    __global const Stored *first =
        (pass.number == 0 ? data.input : data.output) + column_start(pass, column) + (row << row_stride_bits(pass));
    Complex twiddles[MAX_HELD];

    FOR_EACH_HELD (j, bits) {
        Stored stored = first[j << stride_bits << row_stride_bits(pass)];
        held[j] = pass.number == 0 ? from_interleaved(stored) : from_split(stored);
    }
    if (pass.number > 0) {
        pass_twiddles(twiddles, data.table, pass, bits, column, row, stride_bits);
        FOR_EACH_HELD (j, bits)
            held[j] = times(held[j], twiddles[j]);
    }
}

INLINE void store_butterfly(const Complex *held, Pass pass, Data data, uint column, uint frequency, uint bits)
{
    const uint across_bits = TRANSFORM_BITS - pass.bits, stride_bits = pass.number == 0 ? 0 : row_stride_bits(pass);
    uint start = pass.number == 0 ? ((column & ~LOW_BITS(across_bits)) | output_row(column)) << pass.bits
                                  : column_start(pass, column);
    __global Stored *first = data.output + start + (frequency << stride_bits);

    FOR_EACH_HELD (k, bits) {
        Complex number = held[reverse_bits(k, bits)];
        first[k << (pass.bits - bits) << stride_bits] =
            pass.number == PASSES - 1 ? to_interleaved(number) : to_split(number);
    }
}

INLINE void do_round(Pass pass, uint round, Data data, __local Stored *resting, uint first_column)
{
    const uint bits = DIGIT(pass.round_bits, round), other_bits = pass.bits - bits;
    const uint stride_bits = pass.bits - digit_sum(pass.round_bits, round + 1);
    const bool stores = stride_bits == 0 && (pass.number > 0 || !LANE_BITS);
    /* Neighbouring items take whatever is adjacent in global memory. */
    const bool along_rows = PASSES == 1 || (pass.number == 0 && stores);

    FOR_EACH_PIECE (piece, 1u << (pass.column_bits + other_bits)) {
        uint column = along_rows ? piece >> other_bits : piece & LOW_BITS(pass.column_bits);
        uint other = along_rows ? piece & LOW_BITS(other_bits) : piece >> pass.column_bits;
        uint offset = other & LOW_BITS(stride_bits);
        /* In the last round `other` is a frequency, and the earlier rounds left its digits reversed. */
        uint row = stores ? reverse_fields(other, pass.round_bits) : offset | (other - offset) << bits;
        __local Stored *mine = resting + resting_place(pass, column, row);
        Complex held[MAX_HELD], twiddles[MAX_HELD];

        if (PASSES == 1 && first_column + column >= data.columns)
            continue;
        if (round == 0) {
            fetch_ahead(pass, data, (first_column << pass.bits) + (piece << bits), bits);
            load_butterfly(held, pass, data, first_column + column, row, stride_bits, bits);
        } else {
            FOR_EACH_HELD (j, bits)
                held[j] = from_split(mine[resting_place(pass, 0, j << stride_bits)]);
        }
        butterfly(held, bits);
        if (stores) {
            store_butterfly(held, pass, data, first_column + column, other, bits);
            continue;
        }
        round_twiddles(twiddles, data.table, bits, offset, stride_bits + bits);
        FOR_EACH_HELD (k, bits) {
            Complex number = held[reverse_bits(k, bits)];
            mine[resting_place(pass, 0, k << stride_bits)] =
                to_split(k && stride_bits ? times(number, twiddles[k]) : number);
        }
    }
    if (!stores)
        SYNC(CLK_LOCAL_MEM_FENCE);
}

#define DO_ROUND(round)                                                                                                \
    if (round < pass.rounds)                                                                                           \
    do_round(pass, round, data, resting, first_column)

INLINE void do_tile(uint number, Data data, __local Stored *resting, uint tile)
{
    const Pass pass = describe_pass(number);
    uint first_column = tile << pass.column_bits;

    DO_ROUND(0);
    DO_ROUND(1);
    DO_ROUND(2);
    DO_ROUND(3);
#if LANE_BITS
    const uint within = LOW_BITS(TRANSFORM_BITS - pass.bits);
    if (number == 0)
        write_rows(pass, data.output + ((first_column & ~within) << pass.bits), resting, first_column & within);
#endif
}

#define TILE_COUNT_BITS (TRANSFORM_BITS - SMALLER(TILE_BITS, TRANSFORM_BITS))

#if WHOLE
/* A work-group takes one transform through every pass, so that it stays in that compute unit's cache. */
#define DO_PASS(number)                                                                                                \
    for (uint tile = 0; number < PASSES && tile < 1u << TILE_COUNT_BITS; tile++)                                       \
    do_tile(number, data, resting, (first + group) << TILE_COUNT_BITS | tile)
#else
/* A launch takes a chunk of tiles through the first pass, the chunk before it through the second, and so on. What
 * one pass wrote is then still in the shared cache for the next, whose work-groups start first. */
#define DO_PASS(number)                                                                                                \
    if (number < PASSES && group / chunk == PASSES - 1 - number &&                                                     \
        first + group % chunk - number * chunk - begin < count)                                                        \
    do_tile(number, data, resting, first + group % chunk - number * chunk)
#endif

/* This queue's share is `count` tiles from `begin`. */
KERNEL fft(__global const Stored *input, __global Stored *output, __global const Stored *table, uint batch, uint first,
           uint chunk, uint begin, uint count)
{
    __local Stored resting[PADDED(LOW_BITS(TILE_BITS)) + 1];
    Data data = {input, output, table, batch};
    uint group = get_group_id(0);

    DO_PASS(0);
    DO_PASS(1);
    DO_PASS(2);
    DO_PASS(3);
    DO_PASS(4);
    DO_PASS(5);
}
