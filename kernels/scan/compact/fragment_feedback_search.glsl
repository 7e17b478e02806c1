// Compaction without scatter: each place finds, in log2(n) loads, the first value whose rank is
// past it.
// uniforms: elements
// bindings: other (other_at) values (values_at)

void gather(uint i)
{
    if (i >= other_at(elements - 1u)) {
        store_word(0u, 0u);
        return;
    }
    uint first = 0u;
    for (uint left = elements; left > 1u; left -= left / 2u)
        first += other_at(first + left / 2u - 1u) <= i ? left / 2u : 0u;
    store_word(0u, values_at(first));
}
