#include "kernels/map/primes/primes.h"

enum { ROOT_LIMIT = 1 << 16 };

ArrayId primes_table(const Build *build)
{
    g_autofree bool *composite = g_new0(bool, ROOT_LIMIT);
    GArray *table = g_array_new(false, false, sizeof(PrimeRow));
    for (uint32_t p = 3; p < ROOT_LIMIT; p += 2) {
        if (composite[p])
            continue;
        for (uint32_t multiple = 2 * p; multiple < ROOT_LIMIT; multiple += p)
            composite[multiple] = true;
        uint32_t inverse = p;
        for (int newton_step = 0; newton_step < 4; newton_step++)
            inverse *= 2 - p * inverse;
        PrimeRow row = {.square = p * p, .inverse = inverse, .quotient = UINT32_MAX / p};
        g_array_append_val(table, row);
    }
    // No odd number that has got this far is as great as the last square.
    const PrimeRow end = {.square = UINT32_MAX, .inverse = 1};
    do
        g_array_append_val(table, end);
    while (table->len % PRIME_BATCH != 0);
    size_t words = table->len * sizeof end / sizeof(uint32_t);
    return PLAN_ARRAY(build->plan, .name = "primes", .role = ARRAY_TABLE, .words = words,
                      .table = (void *)g_array_free(table, false));
}
