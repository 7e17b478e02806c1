// Takes an eighth off four cells, and adds this step's splat. It is one pass over the grid.
// bindings: values (values_at4) other (other_at4)
#include "common/gather/gather.glsl"

void gather(uint i)
{
    uvec4 cells = values_at4(i);
    store_quad(0u, cells - (cells >> 3) + other_at4(i));
}
