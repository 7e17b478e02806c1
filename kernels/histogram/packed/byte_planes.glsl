// Pixels as planes of bytes: a block of sixteen becomes one texel for each row, and byte k of its
// words is that row's value in the block's quad k.
// defines:  BLOCKS LANES

// Which quad of the pixels that is. An invocation makes BLOCKS blocks, and LANES neighbouring
// invocations load neighbouring quads.
uint quad_in_block(uint block, uint k)
{
    uint maker = block / uint(BLOCKS), lane = maker % uint(LANES);
    uint first = 4u * uint(BLOCKS) * (maker - lane) + lane;
    return first + (4u * (block % uint(BLOCKS)) + k) * uint(LANES);
}
