// How a user's kernel reads and writes each type. `kernel_group` is what an invocation stores.
// defines:  KERNEL_WORDS (UNROLL_KERNEL_WORDS)
uint kernel_group[KERNEL_WORDS];

void kernel_clear(uint k) { kernel_group[k] = 0u; }
void kernel_clear_group() { UNROLL_KERNEL_WORDS(kernel_clear) }

vec4 kernel_unpack(uint word)
{
    return vec4(uvec4(word) >> uvec4(0u, 8u, 16u, 24u) & 255u) / 255.0;
}

uint kernel_pack(vec4 colour)
{
    uvec4 bytes = uvec4(clamp(colour, 0.0, 1.0) * 255.0 + 0.5) << uvec4(0u, 8u, 16u, 24u);
    return bytes.r | bytes.g | bytes.b | bytes.a;
}

float kernel_half(uint word, uint i) { return unpackHalf2x16(word >> 16u * (i & 1u)).x; }

// To the nearest, and to even. packHalf2x16 may round either way, or lose what is out of range.
void kernel_keep_half(uint first, uint k, float value)
{
    uint word = floatBitsToUint(value);
    uint size = word & 0x7FFFFFFFu;
    uint bits = min((size - 0x38000000u + 0xFFFu + (size >> 13 & 1u)) >> 13, 0x7C00u);
    bits = size < 0x38800000u ? uint(roundEven(abs(value) * 16777216.0)) : bits;
    bits = size > 0x7F800000u ? 0x7E00u : bits;
    kernel_group[first + k / 2u] |= (bits | word >> 16 & 0x8000u) << 16u * (k & 1u);
}

vec2 kernel_pair(uvec4 quad, uint i) { return uintBitsToFloat((i & 1u) == 0u ? quad.xy : quad.zw); }

void kernel_keep_pair(uint first, vec2 value)
{
    kernel_group[first] = floatBitsToUint(value.x);
    kernel_group[first + 1u] = floatBitsToUint(value.y);
}

void kernel_keep_quad(uint first, vec4 value)
{
    kernel_keep_pair(first, value.xy);
    kernel_keep_pair(first + 2u, value.zw);
}

uint kernel_index(ivec3 p, ivec3 size)
{
    p = clamp(p, ivec3(0), size - 1);
    return uint((p.z * size.y + p.y) * size.x + p.x);
}

// Where rows are whole quads, a word is read as the start of its quad and its place in that. Both go
// by its distance from the invocation's first element, which in a stencil is a constant. The
// compiler then sees that neighbours share a quad, and loads it once.
int kernel_first_x = 0;

uint kernel_quad_index(ivec3 p, ivec3 size)
{
    return kernel_index(ivec3(kernel_first_x + (p.x - kernel_first_x & ~3), p.yz), size);
}

uint kernel_word_of(uvec4 quad, int x, int width)
{
    int offset = x - kernel_first_x;
    uvec2 pair = (offset & 2) == 0 ? quad.xy : quad.zw;
    return x < 0 ? quad.x : x >= width ? quad.w : (offset & 1) == 0 ? pair.x : pair.y;
}

#define KERNEL_INPUT(type, name) \
    type name(ivec2 at_) { return name(ivec3(at_, 0)); } \
    type name(int x_) { return name(ivec3(x_, 0, 0)); } \
    type name(int x_, int y_) { return name(ivec3(x_, y_, 0)); } \
    type name(int x_, int y_, int z_) { return name(ivec3(x_, y_, z_)); }
