// A histogram without scatter, the plain way: each bin compares every value with its two edges. The
// work is n * bins.
// uniforms: row_bins last_bin last_key range_is_empty first_key
// bindings: edges (edges_at) values (values_at)
#include "common/fragment_feedback_each_cell.glsl"
#include "histogram/rows.glsl"

uint row = 0u, min_key = 0u, max_key = 0u;

void prepare(uint cell)
{
    uint bin = cell % row_bins;
    row = cell / row_bins;
    min_key = edges_at(bin);
    uint next = edges_at(bin + 1u);
    max_key = bin == last_bin ? last_key : next - 1u;
    if (bin > last_bin || (bin < last_bin && next == min_key) || range_is_empty != 0u) {
        min_key = 1u; // no value of the type falls here
        max_key = 0u;
    }
}

uint share(uint i)
{
    uint key = key_of(value_in(values_at(i), row)) - first_key;
    return uint(key >= min_key && key <= max_key);
}
