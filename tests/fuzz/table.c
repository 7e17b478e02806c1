// Any text gives either a whole table or a one-line refusal, whichever columns are asked for.
#include "bench/input/arrays/array_file.h"
#include "bench/input/tables/cache.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static const TableRequest requests[] = {
        {.min_columns = 1, .max_columns = 1, .taker = "one", .needs_every_row = true},
        {.min_columns = 2, .max_columns = 3, .taker = "rows", .needs_every_row = true},
        {.min_columns = 2, .max_columns = 3, .taker = "points", .takes_points = true},
        {.columns = "Y,1", .min_columns = 2, .max_columns = 2, .taker = "two"},
    };
    // The file is rewritten faster than its time stamp moves.
    g_setenv(TABLE_CACHE_VARIABLE, "-1", false);
    g_autofree char *path = fuzz_file("table.csv", bytes, size);
    for (size_t i = 0; i < G_N_ELEMENTS(requests); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(ArrayFile) file = array_file_load_wide(path, &requests[i], &error);
        assert_refusal_is_clear(!file, error);
        g_assert(file || g_utf8_validate(error->message, -1, NULL));
        if (!file || file->table_columns == 0)
            continue;
        g_assert(file->table_columns >= requests[i].min_columns &&
                 file->table_columns <= requests[i].max_columns);
        g_assert(file->count > 0 && file->count % file->table_columns == 0);
        g_assert(file->count <= 2 * size);
        g_assert(!requests[i].needs_every_row || file->dropped_rows == 0);
    }
    return 0;
}
