/* The least work whose result can be checked. */
KERNEL store_word(__global uint *word, uint value)
{
    *word = value;
}
