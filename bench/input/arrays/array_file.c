// Opens a file and picks its decoder by its first bytes.
#include "bench/input/arrays/decoder.h"
#include "bench/input/arrays/npy_header.h"

#include <errno.h>
#include <math.h>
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
    {"PK\3\4", .refusal = "this is a .npz or other zip archive; unzip it and give one .npy file"},
    {"\x1F\x8B", .refusal = "this file is compressed; unpack it with gunzip first"},
};

static bool starts_as_text(const uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < MIN(size, 256); i++)
        if (g_ascii_iscntrl(bytes[i]) && !g_ascii_isspace(bytes[i]))
            return false;
    return true;
}

static const char *refusal_of_unknown(const uint8_t *bytes, size_t size)
{
    if (starts_as_text(bytes, size))
        return "this is text, not a .npy, PNG or JPEG file; convert CSV with "
               "numpy.save('data.npy', numpy.loadtxt(FILE, delimiter=','))";
    return "this is not a .npy, PNG or JPEG file; save an array with numpy.save, or convert an "
           "image to PNG";
}

ArrayFile *array_file_decode(const uint8_t *bytes, size_t size, GError **error)
{
    if (size == 0) {
        refuse_file(error, "the file is empty; copy or save it again");
        return NULL;
    }
    const char *refusal = refusal_of_unknown(bytes, size);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        size_t length = strlen(kinds[i].signature);
        if (size < length || memcmp(bytes, kinds[i].signature, length) != 0)
            continue;
        if (kinds[i].decode)
            return kinds[i].decode(bytes, size, error);
        refusal = kinds[i].refusal;
    }
    refuse_file(error, "%s", refusal);
    return NULL;
}

// Mapping lets a decoder refuse a huge file by its header alone.
static GMappedFile *map_file(const char *path, GError **error)
{
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        refuse_file(error, "%s; check the path and its permissions", g_strerror(errno));
        return NULL;
    }
    if (!S_ISREG(status.st_mode)) {
        refuse_file(error, "this is a %s; give a .npy, PNG or JPEG file",
                    S_ISDIR(status.st_mode) ? "folder" : "pipe or device");
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    GMappedFile *mapping = g_mapped_file_new(path, false, &cause);
    if (g_error_matches(cause, G_FILE_ERROR, G_FILE_ERROR_NOMEM))
        refuse_file(error, "there is not enough memory to read it; save a part of it");
    else if (cause)
        refuse_file(error, "%s; copy it to a local disk", cause->message);
    return mapping;
}

ArrayFile *array_file_load_wide(const char *path, GError **error)
{
    g_autoptr(GMappedFile) mapping = map_file(path, error);
    ArrayFile *file = NULL;
    if (mapping)
        file = array_file_decode((const uint8_t *)g_mapped_file_get_contents(mapping),
                                 g_mapped_file_get_length(mapping), error);
    if (!file)
        g_prefix_error(error, "%s: ", path);
    return file;
}

bool array_file_check_overflow(const ArrayFile *file, const char *path, GError **error)
{
    if (file->overflow)
        g_propagate_prefixed_error(error, g_error_copy(file->overflow), "%s: ", path);
    return !file->overflow;
}

ArrayFile *array_file_load(const char *path, GError **error)
{
    g_autoptr(ArrayFile) file = array_file_load_wide(path, error);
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
