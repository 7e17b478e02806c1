#include "kernels/histogram/binning.h"
#include "tests/support/cases.h"

#include <math.h>

enum { FRACTION_BITS = 60, MAX_TRIED_BINS = 700 };

// Every number here is a whole multiple of 2^-60 and below 2^40, so 128 bits lose nothing.
static bool reaches(const Problem *problem, double value, uint32_t edge)
{
    __int128_t v = (__int128_t)ldexp(value, FRACTION_BITS);
    __int128_t lo = (__int128_t)ldexp(problem->lo, FRACTION_BITS);
    __int128_t hi = (__int128_t)ldexp(problem->hi, FRACTION_BITS);
    return (v - lo) * problem->bins >= (hi - lo) * edge;
}

static double value_of(ElementType type, uint32_t key)
{
    if (type != TYPE_F32)
        return type == TYPE_I32 ? (double)key - 0x1p31 : key;
    // Rounded down, for the subnormals next to an edge at 0.
    double value = word_to_float(key >= 1U << 31 ? key - (1U << 31) : -key);
    return ldexp(floor(ldexp(value, FRACTION_BITS)), -FRACTION_BITS);
}

Test(binning, each_edge_is_the_least_key_that_reaches_it)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (unsigned round = 0; round < 300; round++) {
        Problem problem = {.type = round % 3,
                           .bins = (uint32_t)g_rand_int_range(random, 1, MAX_TRIED_BINS)};
        int scale = g_rand_int_range(random, -24, 8);
        problem.lo = ldexp(g_rand_int_range(random, -(1 << 22), 1 << 22), scale);
        problem.lo = problem.type == TYPE_U32 ? fabs(problem.lo) + 1 : problem.lo;
        problem.hi = problem.lo + ldexp(g_rand_int_range(random, 1, 1 << 22), scale);

        uint32_t edges[MAX_TRIED_BINS];
        Binning binning = binning_for(&problem, edges);
        uint32_t wrong = 0;
        for (uint32_t k = 0; k <= problem.bins; k++)
            wrong += !reaches(&problem, value_of(problem.type, edges[k]), k) ||
                     reaches(&problem, value_of(problem.type, edges[k] - 1), k);
        cr_expect_eq(wrong, 0, "%s, %u bins, %a:%a", type_name(problem.type), problem.bins,
                     problem.lo, problem.hi);
        if (edges[0] < edges[problem.bins])
            cr_expect(binning.first_key == edges[0] && binning.last_key == edges[problem.bins] - 1);
        else
            cr_expect_gt(binning.first_key, binning.last_key);
    }
}

Test(binning, takes_a_short_cut_only_where_it_is_exact)
{
    static const struct {
        Problem problem;
        BinningRule rule;
    } rules[] = {
        {{.type = TYPE_U32, .bins = 16, .lo = 0, .hi = 0x1p32}, BINNING_SHIFT},
        {{.type = TYPE_U32, .bins = 16, .lo = 0.5, .hi = 16.5}, BINNING_GUESS},
        {{.type = TYPE_U32, .bins = 3, .lo = 0, .hi = 10}, BINNING_GUESS},
        {{.type = TYPE_F32, .bins = 8, .lo = 0, .hi = 1}, BINNING_SCALE},
        {{.type = TYPE_F32, .bins = 8, .lo = -1, .hi = 1}, BINNING_GUESS},
        {{.type = TYPE_F32, .bins = 7, .lo = 0, .hi = 1}, BINNING_GUESS},
        {{.type = TYPE_F32, .bins = 8, .lo = 0, .hi = 0x1p-140}, BINNING_SEARCH},
        {{.type = TYPE_F32, .bins = 9, .lo = -1e39, .hi = 1e39}, BINNING_SEARCH},
    };
    uint32_t edges[17];
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++)
        cr_expect_eq(binning_for(&rules[i].problem, edges).rule, rules[i].rule, "row %zu", i);
}
