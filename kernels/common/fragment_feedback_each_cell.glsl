// With no way to scatter, each cell reads all the input and keeps its own share: n * cells work.
// A pass covers one chunk of it, because drivers cut long loops short without a word.
// The kernel defines share(), what element i adds to this invocation's cell, and prepare().
// uniforms: chunk_first chunk_end
// bindings: earlier (earlier_word)

void prepare(uint cell);
uint share(uint i);

void gather(uint cell)
{
    prepare(cell);
    uint total = earlier_word();
    for (uint i = chunk_first; i < chunk_end; i++)
        total += share(i);
    store_word(0u, total);
}
