#pragma once

#include "bench/cases/case.h"

// Problem number `index` of the seed, as `tuned` on one of the four techniques.
Case random_problem(uint32_t seed, uint32_t index, uint32_t max_size);
