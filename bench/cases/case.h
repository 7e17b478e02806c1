// One problem, with its input, on one backend by one variant.
#pragma once

#include "bench/input/arrays/bounds.h"
#include "bench/input/user_kernel/kernel_files.h"
#include "kernels/coverage.h"

enum { DEFAULT_SEED = 1 };

// Plain data: its strings are static or interned.
typedef struct {
    const Op *op;
    BackendId backend;
    const char *variant;
    Problem problem;
    Dist dist;
    uint32_t seed;
    CapsProfile caps;
    uint32_t runs; // checked runs after the first; 0 means 1
    uint32_t fps;  // if not 0, it is also run as frames at this rate

    const char *files[MAX_INPUTS];
    const char *columns[MAX_INPUTS]; // of each that is a table, if --columns chose them
    const KernelFiles *kernel;       // not owned
    const char *file_hash;           // of either

    // In the units of the user's file, where those of `problem` are the device's.
    Bounds range;
    Bounds extent[2]; // of x and y
    bool is_fitted;   // the extent, or the range of floats, comes from the file's bounds
} Case;

// The case that copies `n` words, which times are set against and caches are emptied by.
Case copy_case(BackendId backend, const char *variant, size_t n);
// The API's first backend that has that variant of the copy.
BackendId copy_backend(ApiId api, const char *variant);

// One that sweeps keeps the size of the case, raised to fill its shape.
void case_set_kernel(Case *c, const KernelFiles *kernel);
// For the user and the device alike.
void case_set_range(Case *c, Bounds range);
// That of generated input, and of images.
Bounds case_default_range(const Case *c);
bool case_has_extent(const Case *c);
bool case_has_columns(const Case *c);
// Input bytes plus output bytes.
uint64_t case_bytes(const Case *c);

static inline Case *case_at(const GArray *cases, unsigned index)
{
    return &g_array_index(cases, Case, index);
}

GArray *cases_new(void);
// A bit for each backend in an array of Case.
unsigned cases_backends(const GArray *cases);
