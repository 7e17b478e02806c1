// Shorthand for the arrays that every plan declares.
#pragma once

#include "kernels/op.h"

// `group` matters to GLES alone; see PlanArray.
static inline ArrayId input_array(const Build *build, const char *name, unsigned input,
                                  size_t words, unsigned group)
{
    if (build->input && input == 0)
        return build->input;
    return PLAN_ARRAY(build->plan, .name = name, .role = ARRAY_INPUT, .words = words,
                      .group = group, .input = input);
}

static inline ArrayId scratch_array(const Build *build, const char *name, size_t words,
                                    unsigned group)
{
    return PLAN_ARRAY(build->plan, .name = name, .words = words, .group = group);
}

static inline ArrayId in_order_array(const Build *build, const char *name, size_t words,
                                     unsigned group)
{
    return PLAN_ARRAY(build->plan, .name = name, .words = words, .group = group, .in_order = true);
}

static inline ArrayId add_clear(const Build *build, ArrayId array)
{
    return PLAN_ADD(build->plan, .kind = STEP_CLEAR, .target = array);
}

static inline ArrayId cleared_array(const Build *build, const char *name, size_t words)
{
    return add_clear(build, scratch_array(build, name, words, 4));
}

static inline size_t array_words(const Build *build, ArrayId array)
{
    return plan_array_at(build->plan, array)->words;
}

// The words that an invocation writes: the `group` knob, as far as the device allows.
static inline unsigned group_knob(const Build *build)
{
    return MIN(build_knob(build, "group"), build->caps->max_group);
}

// Two like arrays that passes write in turn, each reading what the one before wrote.
typedef struct {
    PlanArray shape;
    ArrayId arrays[2];
    unsigned turn;
} PingPong;

static inline ArrayId ping_pong_next(const Build *build, PingPong *pair)
{
    ArrayId *array = &pair->arrays[pair->turn++ % 2];
    if (!*array)
        *array = plan_array(build->plan, pair->shape);
    return *array;
}

// Appends to a step's list of defines or constants.
static inline void add_symbol(Symbol *symbols, const char *name, size_t value)
{
    while (symbols->name)
        symbols++;
    *symbols = (Symbol){name, (uint32_t)value};
}
