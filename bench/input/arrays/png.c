// Uses libpng's full interface, since the simplified one corrects gamma.
#include "bench/input/arrays/decoder.h"

#include <png.h>

typedef struct {
    const uint8_t *at, *end;
    ArrayFile *file;
    uint16_t *samples; // rows of a 16-bit image, as RGBA
} PngReader;

static void read_bytes(png_structp png, png_bytep to, size_t size)
{
    PngReader *reader = png_get_io_ptr(png);
    if (size > (size_t)(reader->end - reader->at))
        png_error(png, "it is truncated");
    memcpy(to, reader->at, size);
    reader->at += size;
}

static void on_error(png_structp png, png_const_charp message)
{
    refuse_damaged(png_get_error_ptr(png), "PNG", message);
    png_longjmp(png, 1);
}

static void ignore_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED png_const_charp message)
{
}

// The value of a 16-bit pixel is its luma in all 16 bits, which for grey is the grey itself.
static void store_deep_row(ArrayFile *file, size_t first, const uint16_t *rgba, size_t width)
{
    for (size_t i = first; i < first + width; i++, rgba += 4) {
        file->words[i] = (54U * rgba[0] + 183U * rgba[1] + 19U * rgba[2] + 128) >> 8;
        file->high_bytes[i] = 0;
        for (size_t channel = 0; channel < 4; channel++)
            file->high_bytes[i] |= (uint32_t)(rgba[channel] >> 8) << 8 * channel;
        if (!file->note && (rgba[0] != rgba[1] || rgba[0] != rgba[2] || rgba[3] != UINT16_MAX))
            file->note = g_strdup("each 16-bit pixel is read as its luma, without colour or alpha");
    }
}

static bool read_deep_rows(png_structp png, PngReader *reader, size_t height, size_t width,
                           int passes, GError **error)
{
    ArrayFile *file = reader->file;
    // Each pass of an interlaced image adds to the rows of the last.
    size_t kept_rows = passes > 1 ? height : 1;
    file->type = TYPE_U32;
    file->high_bytes = allocate_values(file->count, sizeof *file->high_bytes, error);
    if (!file->high_bytes)
        return false;
    reader->samples = allocate_values(kept_rows * width, 4 * sizeof *reader->samples, error);
    if (!reader->samples)
        return false;
    for (int pass = 1; pass <= passes; pass++) {
        for (size_t row = 0; row < height; row++) {
            uint16_t *rgba = reader->samples + row % kept_rows * width * 4;
            png_read_row(png, (png_bytep)rgba, NULL);
            if (pass == passes)
                store_deep_row(file, row * width, rgba, width);
        }
    }
    return true;
}

static bool read_image(png_structp png, png_infop info, PngReader *reader, GError **error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, reader, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); // our own limit is on the area
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); // skip all metadata
    png_read_info(png, info);

    size_t height = png_get_image_height(png, info), width = png_get_image_width(png, info);
    reader->file = array_file_new(TYPE_RGBA8, (size_t[]){height, width}, 2, error);
    if (!reader->file)
        return false;

    png_set_expand(png);
    png_set_swap(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_bit_depth(png, info) == 8) {
        for (int pass = 0; pass < passes; pass++)
            for (size_t row = 0; row < height; row++)
                png_read_row(png, (png_bytep)(reader->file->words + row * width), NULL);
    } else if (!read_deep_rows(png, reader, height, width, passes, error)) {
        return false;
    }
    png_read_end(png, NULL);
    return true;
}

ArrayFile *decode_png(const uint8_t *bytes, size_t size, GError **error)
{
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    PngReader reader = {.at = bytes, .end = bytes + size};
    if (!info)
        refuse_damaged(error, "PNG", "libpng did not start");
    else if (!read_image(png, info, &reader, error))
        array_file_free(g_steal_pointer(&reader.file));
    png_destroy_read_struct(&png, &info, NULL);
    g_free(reader.samples);
    return reader.file;
}
