#include "bench/input/arrays/npy_header.h"

#include "bench/input/arrays/decoder.h"

#define KEY(name) "['\"]" name "['\"]\\s*:\\s*"
// A list in place of a string describes records.
#define DESCR KEY("descr") "(?:['\"](?<descr>[^'\"]*)['\"]|(?<descr>\\[).*\\])"
#define ORDER KEY("fortran_order") "(?<order>True|False)"
// Python 2 ended its long integers with L.
#define SHAPE KEY("shape") "(?<shape>\\((?:\\s*\\d+L?\\s*(?:,|(?=\\))))*\\s*\\))"
#define DICTIONARY "(?J)^\\s*{(?:\\s*(?:" DESCR "|" ORDER "|" SHAPE ")\\s*,?){3}\\s*}"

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
    else if (kind == 'V' || kind == '[')
        what = "records; save one field, array['name']";
    return refuse_file(error, "the array holds %s", what);
}

static bool read_type(const char *descr, NpyHeader *header, GError **error)
{
    static const char *const readable[] = {"b1", "u1", "u2", "u4", "u8", "i1",  "i2",
                                           "i4", "i8", "f2", "f4", "f8", "f16", NULL};
    const char *code = descr + strspn(descr, "<>|=");
    if (!g_strv_contains(readable, code))
        return refuse_type(code[0], error);
    header->big_endian = descr[0] == '>';
    header->kind = (NpyKind)code[0];
    header->item_size = strtoul(code + 1, NULL, 10);
    return header->item_size <= sizeof(long double) || refuse_type(code[0], error);
}

static bool read_dictionary(const char *text, size_t length, NpyHeader *header, GError **error)
{
    g_autoptr(GRegex) dictionary = g_regex_new(DICTIONARY, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    bool found = g_regex_match_full(dictionary, text, (gssize)length, 0, 0, &match, NULL);
    g_autofree char *descr = found ? g_match_info_fetch_named(match, "descr") : NULL;
    g_autofree char *order = found ? g_match_info_fetch_named(match, "order") : NULL;
    g_autofree char *shape = found ? g_match_info_fetch_named(match, "shape") : NULL;
    // An absurd size saturates, and is refused as too large.
    char *side = shape;
    while (side && (side = strpbrk(side, "0123456789")) && header->rank < NPY_MAX_RANK)
        header->shape[header->rank++] = strtoul(side, &side, 10);
    if (!descr || !order || !*order || !shape || !*shape || side)
        return refuse_damaged(error, ".npy", "its header is malformed");
    header->fortran_order = *order == 'T';
    return read_type(descr, header, error);
}

bool npy_parse_header(const uint8_t *bytes, size_t size, NpyHeader *header, GError **error)
{
    enum { VERSION_AT = sizeof NPY_SIGNATURE - 1, LENGTH_AT = VERSION_AT + 2 };
    uint32_t length = 0;
    if (size < LENGTH_AT + sizeof length)
        return refuse_damaged(error, ".npy", "it is truncated");
    unsigned version = bytes[VERSION_AT];
    if (version < 1 || version > 3)
        return refuse_file(error,
                           ".npy format %u is unknown; save it in format 1, 2 or 3 with "
                           "numpy.lib.format.write_array",
                           version);
    size_t length_size = version == 1 ? 2 : 4, start = LENGTH_AT + length_size;
    memcpy(&length, bytes + LENGTH_AT, length_size);
    if (length > size - start)
        return refuse_damaged(error, ".npy", "it is truncated");

    *header = (NpyHeader){.data_offset = start + length};
    return read_dictionary((const char *)bytes + start, length, header, error);
}
