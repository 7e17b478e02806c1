// The buffers and textures that hold one of a plan's arrays.
#pragma once

#include "backends/gles/device.h"

// Texel t of an array is in plane t % planes at pixel t / planes. Pixels run along rows, and
// rows fill pages. Each plane of each page is one layer of an array texture.
typedef struct {
    const PlanArray *spec;
    unsigned channels, planes;
    unsigned outputs; // the texels in a group, which a shader writes to out0, out1 and so on
    unsigned fields;  // the results that are interleaved in each group, at least 1
    unsigned row_bits, page_bits; // log2 of the pixels in a row and of the rows in a page
    size_t pixels, pages;
    GLsizei width, height; // of the texture, which may have room to spare
    GLenum kind;           // GL_TEXTURE_2D if there is one layer, else GL_TEXTURE_2D_ARRAY
    bool fetched;          // some shader reads it as a texture
    bool is_narrow;        // a row is four pixels, with none to spare
    size_t widest_stream;  // of those that read it so
    size_t buffer_words;   // 0 if the array needs no buffer
    GLuint texture;
    GLuint buffers[MAX_FIELDS]; // only separate capture has more than one
    GLuint *framebuffers;       // one a page
    bool texture_stale;         // feedback has written the buffer since the last copy
} GlesArray;

typedef struct {
    GLenum format, type;
} GlesPixelFormat;

// How GL names an array's texels in host memory.
GlesPixelFormat gles_pixel_format(const GlesArray *array, unsigned channels);
GLuint gles_buffer_create(size_t words, const uint32_t *contents, GLenum usage);
// Makes as many buffers as the array's fields need, `buffer_words` long in all.
void gles_array_create_buffers(GlesArray *array, const GlesDevice *device);
void gles_array_create_texture(GlesArray *array);
bool gles_array_create_framebuffers(GlesArray *array, GError **error);
void gles_array_destroy(GlesArray *array);

static inline size_t gles_row_pixels(const GlesArray *array)
{
    return (size_t)1 << array->row_bits;
}

static inline size_t gles_page_pixels(const GlesArray *array)
{
    return gles_row_pixels(array) << array->page_bits;
}

static inline size_t gles_rows(const GlesArray *array)
{
    return div_up(array->pixels, gles_row_pixels(array));
}

// Those in use on the first page.
static inline size_t gles_page_rows(const GlesArray *array)
{
    return MIN(gles_rows(array), (size_t)1 << array->page_bits);
}

static inline unsigned gles_buffer_count(const GlesArray *array)
{
    return array->spec->separate ? array->fields : 1;
}
