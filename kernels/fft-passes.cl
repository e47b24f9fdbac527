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

/* One butterfly of a round. */
typedef struct {
    uint bits;
    uint stride_bits; /* between its rows */
    bool stores;      /* it is in the last round, and writes global memory */
    uint column;
    uint other; /* its number within the column */
    uint offset;
    uint row;
} Piece;

INLINE Piece describe_piece(Pass pass, uint round, uint number)
{
    Piece piece = {DIGIT(pass.round_bits, round), pass.bits - digit_sum(pass.round_bits, round + 1)};
    const uint other_bits = pass.bits - piece.bits;

    piece.stores = piece.stride_bits == 0 && (pass.number > 0 || !LANE_BITS);
    /* Neighbouring items take whatever is adjacent in global memory. */
    const bool along_rows = PASSES == 1 || (pass.number == 0 && piece.stores);
    piece.column = along_rows ? number >> other_bits : number & LOW_BITS(pass.column_bits);
    piece.other = along_rows ? number & LOW_BITS(other_bits) : number >> pass.column_bits;
    piece.offset = piece.other & LOW_BITS(piece.stride_bits);
    /* In the last round `other` is a frequency, and the earlier rounds left its digits reversed. */
    piece.row = piece.stores ? reverse_fields(piece.other, pass.round_bits)
                             : piece.offset | (piece.other - piece.offset) << piece.bits;
    return piece;
}

/* The `j`th element of a piece, in local memory. */
#define RESTING(piece, j)                                                                                              \
    (resting + resting_place(pass, piece.column, piece.row))[resting_place(pass, 0, (j) << piece.stride_bits)]
#define PIECES(round) (1u << (pass.column_bits + pass.bits - DIGIT(pass.round_bits, round)))

#if HALVED
/* A round leaves real parts in local memory and keeps the imaginary ones. The next one wants its own real parts kept
 * and the imaginary ones in local memory, so the two halves pass through in turn. */
typedef float Resting;
#define KEPT_COUNT ((1 << TILE_BITS) / GROUP)
#define KEPT(kept, piece, j) kept[turn_ << piece.bits | (j)]
#define WAKE(piece, j) complex_of(KEPT(kept, piece, j), RESTING(piece, j))
#define REST(piece, j, number) (RESTING(piece, j) = (number).re, KEPT(kept, piece, j) = (number).im)
#define FOR_EACH_BUTTERFLY(number, round)                                                                              \
    UNROLL                                                                                                             \
    FOR_EACH_PIECE (number, PIECES(round))

INLINE void trade_halves(Pass pass, uint round, __local Resting *resting, float *kept)
{
    float arrived[KEPT_COUNT];

    FOR_EACH_BUTTERFLY(number, round + 1)
    {
        const Piece piece = describe_piece(pass, round + 1, number);
        FOR_EACH_HELD (j, piece.bits)
            KEPT(arrived, piece, j) = RESTING(piece, j);
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
    FOR_EACH_BUTTERFLY(number, round)
    {
        const Piece piece = describe_piece(pass, round, number);
        FOR_EACH_HELD (j, piece.bits) {
            RESTING(piece, j) = KEPT(kept, piece, j);
            KEPT(kept, piece, j) = KEPT(arrived, piece, j);
        }
    }
    SYNC(CLK_LOCAL_MEM_FENCE);
}
#else
typedef Stored Resting;
#define KEPT_COUNT 1
#define WAKE(piece, j) from_split(RESTING(piece, j))
#define REST(piece, j, number) (RESTING(piece, j) = to_split(number))
#define FOR_EACH_BUTTERFLY(number, round) FOR_EACH_PIECE (number, PIECES(round))
#define trade_halves(pass, round, resting, kept)
#endif

INLINE void do_round(Pass pass, uint round, Data data, __local Resting *resting, float *kept, uint first_column)
{
    FOR_EACH_BUTTERFLY(number, round)
    {
        const Piece piece = describe_piece(pass, round, number);
        const uint bits = piece.bits, column = first_column + piece.column;
        Complex held[MAX_HELD], twiddles[MAX_HELD];

        if (PASSES == 1 && !HALVED && column >= data.columns)
            continue;
        if (round == 0) {
            fetch_ahead(pass, data, (first_column << pass.bits) + (number << bits), bits);
            load_butterfly(held, pass, data, column, piece.row, piece.stride_bits, bits);
        } else {
            FOR_EACH_HELD (j, bits)
                held[j] = WAKE(piece, j);
        }
        butterfly(held, bits);
        if (piece.stores) {
            store_butterfly(held, pass, data, column, piece.other, bits);
            continue;
        }
        round_twiddles(twiddles, data.table, bits, piece.offset, piece.stride_bits + bits);
        FOR_EACH_HELD (k, bits) {
            Complex result = held[reverse_bits(k, bits)];
            if (k && piece.stride_bits)
                result = times(result, twiddles[k]);
            REST(piece, k, result);
        }
    }
    if (!describe_piece(pass, round, 0).stores) {
        SYNC(CLK_LOCAL_MEM_FENCE);
        trade_halves(pass, round, resting, kept);
    }
}

#define DO_ROUND(round)                                                                                                \
    if (round < pass.rounds)                                                                                           \
    do_round(pass, round, data, resting, kept, first_column)

INLINE void do_tile(uint number, Data data, __local Resting *resting, uint tile)
{
    const Pass pass = describe_pass(number);
    uint first_column = tile << pass.column_bits;
    float kept[KEPT_COUNT];

    DO_ROUND(0);
    DO_ROUND(1);
    DO_ROUND(2);
    DO_ROUND(3);
#if TILE_BITS > 4 * RADIX_BITS
    DO_ROUND(4);
    DO_ROUND(5);
#endif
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
    __local Resting resting[PADDED(LOW_BITS(TILE_BITS)) + 1];
    Data data = {input, output, table, batch};
    uint group = get_group_id(0);

    DO_PASS(0);
    DO_PASS(1);
    DO_PASS(2);
    DO_PASS(3);
    DO_PASS(4);
    DO_PASS(5);
}
