// A table's columns as an array.
#include "bench/input/arrays/decoder.h"

#include <math.h>

// The values decide and not their spelling, since a spreadsheet saves 12.0 as 12.
static bool all_whole(const ArrayFile *file)
{
    for (size_t i = 0; i < file->count; i++)
        if (file->doubles[i] != floor(file->doubles[i]))
            return false;
    return true;
}

ArrayFile *load_table(const char *path, const TableRequest *request, GError **error)
{
    Table table;
    if (!table_load(path, request, &table, error))
        return NULL;
    ArrayFile *file = array_file_new(TYPE_I32, (size_t[]){table.rows, table.columns},
                                     table.columns > 1 ? 2 : 1, error);
    if (!file) {
        g_free(table.values);
        return NULL;
    }
    file->doubles = table.values;
    file->table_columns = table.columns;
    file->dropped_rows = table.dropped_rows;
    if (!all_whole(file) || !narrow_to_integers(file)) {
        // Numbers that no 32-bit integer holds are floats like any other.
        g_clear_error(&file->overflow);
        file->type = TYPE_F32;
        narrow_to_floats(file, "its numbers were");
    }
    return file;
}
