// Copies two arrays into one, the second from quad `split` on. A pass binds three arrays to read,
// so one that reads more gets them joined.
// uniforms: split
// bindings: values (values_at4) other (other_at4)
#include "common/gather/gather.glsl"

void gather(uint i)
{
    if (i < split)
        store_quad(0u, values_at4(i));
    else
        store_quad(0u, other_at4(i - split));
}
