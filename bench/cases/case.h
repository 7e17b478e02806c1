// One problem, with its input, on one backend by one variant.
#pragma once

#include "backends/backend.h"
#include "bench/input/arrays/bounds.h"
#include "kernels/coverage.h"
#include "reports/model/text.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { DEFAULT_SEED = 1, DEFAULT_BINS = 256, DEFAULT_GRID_SIDE = 256, HASH_TEXT = 17 };

// Plain data: its strings are static or interned.
typedef struct {
    const Op *op;
    BackendId backend;
    const char *variant;
    Problem problem;
    Dist dist;
    uint32_t seed;
    CapsProfile caps;
    unsigned runs; // checked runs after the first; 0 means 1
    const char *files[MAX_INPUTS];
    const char *file_hash;
    uint32_t fps; // if not 0, it is also run as frames at this rate

    // How a file's own units relate to those of `problem`, which are the device's.
    bool has_extent;
    Bounds extent[2]; // of x and y
    bool is_moved;    // the values were moved, and `moved_from` is their range as the user sees it
    Bounds moved_from;
    bool is_fitted; // the extent, or the range of floats, comes from the file's bounds
} Case;

// A histogram's range in the user's units.
Bounds case_range(const Case *c);
// Sets the range that generated input has unless --range says otherwise.
void case_default_range(Case *c);
// Input bytes plus output bytes.
size_t case_bytes(const Case *c);
// Whether the two compute the same thing from the same input.
bool case_same_problem(const Case *a, const Case *b);

// A bit for each backend in an array of Case.
unsigned cases_backends(const GArray *cases);

// The caller frees each of these.
char *case_id(const Case *c);
// The id without its size.
char *case_series(const Case *c);
// The options that select this case alone, quoted for a shell.
char *case_options(const Case *c);

// The fields of a record's entry that say what ran.
json_t *case_describe(const Case *c);
// For a worker, and back.
json_t *case_to_json(const Case *c);
bool case_from_json(json_t *json, Case *c, GError **error);

// A string, with any bytes that are not UTF-8 replaced.
json_t *json_text(const char *text);
// A path of any bytes, and back; the result is interned, and NULL if `json` is no path.
json_t *json_path(const char *path);
const char *json_path_value(const json_t *json);
// The string at `key`, or "".
const char *json_text_at(const json_t *object, const char *key);
