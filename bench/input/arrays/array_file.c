// Opens a file and picks its decoder by its first bytes.
#include "bench/input/arrays/decoder.h"
#include "bench/input/arrays/npy_header.h"
#include "bench/input/tables/rows.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *signature;
    ArrayFile *(*decode)(const uint8_t *bytes, size_t size, GError **error);
    const char *refusal; // for a kind that has no decoder
} FileKind;

static const FileKind kinds[] = {
    {NPY_SIGNATURE, .decode = decode_npy},
    {"\x89PNG", .decode = decode_png},
    {"\xFF\xD8\xFF", .decode = decode_jpeg},
    {"PK\3\4", .refusal = "this is a .npz, a workbook or another zip archive; unzip it and give "
                          "one .npy file, or save a sheet as CSV"},
    {"\x1F\x8B", .refusal = "this file is compressed; unpack it with gunzip first"},
};

static const FileKind *kind_of(const void *bytes, size_t size)
{
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        size_t length = strlen(kinds[i].signature);
        if (size >= length && memcmp(bytes, kinds[i].signature, length) == 0)
            return &kinds[i];
    }
    return NULL;
}

ArrayFile *array_file_decode(const uint8_t *bytes, size_t size, GError **error)
{
    const FileKind *kind = kind_of(bytes, size);
    if (size == 0)
        refuse_file(error, "the file is empty; copy or save it again");
    else if (!kind)
        refuse_file(error, "this is not a .npy, PNG or JPEG file, nor a table; save an array with "
                           "numpy.save, an image as PNG, or a table as CSV in UTF-8");
    else if (kind->refusal)
        refuse_file(error, "%s", kind->refusal);
    else
        return kind->decode(bytes, size, error);
    return NULL;
}

static bool is_readable(const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0)
        return refuse_file(error, "%s; check the path and its permissions", g_strerror(errno));
    return S_ISREG(status.st_mode) ||
           refuse_file(error, "this is a %s; give a .npy, PNG, JPEG or CSV file",
                       S_ISDIR(status.st_mode) ? "folder" : "pipe or device");
}

static bool is_table(const char *path)
{
    char start[256];
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return size > 0 && !kind_of(start, size) && starts_as_text(start, size);
}

// Mapping lets a decoder refuse a huge file by its header alone.
static ArrayFile *load_mapped(const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(GMappedFile) mapping = g_mapped_file_new(path, false, &cause);
    if (mapping)
        return array_file_decode((const uint8_t *)g_mapped_file_get_contents(mapping),
                                 g_mapped_file_get_length(mapping), error);
    if (g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOMEM))
        refuse_file(error, "there is not enough memory to read it; save a part of it");
    else
        refuse_file(error, "%s; copy it to a local disk", cause->message);
    return NULL;
}

ArrayFile *array_file_load_wide(const char *path, const TableRequest *request, GError **error)
{
    ArrayFile *file = NULL;
    if (is_readable(path, error))
        file = is_table(path) ? load_table(path, request, error) : load_mapped(path, error);
    if (!file)
        g_prefix_error(error, "%s: ", path);
    return file;
}

size_t array_file_table_columns(const char *path, const TableRequest *request)
{
    return is_readable(path, NULL) && is_table(path) ? table_count_columns(path, request) : 0;
}

bool array_file_check_overflow(const ArrayFile *file, const char *path, GError **error)
{
    if (file->overflow)
        g_propagate_prefixed_error(error, g_error_copy(file->overflow), "%s: ", path);
    return !file->overflow;
}

ArrayFile *array_file_load(const char *path, const TableRequest *request, GError **error)
{
    g_autoptr(ArrayFile) file = array_file_load_wide(path, request, error);
    return file && array_file_check_overflow(file, path, error) ? g_steal_pointer(&file) : NULL;
}

Bounds array_file_bounds(const ArrayFile *file)
{
    Bounds bounds = {INFINITY, -INFINITY};
    for (size_t i = 0; i < file->count; i++)
        if (isfinite(array_file_value(file, i)))
            bounds_include(&bounds, array_file_value(file, i));
    return bounds;
}
