#include "kernels/common/blend/blending.h"

enum {
    MAX_CHANNELS = 16, // the four render targets that GLES promises
    MAX_REPLICAS = 256,
    MAX_REPLICATED_CELLS = 1 << 21,
    MAX_ROUNDS = 1 << 15,
};

static const struct {
    const char *name;
    uint32_t capacity; // counts are exact up to here
} formats[] = {
    [FORMAT_FLOAT32] = {"float32 blending", 1 << 24},
    [FORMAT_FLOAT16] = {"float16 blending", 2048},
    [FORMAT_UNORM8] = {"8-bit blending", 255},
};

ArrayFormat blend_format(const Build *build)
{
    ArrayFormat format = FORMAT_UNORM8;
    if (build->caps->blends_float16)
        format = build->caps->blends_float32 ? FORMAT_FLOAT32 : FORMAT_FLOAT16;
    plan_note_path(build->plan, formats[format].name);
    return format;
}

unsigned limbs_define(const Build *build, unsigned values, unsigned limbs, unsigned bits)
{
    plan_define(build->plan, "VALUES", values);
    plan_define(build->plan, "LIMBS", limbs);
    plan_define(build->plan, "LIMB_BITS", bits);
    plan_define(build->plan, "FULL_SCALE", blend_format(build) == FORMAT_UNORM8 ? 255 : 1);
    return values * MAX(limbs, 1);
}

static size_t most_replicas(size_t cells)
{
    return CLAMP(MAX_REPLICATED_CELLS / round_up(cells, 4), 1, MAX_REPLICAS);
}

// More limbs let more points share a batch, but make each point wider. Takes the fewest for which
// folding costs little beside drawing: a round has a point for each cell, and a batch one for every
// eight. Returns the points in a batch.
static size_t choose_limbs(const Build *build, const BlendedSum *sum, unsigned *channels)
{
    uint32_t capacity = formats[blend_format(build)].capacity;
    unsigned value_bits = g_bit_storage(sum->max_value);
    unsigned limbs = 1;
    unsigned bits = value_bits;
    uint64_t spread = sum->takes_cells_in_turn ? sum->cells : 1;
    uint64_t batch = capacity / sum->max_value * spread;
    size_t enough = MAX(sum->cells / MIN(most_replicas(sum->cells), 8), 1024);
    while (batch < MIN(enough, sum->count) && bits > 1 && limbs * sum->values < MAX_CHANNELS) {
        limbs = MAX(2 * limbs, 4 / sum->values);
        bits = (unsigned)div_up(value_bits, limbs);
        batch = capacity / ((1U << bits) - 1) * spread;
    }
    *channels = limbs_define(build, sum->values, limbs, bits);
    return (size_t)MIN(batch, sum->count);
}

size_t blend_replicas(const Build *build, size_t cells)
{
    // Each replica has to be cleared and folded, so a short input gets fewer.
    return MIN(build_knob(build, "replicas"), build->problem->n / (16 * cells));
}

ArrayId blend_sum(const Build *build, BlendedSum sum)
{
    unsigned channels = 0;
    size_t batch = choose_limbs(build, &sum, &channels);
    size_t cells = round_up(sum.cells, 4);

    // Each replica of the cells takes one batch, and a round is a batch for each replica.
    size_t dealt = 1;
    while (dealt < sum.replicas && 2 * dealt <= most_replicas(cells))
        dealt *= 2;
    size_t sets = div_up(sum.count, dealt * batch);
    size_t rounds = div_up(sets, most_replicas(cells) / dealt);
    size_t replicas = dealt * div_up(sets, rounds);
    size_t round = replicas * batch;
    ArrayId partial = PLAN_ARRAY(build->plan, .name = "limbs", .words = replicas * cells * channels,
                                 .group = channels, .format = blend_format(build));
    if (rounds > MAX_ROUNDS) {
        plan_lacks(build->plan, "needs over %d rounds of %s; EXT_float_blend is missing",
                   MAX_ROUNDS, formats[blend_format(build)].name);
        return partial;
    }

    // Long groups spread a software driver's cost for each point, but fill a GPU's registers.
    unsigned group = build->caps->software ? 16 : 4;
    PingPong totals = {.shape = {.name = "totals", .words = cells * sum.values, .group = group}};
    ArrayId total = 0;
    for (size_t first = 0; first < sum.count; first += round) {
        Step points = sum.points;
        points.kind = STEP_SCATTER;
        points.target = partial;
        points.blend = BLEND_ADD;
        points.extent = MIN(round, sum.count - first);
        add_symbol(points.constants, "first_point", first);
        add_symbol(points.constants, "batch", batch);
        add_symbol(points.constants, "dealt_mask", dealt - 1);
        add_symbol(points.constants, "replica_cells", cells);
        add_clear(build, partial);
        plan_add(build->plan, &points);
        if (sum.reads_limbs && replicas * rounds == 1)
            return partial;

        ArrayId earlier = total;
        total = ping_pong_next(build, &totals);
        PLAN_ADD(build->plan, .kind = STEP_GATHER, .target = total,
                 .bindings = {{"values", partial}, {"earlier", earlier, .stream = group}},
                 .shader = "common/blend/scatter_fold_replicas.glsl",
                 .defines = {{"QUADS", group / 4}, {"CARRIES", earlier != 0}},
                 .constants = {{"replicas", (uint32_t)replicas},
                               {"replica_quads", (uint32_t)(cells * sum.values / 4)}});
    }
    return total;
}
