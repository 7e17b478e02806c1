// Converts the data of a .npy file to 32-bit words in C order, and wider items to doubles too.
#include "bench/input/arrays/decoder.h"
#include "bench/input/arrays/npy_header.h"

#include <math.h>

// Items may be unaligned. With a constant size this compiles to a load and a byte swap.
static inline uint64_t unsigned_item(const uint8_t *item, size_t size, bool big_endian)
{
    uint64_t bits = 0;
    memcpy(&bits, item, size);
    return big_endian ? GUINT64_SWAP_LE_BE(bits) >> (64 - 8 * size) : bits;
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

// Like NumPy, takes a 16-byte float to be this machine's long double.
static double long_double_item(const uint8_t *item, bool big_endian)
{
    uint64_t halves[2];
    halves[big_endian] = unsigned_item(item, 8, big_endian);
    halves[!big_endian] = unsigned_item(item + 8, 8, big_endian);
    long double value;
    memcpy(&value, halves, sizeof value);
    // Rounding must not make a fraction pass for a whole number, or a number for infinity.
    double rounded = (double)value;
    return rounded == floor(rounded) ? nexttoward(rounded, value) : rounded;
}

static double wide_item(const NpyHeader *header, const uint8_t *item)
{
    if (header->item_size > sizeof(double))
        return long_double_item(item, header->big_endian);
    uint64_t bits = unsigned_item(item, 8, header->big_endian);
    if (header->kind != NPY_FLOAT)
        return header->kind == NPY_SIGNED ? (double)(int64_t)bits : (double)bits;
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Goes in strips a cache line wide, so that neither side is walked an item a line.
static inline void transpose(const uint8_t *from, size_t column_stride, uint8_t *to,
                             size_t row_stride, size_t rows, size_t columns, size_t size)
{
    enum { STRIP = 16 };
    for (size_t left = 0; left < columns; left += STRIP)
        for (size_t row = 0; row < rows; row++)
            for (size_t column = left; column < MIN(left + STRIP, columns); column++)
                memcpy(to + (row * row_stride + column) * size,
                       from + (column * column_stride + row) * size, size);
}

// Takes `items` over, and returns them in C order. For Fortran order, it transposes the plane of
// the first and last axes, for each index of the axes between them.
static inline void *in_c_order(const NpyHeader *header, void *items, size_t count, size_t size,
                               GError **error)
{
    size_t shape[NPY_MAX_RANK], rank = 0;
    for (size_t axis = 0; axis < header->rank; axis++)
        if (header->shape[axis] > 1)
            shape[rank++] = header->shape[axis];
    if (!header->fortran_order || rank < 2)
        return items;

    g_autofree uint8_t *from = items;
    uint8_t *to = allocate_values(count, size, error);
    size_t rows = shape[0], columns = shape[rank - 1], planes = count / rows / columns;
    for (size_t plane = 0; to && plane < planes; plane++)
        transpose(from + plane * rows * size, planes * rows,
                  to + c_index(shape + 1, rank - 2, plane) * columns * size, planes * columns, rows,
                  columns, size);
    return to;
}

static bool read_wide(const NpyHeader *header, const uint8_t *data, ArrayFile *file, GError **error)
{
    double *doubles = allocate_values(file->count, sizeof *doubles, error);
    if (!doubles)
        return false;
    for (size_t i = 0; i < file->count; i++)
        doubles[i] = wide_item(header, data + i * header->item_size);
    file->doubles = in_c_order(header, doubles, file->count, sizeof *doubles, error);
    if (!file->doubles)
        return false;
    if (header->kind == NPY_FLOAT || !narrow_to_integers(file))
        narrow_to_floats(file, header->item_size > sizeof(double) ? "float128" : "float64");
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
    else
        return read_wide(header, data, file, error);
    file->words = in_c_order(header, file->words, file->count, sizeof *file->words, error);
    return file->words != NULL;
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
    return convert(&header, bytes + header.data_offset, file, error) ? g_steal_pointer(&file)
                                                                     : NULL;
}
