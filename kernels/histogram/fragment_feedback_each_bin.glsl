// A histogram without scatter, the plain way: each bin compares every value with its two edges.
#include "common/element.glsl"
#include "common/fragment_feedback_each_cell.glsl"

uint least = 0u, greatest = 0u;

void prepare(uint bin)
{
    least = edges_at(bin);
    uint next = edges_at(bin + 1u);
    greatest = bin == last_bin ? last_key : next - 1u;
    if (bin > last_bin || (bin < last_bin && next == least) || range_is_empty != 0u) {
        least = 1u; // no value of the type falls here
        greatest = 0u;
    }
}

uint share(uint i)
{
    uint key = key_of(values_at(i)) - first_key;
    return uint(key >= least && key <= greatest);
}
