// Compaction by points: each kept value is drawn at its rank. No two collide, so nothing blends. It
// takes n points.
// bindings: values (values_at) other (other_at)
#include "scan/compact/keeps.glsl"

void scatter(uint i)
{
    uint value = values_at(i);
    if (keeps(value))
        place(other_at(i) - 1u);
    store_word(0u, value);
}
