// Loads from the array NAME, held in a texture. Texel t is in plane t % PLANES at place
// t / PLANES; places run along rows, rows fill pages, and each plane of a page is one layer.

#if NAME_FORMAT == 0 && (NAME_PAGED || NAME_PLANES > 1)
uniform usampler2DArray NAME_texture;
#elif NAME_FORMAT == 0
uniform usampler2D NAME_texture;
#elif NAME_PAGED || NAME_PLANES > 1
uniform sampler2DArray NAME_texture;
#else
uniform sampler2D NAME_texture;
#endif
uniform uvec2 NAME_shape;
uniform vec2 NAME_step; // from one texel to the next

uvec4 NAME_texel(uint t)
{
    uint at = t / uint(NAME_PLANES);
    ivec3 texel = ivec3(locate(at, NAME_shape));
#if !NAME_PAGED
    texel.yz = ivec2(at >> NAME_shape.x, 0);
#endif
    texel.z = texel.z * NAME_PLANES + int(t % uint(NAME_PLANES));

    // llvmpipe samples a third faster than it fetches, which has to check its bounds.
    vec3 centre = vec3((vec2(texel.xy) + 0.5) * NAME_step, texel.z);
#if NAME_PAGED || NAME_PLANES > 1
#define NAME_LOAD (SOFTWARE == 1 ? textureLod(NAME_texture, centre, 0.0) : texelFetch(NAME_texture, texel, 0))
#else
#define NAME_LOAD (SOFTWARE == 1 ? textureLod(NAME_texture, centre.xy, 0.0) : texelFetch(NAME_texture, texel.xy, 0))
#endif
#if NAME_FORMAT == 0
    return NAME_LOAD;
#else
    return floatBitsToUint(NAME_LOAD);
#endif
}

// Word i, and words 4q to 4q + 3. Past the end they are anything at all.
#if NAME_CHANNELS == 1
uint NAME_at(uint i) { return NAME_texel(i).x; }
uvec4 NAME_at4(uint q)
{
    uint i = 4u * q;
    return uvec4(NAME_at(i), NAME_at(i + 1u), NAME_at(i + 2u), NAME_at(i + 3u));
}
#else
uint NAME_at(uint i)
{
    uvec4 quad = NAME_texel(i >> 2);
    uvec2 pair = (i & 2u) == 0u ? quad.xy : quad.zw;
    return (i & 1u) == 0u ? pair.x : pair.y;
}
uvec4 NAME_at4(uint q) { return NAME_texel(q); }
#endif

// This invocation's own part of a stream: its one word, or quad k of several.
uint NAME_word() { return NAME_at(invocation); }
uvec4 NAME_quad(uint k) { return NAME_at4(invocation * uint(NAME_STREAM / 4) + k); }
