// Folding and scanning across a workgroup, by subgroup arithmetic where there is any.
//
// Vulkan promises neither full subgroups nor any link between a subgroup's lanes and
// gl_LocalInvocationIndex. So each subgroup counts its own members and claims that many places as
// a team. Without subgroup arithmetic every invocation is a team of one.
// defines:  LANES SUBGROUPS EXTREME TYPE
// uniforms: count
// bindings: values
#include "common/fold/fold.glsl"

layout(local_size_x = LANES) in;

uint team, teams;  // this team's number, and how many there are
uint team_first;   // the places of earlier teams
uint team_size, rank;

shared uint team_totals[LANES];

#if SUBGROUPS
shared uint claims; // teams in the high half, places in the low

uint team_fold(uint word)
{
#if EXTREME
    return subgroupMax(word);
#elif TYPE == TYPE_F32
    return floatBitsToUint(subgroupAdd(uintBitsToFloat(word)));
#else
    return subgroupAdd(word);
#endif
}

uint team_sum_before(uint word)
{
#if TYPE == TYPE_F32
    return floatBitsToUint(subgroupExclusiveAdd(uintBitsToFloat(word)));
#else
    return subgroupExclusiveAdd(word);
#endif
}

uint team_min(uint word) { return subgroupMin(word); }

// Includes a barrier.
void form_teams()
{
    if (gl_LocalInvocationIndex == 0u)
        claims = 0u;
    barrier();
    rank = subgroupExclusiveAdd(1u);
    team_size = subgroupAdd(1u);
    uint claim = 0u;
    if (rank == 0u)
        claim = atomicAdd(claims, 0x10000u + team_size);
    claim = subgroupAdd(claim);
    team = claim >> 16;
    team_first = claim & 0xFFFFu;
}

// Takes each team's total. Returns the fold of the earlier teams', and of all.
uvec2 across_teams(uint total)
{
    if (rank == 0u)
        team_totals[team] = total;
    barrier();
    teams = claims >> 16;
    uvec2 folds = uvec2(0u);
    for (uint t = 0u; t < teams; t++) {
        folds.x = t == team ? folds.y : folds.x;
        folds.y = combine(folds.y, team_totals[t]);
    }
    barrier();
    return folds;
}
#else
uint team_fold(uint word) { return word; }
uint team_sum_before(uint word) { return 0u; }
uint team_min(uint word) { return word; }

void form_teams()
{
    team = team_first = gl_LocalInvocationIndex;
    team_size = 1u;
    rank = 0u;
    barrier();
}

uvec2 across_teams(uint total)
{
    team_totals[team] = total;
    for (uint stride = 1u; stride < uint(LANES); stride *= 2u) {
        barrier();
        if (team >= stride)
            total = combine(team_totals[team - stride], total);
        barrier();
        team_totals[team] = total;
    }
    barrier();
    uvec2 folds = uvec2(team > 0u ? team_totals[team - 1u] : 0u, team_totals[LANES - 1]);
    barrier();
    return folds;
}
#endif

layout(binding = 0) readonly buffer Values { uvec4 values[]; };

// The index is clamped, not tested: a branch round each load would make it wait for the last.
uvec4 load_quad(uint q)
{
    return lift_until(values[min(q, (count - 1u) / 4u)], 4u * q, count);
}
