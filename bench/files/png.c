// Uses libpng's full interface, since the simplified one corrects gamma.
#include "bench/files/decoder.h"

#include <png.h>

typedef struct {
    const uint8_t *at, *end;
    ArrayFile *file;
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
    if (png_get_bit_depth(png, info) == 16)
        reader->file->note = g_strdup("16-bit channels narrowed to their high bytes");

    png_set_expand(png);
    png_set_strip_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFF, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t row = 0; row < height; row++)
            png_read_row(png, (png_bytep)(reader->file->words + row * width), NULL);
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
    return reader.file;
}
