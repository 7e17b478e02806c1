// Life on the CPU: the cells are one string of bits, row after row, with dead words at both ends.
// Each of a word's eight neighbours is that string shifted, so one vector loop of bitwise adders
// serves any width. The state is the host's already, so `--submit` changes nothing.
#include "kernels/common/cpu/cpu.h"
#include "kernels/map/life/life.h"

enum { WORD_BITS = 32 };

// A table, since only some vector units can shift each lane by a count of its own.
#define FOUR_BITS(k) 1U << (k), 2U << (k), 4U << (k), 8U << (k)
static const uint32_t BITS[WORD_BITS] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),
                                         FOUR_BITS(12), FOUR_BITS(16), FOUR_BITS(20),
                                         FOUR_BITS(24), FOUR_BITS(28)};

static size_t row_cells(const Problem *problem)
{
    return MIN(problem->grid_width, problem->n);
}

// The dead words at each end, which hold more than a row.
static size_t margin(const Problem *problem)
{
    return round_up(row_cells(problem) / WORD_BITS + 2, CPU_LINE);
}

SPECIALISED uint32_t pack_word(const uint32_t *cells, size_t count)
{
    uint32_t word = 0;
#pragma omp simd reduction(| : word)
    for (size_t k = 0; k < count; k++)
        word |= BITS[k] & -(uint32_t)(cells[k] != 0);
    return word;
}

VECTORISED static void pack_share(const CpuShare *share)
{
    uint32_t *state = share->arrays[1] + margin(share->problem);
    for (size_t i = share->begin; i < share->end; i++) {
        const uint32_t *cells = share->arrays[0] + WORD_BITS * i;
        size_t left = share->problem->n - WORD_BITS * i;
        state[i] = left >= WORD_BITS ? pack_word(cells, WORD_BITS) : pack_word(cells, left);
    }
}

// The output has room for whole words.
VECTORISED static void unpack_share(const CpuShare *share)
{
    const uint32_t *state = share->arrays[0] + margin(share->problem);
    for (size_t i = share->begin; i < share->end; i++) {
        uint32_t *cells = share->arrays[1] + WORD_BITS * i, word = state[i];
#pragma omp simd
        for (size_t k = 0; k < WORD_BITS; k++)
            cells[k] = (word & BITS[k]) != 0;
    }
}

// The string of bits, from some bit on.
typedef struct {
    const uint32_t *words;
    uint32_t shift;
} Shifted;

SPECIALISED Shifted from_bit(const uint32_t *words, size_t bit)
{
    return (Shifted){words + bit / WORD_BITS, (uint32_t)(bit % WORD_BITS)};
}

SPECIALISED uint32_t word_at(Shifted bits, size_t i)
{
    return bits.words[i] >> bits.shift | bits.words[i + 1] << 1 << (WORD_BITS - 1 - bits.shift);
}

VECTORISED static void step_share(const CpuShare *share)
{
    size_t width = row_cells(share->problem), first = margin(share->problem);
    const uint32_t *before = share->arrays[0];
    const uint32_t *has_left = share->arrays[2], *has_right = share->arrays[3];
    uint32_t *after = share->arrays[1] + first;
    Shifted around[9];
    for (size_t k = 0; k < 9; k++)
        around[k] = from_bit(before, WORD_BITS * first + k / 3 * width + k % 3 - width - 1);

    size_t begin = share->begin, end = share->end;
#pragma omp simd
    for (size_t i = begin; i < end; i++) {
        uint32_t ones = 0, twos = 0, crowded = 0;
#pragma GCC unroll 9
        for (size_t k = 0; k < 9; k++) {
            uint32_t alive = k == 4 ? 0 : word_at(around[k], i);
            alive &= (k % 3 == 0 ? has_left[i] : ~0U) & (k % 3 == 2 ? has_right[i] : ~0U);
            crowded |= twos & ones & alive;
            twos ^= ones & alive;
            ones ^= alive;
        }
        after[i] = twos & ~crowded & (ones | before[first + i]);
    }
}

// A bit for each cell that is not in that column. The bits past the last cell are 0, which leaves
// them too few neighbours to be born.
static ArrayId all_but_column(const Build *build, const char *name, size_t column)
{
    size_t n = build->problem->n, words = div_up(n, WORD_BITS);
    uint32_t *mask = memset(g_new(uint32_t, words), 0xFF, words * sizeof *mask);
    mask[words - 1] >>= words * WORD_BITS - n;
    for (size_t i = column; i < n; i += row_cells(build->problem))
        mask[i / WORD_BITS] &= ~BITS[i % WORD_BITS];
    return PLAN_ARRAY(build->plan, .name = name, .role = ARRAY_TABLE, .words = words,
                      .table = mask);
}

void life_plan_cpu(const Build *build)
{
    const Problem *problem = build->problem;
    size_t n = problem->n, words = div_up(n, WORD_BITS);
    ArrayId cells = input_array(build, "cells", 0, n, 0);
    ArrayId has_left = all_but_column(build, "has_left", 0);
    ArrayId has_right = all_but_column(build, "has_right", row_cells(problem) - 1);
    ArrayId states[2];
    for (size_t i = 0; i < 2; i++)
        states[i] = cleared_array(build, "state", words + 2 * margin(problem));
    ArrayId out = scratch_array(build, "out", words * WORD_BITS, 0);
    plan_output(build->plan, out, n);

    CPU_ADD_PASS(build, .function = pack_share, .arrays = {cells, states[0]}, .extent = words,
                 .shares = cpu_shares(build->caps, n));
    uint32_t steps = problem_steps(problem);
    for (uint32_t step = 0; step < steps; step++)
        CPU_ADD_PASS(build, .function = step_share,
                     .arrays = {states[step % 2], states[1 - step % 2], has_left, has_right},
                     .extent = words, .shares = cpu_shares(build->caps, 4 * words));
    CPU_ADD_PASS(build, .function = unpack_share, .arrays = {states[steps % 2], out},
                 .extent = words, .shares = cpu_shares(build->caps, n));
}
