// Sizes at which plans change shape, for each workload's list of checks.
#pragma once

#include "kernels/coverage.h"

// Either side of a texel, each group and block, a workgroup, a tile and a second level; a few
// primes; and past what mediump integers hold.
#define BOUNDARY_SIZES                                                                             \
    SIZES(1, 2, AROUND(4), 7, 8, 9, AROUND(16), AROUND(32), AROUND(64), AROUND(128), AROUND(256),  \
          AROUND(512), AROUND(1024), AROUND(2048), AROUND(4096), AROUND(8192), 10007,              \
          AROUND(16384), 32769, AROUND(65536))

// With CAPS_TINY: one texture of single words, of quads and of each group, and one binding.
#define TINY_SIZES SIZES(4096, 4097, 16384, 16385, 65536, 65537, 131073)

// Each algorithm once: on a GPU backend `tuned` is only a name for another variant.
#define EACH_ALGORITHM "^cpu/|/(?!tuned)"
#define NOT_TEXTBOOK "/(?!textbook)"
// The backends of ON_GLES, some of whose variants are too slow for the longest inputs.
#define GLES "(fragment|feedback|scatter)"
#define ONLY_TUNED_ON_GLES "^(?!" GLES ")|/tuned"

enum {
    // Indices that a float cannot hold, or cannot hold with a half added.
    PAST_FLOAT_HALVES = (1 << 23) + 3,
    PAST_FLOAT_INTEGERS = (1 << 24) + 3,
    PAST_WORKGROUPS = 65535 * 256 + 1,
    PAST_STORAGE_RANGE = (1 << 25) + 1,
};
