// Any .npy content gives either a whole array or a one-line refusal.
#include "bench/files/array_file.h"
#include "tests/fuzz/fuzz.h"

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
    return 0;
}
