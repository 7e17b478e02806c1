// One step of Life for 32 cells at once. Each of a word's neighbours is that word shifted, and the
// counts are kept as three words: ones, twos, and whether there are four or more. A word takes nine
// loads.
// uniforms: row_words grid_width cells
// bindings: values (values_at)
#include "map/life/bits.glsl"

uint ones = 0u, twos = 0u, crowded = 0u;

void add(uint neighbours)
{
    uint carry = ones & neighbours;
    crowded |= twos & carry;
    ones ^= neighbours;
    twos ^= carry;
}

// Adds the cells to the left and right in the row of `word`, and returns the word's own.
uint add_sides(uint word, bool exists)
{
    uint column = word % row_words, middle = exists ? values_at(word) : 0u;
    add(middle << 1 | (exists && column > 0u ? values_at(word - 1u) >> 31 : 0u));
    add(middle >> 1 | (exists && column + 1u < row_words ? values_at(word + 1u) << 31 : 0u));
    return middle;
}

void gather(uint i)
{
    add(add_sides(i - row_words, i >= row_words));
    add(add_sides(i + row_words, (i / row_words + 1u) * grid_width < cells));
    uint own = add_sides(i, true), taken = cells_in(i);
    uint next = twos & ~crowded & (ones | own);
    store_word(0u, taken < 32u ? next & ((1u << taken) - 1u) : next);
}
