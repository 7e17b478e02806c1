// One point that joins the limb just blended to those found before it.
#include "common/fold.glsl"
#include "common/limbs_load.glsl"

void gather(uint i)
{
    uint key = found_at(0u) | joined_word(0u) << shift;
    store_word(0u, shift == 0u ? lower(key) : key);
}
