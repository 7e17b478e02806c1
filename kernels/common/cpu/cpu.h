// What the cpu baselines share: threads, sums, streamed output and counting tables.
#pragma once

#include "kernels/common/arrays.h"

// Compiles a function for each vector width; the loader picks the widest that the machine has.
#if defined(__x86_64__) && defined(__GLIBC__)
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif
// For a loop that must take on its caller's vector width and constant arguments.
#define SPECIALISED static inline __attribute__((always_inline))

enum {
    CPU_LINE = 16,   // words in a cache line
    CPU_BLOCK = 256, // elements that go through the stages of a kernel together, in the L1 cache
    CPU_RUNS = 4,
};

// A reduction reads its share as CPU_RUNS runs at once, and then the rest: a core fetches several
// streams faster than one.
static inline size_t cpu_run_length(size_t count)
{
    return count / CPU_RUNS / CPU_LINE * CPU_LINE;
}

// One thread's part of a pass: the elements from `begin`, a multiple of CPU_LINE, up to `end`.
typedef struct {
    uint32_t *const *arrays;
    const Problem *problem;
    const void *context;
    bool streams;
    size_t begin, end;
    unsigned index;
} CpuShare;

typedef struct {
    void (*function)(const CpuShare *share);
    ArrayId arrays[MAX_BINDINGS];
    size_t extent;
    unsigned shares;     // one runs on the calling thread, with no OpenMP call
    const void *context; // see plan_keep
    bool streams;        // see cpu_outgrows_cache
    Problem problem;     // set by cpu_add_pass
} CpuPass;

void cpu_add_pass(const Build *build, CpuPass pass);
#define CPU_ADD_PASS(build, ...) cpu_add_pass(build, (CpuPass){__VA_ARGS__})
// How many threads are worth waking to stream through n elements.
unsigned cpu_shares(const Caps *caps, size_t n);
ArrayId cpu_output(const Build *build, size_t words);

// Adds a pass that sums each share of `x`, and returns the array of those totals.
ArrayId cpu_add_totals(const Build *build, ArrayId x, unsigned shares);
// The sum of the first `count` totals, as a word of the type.
uint32_t cpu_sum_totals(ElementType type, const uint32_t *totals, unsigned count);

// Whether an output is better written past the cache, given the words that the kernel touches.
bool cpu_outgrows_cache(size_t words);
// Copies past the cache, which saves reading the lines that are overwritten. Both are line-aligned.
void cpu_stream(uint32_t *to, const uint32_t *from, size_t words);
// Makes this thread's streamed words visible to others.
void cpu_finish_streams(void);

// One thread's counters. Small tables come in several copies, so that a run of equal values is
// not one chain of dependent increments.
typedef struct {
    uint32_t *cells;
    size_t copy_stride;       // 0 if there is one copy
    const uint32_t *upcoming; // input to prefetch while counting, when memory would be idle
} CpuTable;

typedef struct {
    // Adds up to CPU_BLOCK elements to the table.
    void (*add_block)(const uint32_t *elements, size_t count, const void *context,
                      const CpuTable *table);
    const void *context;
    size_t element_words;
    size_t cells;
    size_t spare_cells; // after the real ones, to take what is dropped without a branch
} CpuCounting;

// Plans a whole histogram or splat: a private table a thread, then their sum as the output.
void cpu_plan_counting(const Build *build, CpuCounting counting);
// Adds 1 to each of the cells named.
void cpu_count(const CpuTable *table, const uint32_t *cells, size_t count);
