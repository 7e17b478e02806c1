// Takes an eighth off four cells, and adds this step's splat.
#include "common/gather/gather.glsl"

void gather(uint i)
{
    uvec4 cells = values_at4(i);
    store_quad(0u, cells - (cells >> 3) + other_at4(i));
}
