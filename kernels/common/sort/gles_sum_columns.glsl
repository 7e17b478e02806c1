// Shrinks a table by adding each ROWS of its rows into one. An invocation adds one column of quads.
// The table is read once.
// defines:  ROWS REAL
// uniforms: quads rows
// bindings: table (table_at4)

void gather(uint i)
{
    uint first = i / quads * uint(ROWS), column = i % quads;
    uvec4 total = uvec4(0u);
    for (uint row = first; row < min(first + uint(ROWS), rows); row++) {
        uvec4 quad = table_at4(row * quads + column);
#if REAL
        total = floatBitsToUint(uintBitsToFloat(total) + uintBitsToFloat(quad));
#else
        total += quad;
#endif
    }
    store_quad(0u, total);
}
