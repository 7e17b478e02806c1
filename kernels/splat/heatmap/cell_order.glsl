// Where a cell lies in an array: in rows of `pitch` cells, or if TILED in tiles of 4 by 4 for
// blur.glsl, each of which is four quads.
// defines:  TILED
// uniforms: pitch
uint index_of(ivec2 cell)
{
    uvec2 at = uvec2(cell);
#if TILED
    return (at.y & ~3u) * pitch + (at.x & ~3u) * 4u + (at.y & 3u) * 4u + (at.x & 3u);
#else
    return at.y * pitch + at.x;
#endif
}
