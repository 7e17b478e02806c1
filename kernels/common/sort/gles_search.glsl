// Bisection in a sorted run, in log2(run) loads. Invocation i answers query i % queries about run i
// / queries.
// uniforms: queries run count
// bindings: sorted (sorted_at4)

uint query() { return invocation % queries; }

// The position of the first key in this invocation's run that is not below `key`.
uint lower_bound(uint key)
{
    uint position = invocation / queries * run;
    uint end = min(position + run, count);
    for (uint span = run; span >= 4u; span >>= 1)
        if (position + span <= end && sorted_at4((position + span) / 4u - 1u).w < key)
            position += span;
    uvec4 below = uvec4(lessThan(sorted_at4(position / 4u), uvec4(key)));
    return position < end ? position + below.x + below.y + below.z : position;
}
