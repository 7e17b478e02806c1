// Folding and scanning across a workgroup, by subgroup arithmetic where there is any.
//
// Vulkan promises neither full subgroups nor any link between a subgroup's lanes and
// gl_LocalInvocationIndex. So each subgroup counts its own members and claims that many places as
// a team. Without subgroup arithmetic every invocation is a team of one.
#include "common/fold.glsl"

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
#elif TYPE == F32
    return floatBitsToUint(subgroupAdd(uintBitsToFloat(word)));
#else
    return subgroupAdd(word);
#endif
}

uint team_sum_before(uint word)
{
#if TYPE == F32
    return floatBitsToUint(subgroupExclusiveAdd(uintBitsToFloat(word)));
#else
    return subgroupExclusiveAdd(word);
#endif
}

// Includes a barrier.
void form_teams()
{
    if (gl_LocalInvocationIndex == 0)
        claims = 0;
    barrier();
    rank = subgroupExclusiveAdd(1u);
    team_size = subgroupAdd(1u);
    uint claim = 0;
    if (rank == 0)
        claim = atomicAdd(claims, 0x10000 + team_size);
    claim = subgroupAdd(claim);
    team = claim >> 16;
    team_first = claim & 0xFFFF;
}

// Takes each team's total. Returns the fold of the earlier teams', and of all.
uvec2 across_teams(uint total)
{
    if (rank == 0)
        team_totals[team] = total;
    barrier();
    teams = claims >> 16;
    uvec2 folds = uvec2(0);
    for (uint t = 0; t < teams; t++) {
        folds.x = t == team ? folds.y : folds.x;
        folds.y = combine(folds.y, team_totals[t]);
    }
    barrier();
    return folds;
}
#else
uint team_fold(uint word) { return word; }
uint team_sum_before(uint word) { return 0; }

void form_teams()
{
    team = team_first = gl_LocalInvocationIndex;
    team_size = 1;
    rank = 0;
    barrier();
}

uvec2 across_teams(uint total)
{
    team_totals[team] = total;
    for (uint stride = 1; stride < LANES; stride *= 2) {
        barrier();
        if (team >= stride)
            total = combine(team_totals[team - stride], total);
        barrier();
        team_totals[team] = total;
    }
    barrier();
    uvec2 folds = uvec2(team > 0 ? team_totals[team - 1] : 0, team_totals[LANES - 1]);
    barrier();
    return folds;
}
#endif

layout(binding = 0) readonly buffer Values { uvec4 values[]; };

uvec4 load_quad(uint q) { return 4 * q < count ? lift_until(values[q], 4 * q, count) : uvec4(0); }

// The fold of one tile of this dispatch. Neighbouring invocations load neighbouring quads.
uint fold_tile(uint tile)
{
    uvec4 total = uvec4(0);
    for (uint k = 0; k < QUADS; k++)
        total = combine(total, load_quad((tile * QUADS + k) * LANES + gl_LocalInvocationIndex));
    return across_teams(team_fold(combine_all(total))).y;
}
