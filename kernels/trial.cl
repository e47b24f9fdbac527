/* Triples each number and adds its index, in place. */
__kernel void trial(__global uint *numbers)
{
    uint i = get_global_id(0);
    numbers[i] = numbers[i] * 3 + i;
}
