/* The parts of the FFT that are particular to an element of one number. */

#define from_interleaved from_split
#define to_interleaved to_split

/* exp(-2 pi i turn / 2^bits), to about one unit in the last place. Whole quarters come off in integers, exactly,
 * and Taylor's series does the rest in half the time of sinpi() and cospi(). */
INLINE Complex root(uint turn, uint bits)
{
    uint phase = turn << (32 - bits), quarter = (phase + (1u << 29)) >> 30;
    float x = (float)(int)(phase - (quarter << 30)) * (-M_PI_F * 0x1p-31f), square = x * x;
    float sine =
        x + x * square * (-1.0f / 6 + square * (1.0f / 120 + square * (-1.0f / 5040 + square * (1.0f / 362880))));
    float cosine = 1 + square * (-0.5f + square * (1.0f / 24 + square * (-1.0f / 720 + square * (1.0f / 40320))));
    float re = quarter & 1 ? sine : cosine, im = quarter & 1 ? -cosine : sine;
    return complex_of(quarter & 2 ? -re : re, quarter & 2 ? -im : im);
}

/* twiddles[j] = root(first + j * step). Squaring doubles an error, so it is done three times at most.
 */
INLINE void make_twiddles(Complex *twiddles, uint count_bits, Complex first, uint step, uint bits)
{
    Complex power = first;

    twiddles[0] = first;
    UNROLL
    for (uint bit = 0; bit < RADIX_BITS; bit++) {
        power = bit % 4 ? times(power, power) : root(step << bit, bits);
        FOR_EACH_HELD (j, bit)
            if (bit < count_bits)
                twiddles[j | 1u << bit] = times(twiddles[j], power);
    }
}

/* For rows `row + (j << stride_bits)` of a column, before a later pass. */
INLINE void pass_twiddles(Complex *twiddles, __global const Stored *table, Pass pass, uint count_bits, uint column,
                          uint row, uint stride_bits)
{
    uint frequency = column & LOW_BITS(pass.done_bits), bits = pass.done_bits + pass.bits;
    make_twiddles(twiddles, count_bits, root(row * frequency, bits), frequency << stride_bits, bits);
}

/* For each frequency of a butterfly at `offset` within a block of 2^bits rows. */
INLINE void round_twiddles(Complex *twiddles, __global const Stored *table, uint count_bits, uint offset, uint bits)
{
    make_twiddles(twiddles, count_bits, complex_of(1.0f, 0.0f), offset, bits);
}
