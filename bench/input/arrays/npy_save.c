#include "bench/input/arrays/decoder.h"
#include "bench/input/arrays/npy_header.h"

// Format 1, padded as NumPy pads it so that the data is aligned.
static GString *format_header(ElementType type, const size_t *shape, size_t rank)
{
    static const char *const descrs[KERNEL_TYPE_COUNT] = {"<u4", "<i4", "<f4", "|u1",
                                                          "<f2", "<f4", "<f4"};
    static const char *const last_axes[KERNEL_TYPE_COUNT] = {"", "", "", "4,", "", "2,", "4,"};
    enum { PREAMBLE_SIZE = 10, ALIGNMENT = 64 };

    GString *header = g_string_new_len(NPY_SIGNATURE "\1\0\0\0", PREAMBLE_SIZE);
    g_string_append_printf(header, "{'descr': '%s', 'fortran_order': False, 'shape': (",
                           descrs[type]);
    for (size_t axis = 0; axis < rank; axis++)
        g_string_append_printf(header, "%zu,", shape[axis]);
    g_string_append_printf(header, "%s)}", last_axes[type]);
    while ((header->len + 1) % ALIGNMENT != 0)
        g_string_append_c(header, ' ');
    g_string_append_c(header, '\n');

    uint16_t length = (uint16_t)(header->len - PREAMBLE_SIZE);
    memcpy(header->str + PREAMBLE_SIZE - sizeof length, &length, sizeof length);
    return header;
}

bool npy_save(const char *path, ElementType type, const uint32_t *words, const size_t *shape,
              size_t rank, GError **error)
{
    g_autoptr(GString) header = format_header(type, shape, rank);
    size_t data_size = type_bits(type) / 8;
    for (size_t axis = 0; axis < rank; axis++)
        data_size *= shape[axis];

    g_autofree char *content = g_try_malloc(header->len + data_size);
    if (!content)
        return refuse_file(error, "%s: there is not enough memory to write it; use a smaller size",
                           path);
    memcpy(content, header->str, header->len);
    memcpy(content + header->len, words, data_size);
    return g_file_set_contents(path, content, (gssize)(header->len + data_size), error);
}
