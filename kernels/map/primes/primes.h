// What the variants of primes share.
#pragma once

#include "kernels/op.h"

// Multiplying by `inverse` maps the multiples of an odd prime, and no other word, to `quotient` or
// less.
typedef struct {
    uint32_t square, inverse, quotient, unused;
} PrimeRow;

// A row for each odd prime below 2^16, and then rows that divide nothing, up to a whole batch.
enum { PRIME_BATCH = 16 };
ArrayId primes_table(const Build *build);

void primes_plan_cpu(const Build *build);
