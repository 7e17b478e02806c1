#include "bench/input/arrays/decoder.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

#include <jerror.h>

typedef struct {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr handlers;
    jmp_buf on_failure;
    ArrayFile *file;
    GError **error;
} JpegReader;

static void on_error(j_common_ptr jpeg)
{
    JpegReader *reader = jpeg->client_data;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        refuse_file(reader->error, "there is not enough memory to decode it; save a part of it");
    else
        refuse_damaged(reader->error, "JPEG",
                       jpeg->err->msg_code == JWRN_JPEG_EOF ? "it is truncated" : message);
    longjmp(reader->on_failure, 1);
}

// libjpeg only warns of missing or corrupt data, and makes pixels up. Its other warnings are
// about harmless quirks of real cameras.
static void on_message(j_common_ptr jpeg, int level)
{
    int code = jpeg->err->msg_code;
    bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                    code == JWRN_ADOBE_XFORM || code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless)
        on_error(jpeg);
}

static bool read_image(JpegReader *reader, const uint8_t *bytes, size_t size)
{
    if (setjmp(reader->on_failure))
        return false;
    j_decompress_ptr jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg_mem_src(jpeg, bytes, size);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_CMYK)
        return refuse_file(reader->error, "this JPEG is in CMYK; convert it to RGB");

    size_t height = jpeg->image_height, width = jpeg->image_width;
    reader->file = array_file_new(TYPE_RGBA8, (size_t[]){height, width}, 2, reader->error);
    if (!reader->file)
        return false;
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < height) {
        JSAMPROW row = (JSAMPROW)(reader->file->words + jpeg->output_scanline * width);
        jpeg_read_scanlines(jpeg, &row, 1);
    }
    jpeg_finish_decompress(jpeg);
    return true;
}

ArrayFile *decode_jpeg(const uint8_t *bytes, size_t size, GError **error)
{
    JpegReader reader = {.error = error};
    reader.jpeg.client_data = &reader;
    reader.jpeg.err = jpeg_std_error(&reader.handlers);
    reader.handlers.error_exit = on_error;
    reader.handlers.emit_message = on_message;
    if (!read_image(&reader, bytes, size))
        array_file_free(g_steal_pointer(&reader.file));
    jpeg_destroy_decompress(&reader.jpeg);
    return reader.file;
}
