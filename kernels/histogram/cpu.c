// Histogram on the CPU: vector loops turn a block of values into keys and then into bins, and a
// scalar loop counts those in the thread's own table. Dropped values go to a spare bin.
#include "kernels/common/cpu/cpu.h"
#include "kernels/histogram/binning.h"
#include "kernels/histogram/histogram.h"

#define SIGN_BIT 0x80000000u

typedef struct {
    ElementType type;
    uint32_t bins, colour_rows; // the rows that come before the values' own
    Binning binning;
    uint32_t edges[];
} Histogram;

SPECIALISED const uint32_t *keys_of(ElementType type, const uint32_t *x, size_t count,
                                    uint32_t *keys)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        if (type == TYPE_RGBA8)
            keys[i] = pixel_luma(x[i]);
        else
            keys[i] = type == TYPE_F32 && x[i] & SIGN_BIT ? -x[i] : x[i] ^ SIGN_BIT;
    }
    return keys;
}

SPECIALISED const uint32_t *find_keys(ElementType type, const uint32_t *x, size_t count,
                                      uint32_t *keys)
{
    switch (type) {
    case TYPE_I32:
        return keys_of(TYPE_I32, x, count, keys);
    case TYPE_F32:
        return keys_of(TYPE_F32, x, count, keys);
    case TYPE_RGBA8:
        return keys_of(TYPE_RGBA8, x, count, keys);
    default:
        return x;
    }
}

// All ones for a key that is counted. Masks, unlike branches, let float loops vectorise.
SPECIALISED uint32_t kept_mask(const Binning *binning, uint32_t key)
{
    return -(uint32_t)((key >= binning->first_key) & (key <= binning->last_key));
}

// Gives 0 for a dropped value, whose position may not fit an integer.
SPECIALISED uint32_t truncate_position(float position, uint32_t kept)
{
    return (uint32_t)(int32_t)word_to_float(float_to_word(position) & kept);
}

SPECIALISED uint32_t correct_guess(const Binning *binning, const uint32_t *edges, uint32_t key,
                                   float distance)
{
    uint32_t edge =
        truncate_position(distance * binning->scale + binning->bias, kept_mask(binning, key));
    uint32_t bin = edge - (key < edges[(int32_t)edge]);
    return MIN(bin, binning->last_bin);
}

// Takes each step for the whole block, so that no load waits for the one before.
SPECIALISED void search_edges(const Histogram *histogram, const uint32_t *keys, size_t count,
                              uint32_t *bins)
{
    memset(bins, 0, count * sizeof *bins);
    for (uint32_t left = histogram->binning.last_bin + 1; left > 1; left -= left / 2) {
        uint32_t half = left / 2;
        const uint32_t *middles = histogram->edges + half;
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            bins[i] += middles[(int32_t)bins[i]] <= keys[i] ? half : 0;
    }
}

// `floats` and `rule` are constants, so each pair gets a loop without branches.
SPECIALISED void find_bins(const Histogram *histogram, BinningRule rule, bool floats,
                           const uint32_t *x, const uint32_t *keys, size_t count, uint32_t row,
                           uint32_t *bins)
{
    const Binning binning = histogram->binning;
    const uint32_t *edges = histogram->edges;
    const uint32_t first_bin = row * histogram->bins,
                   spare_bin = (histogram->colour_rows + 1) * histogram->bins;
    if (rule == BINNING_SEARCH)
        search_edges(histogram, keys, count, bins);
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        uint32_t key = keys[i], kept = kept_mask(&binning, key), offset = key - binning.first_key;
        float value = word_to_float(x[i]);
        uint32_t bin;
        if (rule == BINNING_SHIFT)
            bin = offset >> binning.shift;
        else if (rule == BINNING_SCALE)
            bin = truncate_position(value * binning.scale, kept);
        else if (rule == BINNING_GUESS)
            bin = correct_guess(&binning, edges, key,
                                floats ? value - binning.origin : (float)offset);
        else
            bin = bins[i];
        bins[i] = ((first_bin + bin) & kept) | (spare_bin & ~kept);
    }
}

// Storing bins costs a tenth of the time, which values that are their own bins can save.
SPECIALISED bool are_own_bins(const Histogram *histogram, const uint32_t *x, size_t count)
{
    const Binning *binning = &histogram->binning;
    uint32_t key_of_zero = histogram->type == TYPE_I32 ? SIGN_BIT : 0;
    if (count < CPU_BLOCK || histogram->type == TYPE_RGBA8 || binning->rule != BINNING_SHIFT ||
        binning->shift != 0 || binning->first_key != key_of_zero)
        return false;
    uint32_t max_value = 0;
    for (size_t i = 0; i < CPU_BLOCK; i++)
        max_value = MAX(max_value, x[i]);
    return max_value <= binning->last_bin;
}

SPECIALISED void count_row(const Histogram *histogram, const uint32_t *x, const uint32_t *keys,
                           size_t count, uint32_t row, const CpuTable *table)
{
    _Alignas(64) uint32_t bins[CPU_BLOCK];
    BinningRule rule = histogram->binning.rule;
    if (rule == BINNING_SHIFT)
        find_bins(histogram, BINNING_SHIFT, false, x, keys, count, row, bins);
    else if (rule == BINNING_SCALE)
        find_bins(histogram, BINNING_SCALE, true, x, keys, count, row, bins);
    else if (rule == BINNING_SEARCH)
        find_bins(histogram, BINNING_SEARCH, false, x, keys, count, row, bins);
    else if (histogram->type == TYPE_F32)
        find_bins(histogram, BINNING_GUESS, true, x, keys, count, row, bins);
    else
        find_bins(histogram, BINNING_GUESS, false, x, keys, count, row, bins);
    cpu_count(table, bins, count);
}

VECTORISED static void count_block(const uint32_t *x, size_t count, const void *context,
                                   const CpuTable *table)
{
    const Histogram *histogram = context;
    if (are_own_bins(histogram, x, count)) {
        cpu_count(table, x, count);
        return;
    }
    _Alignas(64) uint32_t keys[CPU_BLOCK];
    for (uint32_t row = 0; row < histogram->colour_rows; row++) {
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            keys[i] = x[i] >> 8 * row & 255;
        count_row(histogram, x, keys, count, row, table);
    }
    count_row(histogram, x, find_keys(histogram->type, x, count, keys), count,
              histogram->colour_rows, table);
}

void histogram_plan_cpu(const Build *build)
{
    const Problem *problem = build->problem;
    size_t size = sizeof(Histogram) + (problem->bins + 1) * sizeof(uint32_t);
    g_autofree Histogram *histogram = g_malloc(size);
    histogram->type = problem->type;
    histogram->bins = problem->bins;
    histogram->colour_rows = histogram_rows(problem) - 1;
    histogram->binning = binning_for(problem, histogram->edges);
    cpu_plan_counting(build, (CpuCounting){.add_block = count_block,
                                           .context = plan_keep(build->plan, histogram, size),
                                           .element_words = 1,
                                           .cells = histogram_cells(problem),
                                           .spare_cells = 1});
}
