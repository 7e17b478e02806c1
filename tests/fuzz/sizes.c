// Any text read as a number of the command line is refused, or is within its limits.
#include "bench/input/numbers.h"
#include "kernels/problem.h"
#include "tests/fuzz/fuzz.h"

static void try_sizes(const char *text)
{
    g_autoptr(GArray) sizes = g_array_new(false, false, sizeof(size_t));
    if (!parse_sizes(text, sizes, NULL))
        return;
    size_t last = 0;
    for (unsigned i = 0; i < sizes->len; i++) {
        g_assert(g_array_index(sizes, size_t, i) > last);
        last = g_array_index(sizes, size_t, i);
    }
    g_assert(last >= 1 && last <= MAX_ELEMENTS);
}

static void try_range(const char *text)
{
    double lo = 0;
    double hi = 0;
    if (!parse_range(text, &lo, &hi, NULL))
        return;
    g_autofree char *written = format_real(lo);
    double read_back = g_ascii_strtod(written, NULL);
    g_assert(lo < hi && hi - lo <= DBL_MAX && read_back == lo);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)bytes : "", size);
    try_sizes(text);
    try_range(text);
    Bounds extent[2];
    if (parse_extent(text, extent, NULL))
        g_assert(extent[0].lo != extent[0].hi && extent[1].lo != extent[1].hi);
    uint32_t first = 0;
    uint32_t second = 0;
    if (parse_grid(text, &first, &second, NULL))
        g_assert(first > 0 && second > 0 && (uint64_t)first * second <= MAX_GRID_CELLS);
    if (parse_shard(text, &first, &second, NULL))
        g_assert(first > 0 && first <= second);
    return 0;
}
