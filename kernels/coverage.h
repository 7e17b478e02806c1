// The problems that `check` runs. The list never depends on the device.
#pragma once

#include "kernels/op.h"

typedef enum { LEVEL_DEFAULT, LEVEL_QUICK, LEVEL_FULL } Level;

// A weaker device for one case, so that fallbacks and limits are reached at small sizes.
typedef enum {
    CAPS_NATIVE,
    CAPS_TINY, // textures of side 64; 64 workgroups and 2^16 words in a dispatch
    CAPS_HALF, // no 32-bit float blending
    CAPS_BYTE, // no float blending at all
    // A small GPU, even on a software driver: the shapes and shaders that hardware gets, no
    // subgroup arithmetic, and the least invocations, outputs and point size that are promised.
    CAPS_BASIC,
    CAPS_COUNT,
} CapsProfile;

extern const char *const caps_profile_names[CAPS_COUNT + 1];
Caps caps_narrowed(Caps caps, CapsProfile profile);

typedef struct {
    Problem problem;
    Dist dist;
    uint32_t seed; // 0 for the default
    CapsProfile caps;
    unsigned runs; // checked runs after the first; 0 for the default
    Level level;
    unsigned backends; // 0 for all that `caps` affects
    // A regular expression for `backend/variant`; NULL for all. One that singles out `tuned` also
    // gets the algorithms that suit software, unless the input is long.
    const char *variants;
    bool is_core; // opt-in backends run it even if not named; quick problems always are
} Covered;

// Adds `covered` at each size; the list ends at 0.
void coverage_add(Coverage *coverage, const size_t *sizes, Covered covered);
#define COVER(coverage, sizes, ...) coverage_add(coverage, sizes, (Covered){__VA_ARGS__})
#define SIZES(...) ((const size_t[]){__VA_ARGS__, 0})
#define AROUND(size) (size) - 1, (size), (size) + 1

// The op's problems, as an array of Covered.
GArray *coverage_list(const Op *op);
bool level_includes(Level level, Level member);
