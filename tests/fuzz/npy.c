// Any .npy content gives either a whole array or a one-line refusal.
#include "bench/input/arrays/bin_values.h"
#include "tests/fuzz/fuzz.h"

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ArrayFile) file = array_file_decode(bytes, size, &error);
    assert_refusal_is_clear(!file, error);
    if (!file)
        return 0;
    size_t count = 1;
    for (size_t axis = 0; axis < file->shape->len; axis++)
        count *= g_array_index(file->shape, size_t, axis);
    g_assert(count > 0 && count == file->count);
    // A histogram takes any values, and each finite one has a bin.
    Bounds bounds = array_file_bounds(file);
    if (file->type != TYPE_F32 || !(bounds.lo < bounds.hi) || bounds.hi - bounds.lo > MAX_BOUND)
        return 0;
    Problem problem = {.type = TYPE_F32, .bins = 7};
    bin_values_as_numpy(file, bounds, &problem);
    for (size_t i = 0; i < count; i++) {
        double value = element_value(TYPE_F32, file->words[i]);
        g_assert(!isfinite(value) || (value >= problem.lo && value < problem.hi));
    }
    return 0;
}
