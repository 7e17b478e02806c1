// How a user's kernel reads its inputs, and turns colours to and from words.
// bindings: values (values_at)
vec4 kernel_unpack(uint word)
{
    return vec4(uvec4(word) >> uvec4(0u, 8u, 16u, 24u) & 255u) / 255.0;
}

uint kernel_pack(vec4 colour)
{
    uvec4 bytes = uvec4(clamp(colour, 0.0, 1.0) * 255.0 + 0.5) << uvec4(0u, 8u, 16u, 24u);
    return bytes.r | bytes.g | bytes.b | bytes.a;
}

uint kernel_load(uint offset, ivec3 size, ivec3 p)
{
    p = clamp(p, ivec3(0), size - 1);
    return values_at(offset + uint((p.z * size.y + p.y) * size.x + p.x));
}

#define KERNEL_INPUT(type, name, convert, offset, size) \
    type name(ivec3 at_) { return convert(kernel_load(offset, size, at_)); } \
    type name(ivec2 at_) { return name(ivec3(at_, 0)); } \
    type name(int x_) { return name(ivec3(x_, 0, 0)); } \
    type name(int x_, int y_) { return name(ivec3(x_, y_, 0)); } \
    type name(int x_, int y_, int z_) { return name(ivec3(x_, y_, z_)); }
