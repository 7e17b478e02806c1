// Shrinks a table by adding each ROWS of its rows into one. An invocation adds one column of quads.
// The table is read once.
// defines:  ROWS
// uniforms: quads rows
// bindings: table (table_at4)

void gather(uint i)
{
    uint first = i / quads * uint(ROWS), column = i % quads;
    uvec4 total = uvec4(0u);
    for (uint row = first; row < min(first + uint(ROWS), rows); row++)
        total += table_at4(row * quads + column);
    store_quad(0u, total);
}
