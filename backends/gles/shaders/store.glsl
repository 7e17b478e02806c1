// What a kernel writes with. It defines gather(i), which stores group i of the target, or
// scatter(i), which stores one group and calls place() with the group to blend it into.
//
// defines   RESULT_TEXELS   the texels in a group
// gives     store_word, store_quad and place to the kernel; result and destination to the wrapper;
//           invocation, which the wrapper sets

#include "gles/shaders/uniforms.glsl"

// A shape is log2 of the pixels in a row and of the rows in a page. Gives column, row and page.
uvec3 locate(uint at, uvec2 shape)
{
    uint row = at >> shape.x;
    return uvec3(uvec2(at, row) & ((uvec2(1u) << shape) - 1u), row >> shape.y);
}

// Globals start at 0 only because Mesa warns of any that is read above its first assignment.
uint invocation = 0u;
uint destination = 0u;
uvec4 result[RESULT_TEXELS];

void store_quad(uint k, uvec4 words) { result[k] = words; }
void store_word(uint k, uint word) { result[k >> 2][k & 3u] = word; }
void place(uint group) { destination = group; }
