// The cost model, by which `tuned` chooses an algorithm. docs/choosing.md describes it.
#pragma once

#include "kernels/op.h"

// A step's time is the sum of how many it has of each of these, times what one costs.
typedef enum {
    TERM_PASS,
    TERM_ITEM,  // one core's invocations, or in a compute step its words of the first stream
    TERM_WORD,  // one core's share of step_work
    TERM_DEPTH, // the words of one invocation or workgroup, which no other core can share
    TERM_COUNT,
} Term;

typedef struct {
    BackendId backend;
    const char *name; // see step_cost_name
    double ns[TERM_COUNT];
} Cost;

// Written by measurements/costs/fit.py. Ends in one without a name.
extern const Cost measured_costs[];

// Its shader with the defines that change its costs, or else its kind. The caller frees it.
char *step_cost_name(const Step *step);
void step_terms(const Plan *plan, const Step *step, const Caps *caps, double counts[TERM_COUNT]);
// On a software driver, beyond what every dispatch costs. NaN if a step has no measured costs.
double plan_predicted_ns(const Plan *plan, const Caps *caps);

// The algorithm that `tuned` stands for. It is one that the device can run, if there is any.
const Variant *tuned_variant(const Op *op, const Problem *problem, const Caps *caps);
