// What a kernel writes with. It defines gather(i), which stores group i of the target, or
// scatter(i), which stores one group and calls place() with the group to blend it into.
#include "gles/shaders/uniforms.glsl"

// A shape is log2 of the places in a row and of the rows in a page. Gives column, row and page.
uvec3 locate(uint at, uvec2 shape)
{
    uint row = at >> shape.x;
    return uvec3(uvec2(at, row) & ((uvec2(1u) << shape) - 1u), row >> shape.y);
}

uint invocation;
uint destination;
uvec4 result[(GROUP + 3) / 4];

void store_quad(uint k, uvec4 words) { result[k] = words; }
void store_word(uint k, uint word) { result[k >> 2][k & 3u] = word; }
void place(uint group) { destination = group; }
