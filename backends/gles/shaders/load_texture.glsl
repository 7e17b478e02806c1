// Loads from the array NAME, held in a texture.
// Its texels are dealt round to its planes. In a plane they run along rows, and rows fill pages.
// Each plane of a page is one layer.
//
// defines   NAME_FORMAT     FORMAT_WORD, FORMAT_BYTES, or else one that is read as floats
//           NAME_CHANNELS   the words in a texel, 1 or 4
//           NAME_PLANES     the render targets that wrote it
//           NAME_PAGED      1 if it has several pages
//           NAME_STREAM     the words that belong to each invocation, or 0
//           NAME_IN_ROW     1 if those all lie in one row
//           NAME_ALIGNED    1 if they are the one texel at this fragment's own position
//           SOFTWARE        1 if the driver runs on the host's cores
// uniforms  NAME_shape      log2 of the pixels in a row and of the rows in a page
//           NAME_step       the size of a texel in texture coordinates
// bindings  NAME_texture. wrapper.c repeats this file for each such binding
// uses      invocation and locate from store.glsl
// gives     NAME_at(i), NAME_at4(q), NAME_word(), NAME_quad(k)

#if NAME_FORMAT == FORMAT_WORD
#define NAME_BITS uvec4
#elif NAME_FORMAT == FORMAT_BYTES
uvec4 NAME_BITS(vec4 texel)
{
    uvec4 bytes = uvec4(ivec4(texel * 255.0 + 0.5)) << uvec4(0u, 8u, 16u, 24u);
    return uvec4(bytes.r | bytes.g | bytes.b | bytes.a);
}
#else
#define NAME_BITS floatBitsToUint
#endif

#if NAME_FORMAT == FORMAT_WORD && (NAME_PAGED || NAME_PLANES > 1)
uniform usampler2DArray NAME_texture;
#elif NAME_FORMAT == FORMAT_WORD
uniform usampler2D NAME_texture;
#elif NAME_PAGED || NAME_PLANES > 1
uniform sampler2DArray NAME_texture;
#else
uniform sampler2D NAME_texture;
#endif

// The texel `right` columns on from pixel `at`, in the same row.
uvec4 NAME_load(uint at, uint right, uint plane)
{
#if NAME_PAGED
    ivec3 texel = ivec3(locate(at, NAME_shape)) * ivec3(1, 1, NAME_PLANES) + ivec3(0, 0, plane);
#else
    ivec3 texel = ivec3(at & ((1u << NAME_shape.x) - 1u), at >> NAME_shape.x, plane);
#endif
#if SOFTWARE
    // llvmpipe samples a third faster than it fetches, which has to check its bounds.
    vec2 centre = (vec2(texel.xy) + vec2(float(right) + 0.5, 0.5)) * NAME_step;
#if NAME_PAGED || NAME_PLANES > 1
    return NAME_BITS(textureLod(NAME_texture, vec3(centre, texel.z), 0.0));
#else
    return NAME_BITS(textureLod(NAME_texture, centre, 0.0));
#endif
#elif NAME_PAGED || NAME_PLANES > 1
    return NAME_BITS(texelFetch(NAME_texture, texel + ivec3(right, 0, 0), 0));
#else
    return NAME_BITS(texelFetch(NAME_texture, texel.xy + ivec2(right, 0), 0));
#endif
}

#define NAME_TEXEL(t) NAME_load((t) / uint(NAME_PLANES), 0u, (t) % uint(NAME_PLANES))

// Word i, and words 4q to 4q + 3. Past the end they are anything at all.
#if NAME_CHANNELS == 1
uint NAME_at(uint i) { return NAME_load(i, 0u, 0u).x; }
uvec4 NAME_at4(uint q)
{
    return uvec4(NAME_load(4u * q, 0u, 0u).x, NAME_load(4u * q, 1u, 0u).x,
                 NAME_load(4u * q, 2u, 0u).x, NAME_load(4u * q, 3u, 0u).x);
}
#else
uint NAME_at(uint i)
{
    uvec4 quad = NAME_TEXEL(i >> 2);
    uvec2 pair = (i & 2u) == 0u ? quad.xy : quad.zw;
    return (i & 1u) == 0u ? pair.x : pair.y;
}
#define NAME_at4(q) NAME_TEXEL(q)
#endif

// This invocation's own part of a stream: its one word, or quad k of several.
#if NAME_ALIGNED && SOFTWARE
#define NAME_quad(k) NAME_BITS(textureLod(NAME_texture, gl_FragCoord.xy * NAME_step, 0.0))
#elif NAME_ALIGNED
#define NAME_quad(k) NAME_BITS(texelFetch(NAME_texture, ivec2(gl_FragCoord.xy), 0))
#elif NAME_IN_ROW
#define NAME_quad(k) \
    NAME_load(invocation * uint(NAME_STREAM / 4 / NAME_PLANES), (k) / uint(NAME_PLANES), \
              (k) % uint(NAME_PLANES))
#else
#define NAME_quad(k) NAME_at4(invocation * uint(NAME_STREAM / 4) + (k))
#endif
#if NAME_ALIGNED
#define NAME_word() NAME_quad(0u).x
#else
#define NAME_word() NAME_at(invocation)
#endif
