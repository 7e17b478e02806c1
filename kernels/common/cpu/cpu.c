#include "kernels/common/cpu/cpu.h"

#include <unistd.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum {
    // The least work that repays waking a thread, in elements.
    STREAM_GRAIN = 1 << 16,
    COUNTING_GRAIN = 1 << 14,

    TABLE_COPIES = 4,
    MAX_COPIED_CELLS = 1024, // all the copies stay in the L1 cache
};

static void run_share(const HostCall *call, unsigned index)
{
    const CpuPass *pass = call->context;
    size_t length = round_up(div_up(call->extent, pass->shares), CPU_LINE);
    pass->function(&(CpuShare){.arrays = call->arrays,
                               .problem = &pass->problem,
                               .context = pass->context,
                               .streams = pass->streams,
                               .begin = MIN(index * length, call->extent),
                               .end = MIN((index + 1) * length, call->extent),
                               .index = index});
}

static void run_pass(const HostCall *call)
{
    unsigned shares = ((const CpuPass *)call->context)->shares;
    if (shares == 1) {
        run_share(call, 0);
        return;
    }
#pragma omp parallel for num_threads(shares) schedule(static)
    for (unsigned index = 0; index < shares; index++)
        run_share(call, index);
}

void cpu_add_pass(const Build *build, CpuPass pass)
{
    Plan *plan = build->plan;
    pass.problem = *build->problem;
    Step step = {.kind = STEP_HOST,
                 .extent = pass.extent,
                 .function = run_pass,
                 .context = plan_keep(plan, &pass, sizeof pass)};
    for (size_t i = 0; i < MAX_BINDINGS && pass.arrays[i]; i++)
        step.bindings[i] = (Binding){plan_array_at(plan, pass.arrays[i])->name, pass.arrays[i]};
    plan_add(plan, &step);
    plan->uses_threads |= pass.shares > 1;
}

static unsigned count_shares(const Caps *caps, size_t n, size_t grain)
{
    size_t shares = MIN(n / grain, caps->threads);
    return (unsigned)MAX(shares, 1);
}

unsigned cpu_shares(const Caps *caps, size_t n)
{
    return count_shares(caps, n, STREAM_GRAIN);
}

ArrayId cpu_output(const Build *build, size_t words)
{
    ArrayId out = scratch_array(build, "out", words, 0);
    plan_output(build->plan, out, words);
    return out;
}

VECTORISED static uint32_t sum_integers(const uint32_t *x, size_t count)
{
    size_t run = cpu_run_length(count);
    uint32_t sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t i = 0; i < run; i++)
        sum += x[i] + x[run + i] + x[2 * run + i] + x[3 * run + i];
    for (size_t i = CPU_RUNS * run; i < count; i++)
        sum += x[i];
    return sum;
}

// Moves each block's sum to a double, which bounds the rounding even without vector lanes.
VECTORISED static double sum_floats(const uint32_t *x, size_t count)
{
    size_t run = cpu_run_length(count);
    double sum = 0;
    for (size_t begin = 0; begin < run; begin += CPU_BLOCK) {
        size_t end = MIN(begin + CPU_BLOCK, run);
        float block_sum = 0;
#pragma omp simd reduction(+ : block_sum)
        for (size_t i = begin; i < end; i++)
            block_sum += (word_to_float(x[i]) + word_to_float(x[run + i])) +
                         (word_to_float(x[2 * run + i]) + word_to_float(x[3 * run + i]));
        sum += (double)block_sum;
    }
    for (size_t i = CPU_RUNS * run; i < count; i++)
        sum += (double)word_to_float(x[i]);
    return sum;
}

// A total is a double, which holds a u32 exactly as well.
static void total_share(const CpuShare *share)
{
    const uint32_t *x = share->arrays[0] + share->begin;
    size_t count = share->end - share->begin;
    double *totals = (double *)share->arrays[1];
    totals[share->index] =
        share->problem->type == TYPE_F32 ? sum_floats(x, count) : sum_integers(x, count);
}

ArrayId cpu_add_totals(const Build *build, ArrayId x, unsigned shares)
{
    ArrayId totals = scratch_array(build, "totals", 2 * (size_t)shares, 0);
    CPU_ADD_PASS(build, .function = total_share, .arrays = {x, totals}, .extent = build->problem->n,
                 .shares = shares);
    return totals;
}

uint32_t cpu_sum_totals(ElementType type, const uint32_t *totals, unsigned count)
{
    double sum = 0;
    for (unsigned i = 0; i < count; i++)
        sum += ((const double *)totals)[i];
    return type == TYPE_F32 ? float_to_word((float)sum) : (uint32_t)(uint64_t)sum;
}

#ifdef __SSE2__
bool cpu_outgrows_cache(size_t words)
{
    // Many-core chips report the sum of caches of which a thread can use one.
    const long largest_cache = 32 << 20;
    long cache = sysconf(_SC_LEVEL3_CACHE_SIZE);
    return words * sizeof(uint32_t) >
           (size_t)(cache > 0 ? MIN(cache, largest_cache) : largest_cache);
}

void cpu_stream(uint32_t *to, const uint32_t *from, size_t words)
{
    size_t i = 0;
    for (; i + 4 <= words; i += 4)
        _mm_stream_si128((__m128i *)(to + i), _mm_load_si128((const __m128i *)(from + i)));
    for (; i < words; i++)
        to[i] = from[i];
}

void cpu_finish_streams(void)
{
    _mm_sfence();
}
#else
// Arm cores notice a run of whole-line writes by themselves.
bool cpu_outgrows_cache(G_GNUC_UNUSED size_t words)
{
    return false;
}

void cpu_stream(uint32_t *to, const uint32_t *from, size_t words)
{
    memcpy(to, from, words * sizeof *to);
}

void cpu_finish_streams(void)
{
}
#endif

typedef struct {
    CpuCounting counting;
    size_t stride;           // from one table to the next
    unsigned copies, tables; // in a share, and in all
} CountingLayout;

void cpu_count(const CpuTable *table, const uint32_t *cells, size_t count)
{
    uint32_t *first = table->cells;
    const uint32_t *upcoming = table->upcoming;
    size_t stride = table->copy_stride;
    // A flat run would be one chain of increments in a table too large to copy.
    if (cells[0] == cells[count - 1] && !memcmp(cells, cells + 1, (count - 1) * sizeof *cells)) {
        first[cells[0]] += (uint32_t)count;
        return;
    }
    size_t i = 0;
    for (; i + CPU_LINE <= count; i += CPU_LINE) {
        __builtin_prefetch(upcoming + i);
#pragma GCC unroll 16
        for (size_t k = 0; k < CPU_LINE; k++)
            (first + k % TABLE_COPIES * stride)[cells[i + k]]++;
    }
    for (; i < count; i++)
        first[cells[i]]++;
}

static void fill_tables(const CpuShare *share)
{
    const CountingLayout *layout = share->context;
    const CpuCounting *counting = &layout->counting;
    size_t words = layout->copies * layout->stride;
    CpuTable table = {.cells = share->arrays[1] + share->index * words,
                      .copy_stride = layout->copies > 1 ? layout->stride : 0};
    memset(table.cells, 0, words * sizeof *table.cells);
    for (size_t i = share->begin; i < share->end; i += CPU_BLOCK) {
        const uint32_t *block = share->arrays[0] + i * counting->element_words;
        size_t left = share->end - i;
        table.upcoming =
            left >= 3 * CPU_BLOCK ? block + 2 * CPU_BLOCK * counting->element_words : block;
        counting->add_block(block, MIN(CPU_BLOCK, left), counting->context, &table);
    }
}

VECTORISED static void add_tables_to_first(const CpuShare *share)
{
    const CountingLayout *layout = share->context;
    uint32_t *first = share->arrays[0];
    size_t begin = share->begin, end = share->end;
    for (unsigned table = 1; table < layout->tables; table++) {
        const uint32_t *other = first + table * layout->stride;
#pragma omp simd
        for (size_t i = begin; i < end; i++)
            first[i] += other[i];
    }
}

void cpu_plan_counting(const Build *build, CpuCounting counting)
{
    size_t n = build->problem->n;
    // A thread must also repay clearing and adding its table.
    unsigned shares = count_shares(build->caps, n, MAX(COUNTING_GRAIN, counting.cells / 4));
    CountingLayout layout = {.counting = counting,
                             .stride = round_up(counting.cells + counting.spare_cells, CPU_LINE),
                             .copies = counting.cells <= MAX_COPIED_CELLS ? TABLE_COPIES : 1};
    layout.tables = shares * layout.copies;
    const CountingLayout *kept = plan_keep(build->plan, &layout, sizeof layout);

    ArrayId x = input_array(build, "x", 0, n * counting.element_words, 0);
    ArrayId tables = scratch_array(build, "tables", layout.tables * layout.stride, 0);
    plan_output(build->plan, tables, counting.cells);
    CPU_ADD_PASS(build, .function = fill_tables, .arrays = {x, tables}, .extent = n,
                 .shares = shares, .context = kept);
    if (layout.tables > 1) {
        unsigned adders = cpu_shares(build->caps, counting.cells * layout.tables);
        CPU_ADD_PASS(build, .function = add_tables_to_first, .arrays = {tables},
                     .extent = counting.cells, .shares = adders, .context = kept);
    }
}
