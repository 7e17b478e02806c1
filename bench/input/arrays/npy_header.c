#include "bench/input/arrays/npy_header.h"

#include "bench/input/arrays/decoder.h"

typedef struct {
    const char *at, *end;
} Cursor;

static void skip_spaces(Cursor *cursor)
{
    while (cursor->at < cursor->end && g_ascii_isspace(*cursor->at))
        cursor->at++;
}

static bool take(Cursor *cursor, const char *token)
{
    skip_spaces(cursor);
    size_t length = strlen(token);
    if ((size_t)(cursor->end - cursor->at) < length || memcmp(cursor->at, token, length) != 0)
        return false;
    cursor->at += length;
    return true;
}

static char *take_string(Cursor *cursor)
{
    if (!take(cursor, "'") && !take(cursor, "\""))
        return NULL;
    const char *start = cursor->at;
    const char *close = memchr(start, start[-1], (size_t)(cursor->end - start));
    if (!close)
        return NULL;
    cursor->at = close + 1;
    return g_strndup(start, (size_t)(close - start));
}

static bool take_bool(Cursor *cursor, bool *value)
{
    *value = take(cursor, "True");
    return *value || take(cursor, "False");
}

// Saturates, so that an absurd size is refused as too large.
static bool take_size(Cursor *cursor, size_t *value)
{
    skip_spaces(cursor);
    const char *start = cursor->at;
    for (*value = 0; cursor->at < cursor->end && g_ascii_isdigit(*cursor->at); cursor->at++)
        *value = *value >= SIZE_MAX / 10 ? SIZE_MAX : *value * 10 + (size_t)(*cursor->at - '0');
    if (cursor->at == start)
        return false;
    take(cursor, "L"); // Python 2 marked its long integers
    return true;
}

static bool take_shape(Cursor *cursor, NpyHeader *header)
{
    if (!take(cursor, "("))
        return false;
    header->rank = 0;
    while (!take(cursor, ")")) {
        if (header->rank == NPY_MAX_RANK || !take_size(cursor, &header->shape[header->rank++]))
            return false;
        if (!take(cursor, ","))
            return take(cursor, ")");
    }
    return true;
}

static bool refuse_malformed(GError **error)
{
    return refuse_damaged(error, ".npy", "its header is malformed");
}

static bool refuse_type(char kind, GError **error)
{
    const char *what = "values of an unknown type; save array.astype(numpy.float32)";
    if (kind == 'O')
        what = "Python objects; save array.astype(numpy.float32)";
    else if (kind == 'c')
        what = "complex numbers; save array.real or abs(array)";
    else if (kind == 'S' || kind == 'U')
        what = "strings; save array.astype(numpy.float32)";
    else if (kind == 'M' || kind == 'm')
        what = "dates or times; save array.astype(numpy.int64)";
    else if (kind == 'V')
        what = "records; save one field, array['name']";
    g_set_error(error, ARRAY_FILE_ERROR, ARRAY_FILE_UNSUPPORTED, "the array holds %s", what);
    return false;
}

static bool take_type(Cursor *cursor, NpyHeader *header, GError **error)
{
    static const char *const readable[] = {"b1", "u1", "u2", "u4", "u8", "i1",  "i2",
                                           "i4", "i8", "f2", "f4", "f8", "f16", NULL};
    if (take(cursor, "["))
        return refuse_type('V', error);
    g_autofree char *descr = take_string(cursor);
    if (!descr)
        return refuse_malformed(error);
    const char *code = descr + strspn(descr, "<>|=");
    if (!g_strv_contains(readable, code))
        return refuse_type(code[0], error);
    header->big_endian = descr[0] == '>';
    header->kind = (NpyKind)code[0];
    header->item_size = g_ascii_strtoull(code + 1, NULL, 10);
    return header->item_size <= sizeof(long double) || refuse_type(code[0], error);
}

static bool take_dictionary(Cursor *cursor, NpyHeader *header, GError **error)
{
    bool has_type = false, has_order = false, has_shape = false;
    if (!take(cursor, "{"))
        return refuse_malformed(error);
    while (!take(cursor, "}")) {
        g_autofree char *key = take_string(cursor);
        if (!key || !take(cursor, ":"))
            return refuse_malformed(error);
        if (g_str_equal(key, "descr")) {
            if (!take_type(cursor, header, error))
                return false;
            has_type = true;
        } else if (g_str_equal(key, "fortran_order") && take_bool(cursor, &header->fortran_order)) {
            has_order = true;
        } else if (g_str_equal(key, "shape") && take_shape(cursor, header)) {
            has_shape = true;
        } else {
            return refuse_malformed(error);
        }
        take(cursor, ",");
    }
    return (has_type && has_order && has_shape) || refuse_malformed(error);
}

bool npy_parse_header(const uint8_t *bytes, size_t size, NpyHeader *header, GError **error)
{
    enum { VERSION_AT = sizeof NPY_SIGNATURE - 1, LENGTH_AT = VERSION_AT + 2 };
    uint32_t length = 0;
    if (size < LENGTH_AT + sizeof length)
        return refuse_damaged(error, ".npy", "it is truncated");
    unsigned version = bytes[VERSION_AT];
    if (version < 1 || version > 3) {
        g_set_error(error, ARRAY_FILE_ERROR, ARRAY_FILE_UNSUPPORTED,
                    ".npy format %u is unknown; save it in format 1, 2 or 3 with "
                    "numpy.lib.format.write_array",
                    version);
        return false;
    }
    size_t length_size = version == 1 ? 2 : 4, start = LENGTH_AT + length_size;
    memcpy(&length, bytes + LENGTH_AT, length_size);
    if (length > size - start)
        return refuse_damaged(error, ".npy", "it is truncated");

    *header = (NpyHeader){.data_offset = start + length};
    Cursor cursor = {(const char *)bytes + start, (const char *)bytes + header->data_offset};
    return take_dictionary(&cursor, header, error);
}
