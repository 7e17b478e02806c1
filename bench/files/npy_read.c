// Converts the data of a .npy file to 32-bit words in C order.
#include "bench/files/decoder.h"
#include "bench/files/npy_header.h"

#include <inttypes.h>
#include <math.h>

// Items may be unaligned. With a constant size this compiles to a load and a byte swap.
static inline uint64_t unsigned_item(const uint8_t *item, size_t size, bool big_endian)
{
    uint64_t bits = 0;
    memcpy(&bits, item, size);
    return big_endian ? GUINT64_SWAP_LE_BE(bits) >> (64 - 8 * size) : bits;
}

static uint32_t half_to_word(uint32_t half)
{
    uint32_t sign = (half & 0x8000) << 16, magnitude = half & 0x7FFF;
    if (magnitude >= 0x7C00)
        return sign | 0x7F800000 | magnitude << 13;
    if (magnitude < 0x0400)
        return sign | float_to_word((float)magnitude * 0x1p-24f);
    return sign | ((magnitude << 13) + ((127 - 15) << 23));
}

// Items of up to 32 bits, all of which fit a word exactly.
static inline void widen(const NpyHeader *header, const uint8_t *data, size_t size, ArrayFile *file)
{
    uint32_t sign_bit = header->kind == NPY_SIGNED ? 1u << (8 * size - 1) : 0;
    for (size_t i = 0; i < file->count; i++) {
        uint32_t bits = (uint32_t)unsigned_item(data + i * size, size, header->big_endian);
        if (size == 1 && header->kind == NPY_BOOL)
            file->words[i] = bits != 0;
        else if (size == 2 && header->kind == NPY_FLOAT)
            file->words[i] = half_to_word(bits);
        else
            file->words[i] = (bits ^ sign_bit) - sign_bit;
    }
}

// The C-order index of the item at `position` in a Fortran-order array.
static size_t c_index(const size_t *shape, size_t rank, size_t position)
{
    size_t index = 0;
    for (size_t axis = 0; axis < rank; axis++) {
        index = index * shape[axis] + position % shape[axis];
        position /= shape[axis];
    }
    return index;
}

static bool refuse_value(const NpyHeader *header, size_t position, const char *value,
                         const char *fault, GError **error)
{
    g_set_error(error, ARRAY_FILE_ERROR, ARRAY_FILE_OUT_OF_RANGE,
                "the value at index %zu, %s, %s; scale or clip the array",
                header->fortran_order ? c_index(header->shape, header->rank, position) : position,
                value, fault);
    return false;
}

static bool narrow_integers(const NpyHeader *header, const uint8_t *data, ArrayFile *file,
                            GError **error)
{
    bool is_signed = header->kind == NPY_SIGNED, all_fit_i32 = is_signed, all_fit_u32 = true;
    for (size_t i = 0; i < file->count; i++) {
        uint64_t bits = unsigned_item(data + i * 8, 8, header->big_endian);
        bool fits_i32 = is_signed && (int64_t)bits == (int32_t)bits, fits_u32 = bits <= UINT32_MAX;
        all_fit_i32 &= fits_i32;
        all_fit_u32 &= fits_u32;
        if (!all_fit_i32 && !all_fit_u32) {
            g_autofree char *value = is_signed ? g_strdup_printf("%" PRId64, (int64_t)bits)
                                               : g_strdup_printf("%" PRIu64, bits);
            return refuse_value(header, i, value,
                                fits_i32 || fits_u32
                                    ? "does not fit the same 32-bit type as the other values"
                                    : "does not fit 32 bits",
                                error);
        }
        file->words[i] = (uint32_t)bits;
    }
    file->type = all_fit_i32 ? TYPE_I32 : TYPE_U32;
    return true;
}

// Like NumPy, takes a 16-byte float to be this machine's long double.
static long double wide_float_item(const NpyHeader *header, const uint8_t *item)
{
    if (header->item_size == sizeof(double)) {
        uint64_t bits = unsigned_item(item, 8, header->big_endian);
        double value;
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    uint64_t halves[2];
    halves[header->big_endian] = unsigned_item(item, 8, header->big_endian);
    halves[!header->big_endian] = unsigned_item(item + 8, 8, header->big_endian);
    long double value;
    memcpy(&value, halves, sizeof value);
    return value;
}

static bool narrow_floats(const NpyHeader *header, const uint8_t *data, ArrayFile *file,
                          GError **error)
{
    for (size_t i = 0; i < file->count; i++) {
        long double wide = wide_float_item(header, data + i * header->item_size);
        float narrow = (float)wide;
        if (isinf(narrow) && isfinite(wide)) {
            g_autofree char *value = g_strdup_printf("%Lg", wide);
            return refuse_value(header, i, value, "is too large for f32", error);
        }
        file->words[i] = float_to_word(narrow);
    }
    file->note = g_strdup_printf("float%zu narrowed to f32", 8 * header->item_size);
    return true;
}

static bool convert(const NpyHeader *header, const uint8_t *data, ArrayFile *file, GError **error)
{
    // Each constant size gets a loop of its own from the compiler.
    if (header->item_size == 1)
        widen(header, data, 1, file);
    else if (header->item_size == 2)
        widen(header, data, 2, file);
    else if (header->item_size == 4)
        widen(header, data, 4, file);
    else if (header->kind == NPY_FLOAT)
        return narrow_floats(header, data, file, error);
    else
        return narrow_integers(header, data, file, error);
    return true;
}

// Goes in strips a cache line wide, so that neither side is walked a word a line.
static void transpose(const uint32_t *from, size_t column_stride, uint32_t *to, size_t row_stride,
                      size_t rows, size_t columns)
{
    enum { STRIP = 16 };
    for (size_t left = 0; left < columns; left += STRIP)
        for (size_t row = 0; row < rows; row++)
            for (size_t column = left; column < MIN(left + STRIP, columns); column++)
                to[row * row_stride + column] = from[column * column_stride + row];
}

// Transposes the plane of the first and last axes, for each index of the axes between them.
static bool reorder_from_fortran(const NpyHeader *header, ArrayFile *file, GError **error)
{
    size_t shape[NPY_MAX_RANK], rank = 0;
    for (size_t axis = 0; axis < header->rank; axis++)
        if (header->shape[axis] > 1)
            shape[rank++] = header->shape[axis];
    if (rank < 2)
        return true;
    uint32_t *ordered = allocate_words(file->count, error);
    if (!ordered)
        return false;

    size_t rows = shape[0], columns = shape[rank - 1], planes = file->count / rows / columns;
    for (size_t plane = 0; plane < planes; plane++)
        transpose(file->words + plane * rows, planes * rows,
                  ordered + c_index(shape + 1, rank - 2, plane) * columns, planes * columns, rows,
                  columns);
    g_free(file->words);
    file->words = ordered;
    return true;
}

static ElementType type_for(NpyKind kind)
{
    if (kind == NPY_FLOAT)
        return TYPE_F32;
    return kind == NPY_SIGNED ? TYPE_I32 : TYPE_U32;
}

ArrayFile *decode_npy(const uint8_t *bytes, size_t size, GError **error)
{
    NpyHeader header;
    if (!npy_parse_header(bytes, size, &header, error))
        return NULL;
    g_autoptr(ArrayFile) file =
        array_file_new(type_for(header.kind), header.shape, header.rank, error);
    if (!file)
        return NULL;

    size_t stored = (size - header.data_offset) / header.item_size;
    if (stored < file->count) {
        g_autofree char *cause =
            g_strdup_printf("it is truncated after %zu of %zu values", stored, file->count);
        refuse_damaged(error, ".npy", cause);
        return NULL;
    }
    if (!convert(&header, bytes + header.data_offset, file, error) ||
        (header.fortran_order && !reorder_from_fortran(&header, file, error)))
        return NULL;
    return g_steal_pointer(&file);
}
