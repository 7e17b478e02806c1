// From what size a GPU backend beats the CPU baseline. Nothing here extrapolates.
#pragma once

#include "reports/analysis/costs.h"

typedef struct {
    bool known;        // whether any size has every phase that the situation pays for
    uint64_t from, to; // the last unbroken stretch of sizes that the GPU clearly wins; 0 if none
} Wins;

typedef struct {
    uint64_t smallest, largest; // the sizes timed on both sides; 0 if there are none
    Wins wins[SITUATION_COUNT];
    // The dispatches at the largest size after which the GPU is ahead, setup included; NaN for
    // never. With resident data, one upload and one readback count as setup too.
    double repeats_resident, repeats_with_transfers;
} BreakEven;

BreakEven break_even(const ProblemGroup *problem, BackendId backend);
