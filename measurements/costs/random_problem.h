// Draws an op, a backend, a type, a distribution, and on log scales a size and each parameter.
#pragma once

#include "bench/cases/case.h"

// Problem number `index` of the seed, as `tuned`. `max_size` bounds its elements and its cells.
Case random_problem(uint32_t seed, uint32_t index, uint32_t max_size);
