// Moves two particles, in whole sixteenths of a cell. Floats hold those exactly, so the positions
// stay in the form that every splat takes. It is one pass over the particles.
// uniforms: grid_width grid_height
// bindings: values (values_at4)
#include "common/gather/gather.glsl"
#include "common/hash.glsl"
#include "splat/particle.glsl"

uint moved(uint word, uint index, uint side)
{
    int start = (word & 0x7FFFFFFFu) < 0x49800000u ? sixteenths(word) : 0;
    // GLSL leaves the remainder of a negative number undefined, so whole laps are added first.
    uint lap = 16u * side, laps = (0x2000000u / lap + 1u) * lap;
    uint to = (uint(start) + laps + mix_bits(index + 1u) % 33u - 16u) % lap;
    return floatBitsToUint(float(int(to)) * 0.0625);
}

void gather(uint i)
{
    uvec4 pair = values_at4(i);
    store_quad(0u, uvec4(moved(pair.x, 4u * i, grid_width), moved(pair.y, 4u * i + 1u, grid_height),
                         moved(pair.z, 4u * i + 2u, grid_width),
                         moved(pair.w, 4u * i + 3u, grid_height)));
}
