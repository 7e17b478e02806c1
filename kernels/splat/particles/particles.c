// splat particles: each step fades the grid by an eighth, moves every particle by a velocity of
// its own, and splats them bilinearly. Positions are whole sixteenths of a cell, and wrap.
#include "kernels/splat/particles/particles.h"

#include "kernels/common/boundaries.h"
#include "kernels/common/gather/gather.h"
#include "kernels/common/random.h"
#include "kernels/splat/splat.h"

#include <math.h>

enum { MAX_PLAN_STEPS = 200000 };

// A coordinate that is not finite, or is from 2^20 on, starts at 0.
static uint32_t moved(uint32_t position, size_t index, double side)
{
    double x = word_to_float(position);
    double velocity = (double)(random_mix((uint32_t)index + 1) % 33) - 16;
    double sixteenths = fmod((fabs(x) < 0x1p20 ? floor(16 * x) : 0) + velocity, 16 * side);
    return float_to_word((float)((sixteenths < 0 ? sixteenths + 16 * side : sixteenths) / 16));
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    uint32_t *grid = reference_exact(answer);
    g_autofree uint32_t *positions = g_memdup2(inputs[0], 2 * problem->n * sizeof *positions);
    Problem splat = *problem;
    splat.op = SPLAT_BILINEAR;
    for (uint32_t step = 0; step < problem_steps(problem); step++) {
        for (size_t i = 0; i < 2 * problem->n; i++)
            positions[i] =
                moved(positions[i], i, i % 2 ? problem->grid_height : problem->grid_width);
        Reference fresh = {.type = TYPE_U32, .count = answer->count};
        splat_bilinear_op.reference(&splat, (const uint32_t *[]){positions}, &fresh);
        for (size_t i = 0; i < answer->count; i++)
            grid[i] = grid[i] - grid[i] / 8 + fresh.words[i];
        reference_clear(&fresh);
    }
}

static void simulate(const Build *build)
{
    const Problem *problem = build->problem;
    Plan *plan = build->plan;
    size_t cells = splat_cells(problem);
    plan_define(plan, "BILINEAR", true);
    plan_constant(plan, "grid_width", problem->grid_width);
    plan_constant(plan, "grid_height", problem->grid_height);

    PingPong positions = {.shape = gathered("positions", 2 * problem->n, 4)};
    PingPong grids = {.shape = gathered("grid", cells, 4)};
    ArrayId at = input_array(build, "positions", 0, 2 * problem->n, 4);
    ArrayId grid = add_clear(build, ping_pong_next(build, &grids));

    // The splat is planned once, and its steps are used again with the same scratch arrays.
    ArrayId fresh = 0;
    size_t splat_first = 0;
    size_t splat_end = 0;
    for (uint32_t step = 0; step < problem_steps(problem) && !plan->lacks; step++) {
        at = add_gather(build, (Step){.target = ping_pong_next(build, &positions),
                                      .bindings = {{"values", at}},
                                      .shader = "splat/particles/move.glsl"});
        if (fresh) {
            plan_repeat(plan, splat_first, splat_end, positions.arrays[0], at);
        } else {
            splat_first = plan->steps->len;
            fresh = build_part(build, &splat_bilinear_op, *problem, at);
            splat_end = plan->steps->len;
        }
        if (plan->steps->len > MAX_PLAN_STEPS)
            plan_lacks(plan, "needs over %d passes; take fewer steps", MAX_PLAN_STEPS);
        grid = add_gather(build, (Step){.target = ping_pong_next(build, &grids),
                                        .bindings = {{"values", grid}, {"other", fresh}},
                                        .shader = "splat/particles/fade_and_add.glsl"});
        end_frame(build, grid);
    }
    plan_output(plan, grid, cells);
}

static void cover(Coverage *coverage)
{
    Problem problem = {.type = TYPE_F32, .grid_width = 5, .grid_height = 4};
    COVER(coverage, SIZES(1, 1021), .problem = problem, .dist = DIST_EDGES);
    problem.steps = 5;
    for (problem.submit = SUBMIT_ONCE; problem.submit <= SUBMIT_READBACK; problem.submit++)
        COVER(coverage, SIZES(1021), .problem = problem, .is_core = true);
    problem = (Problem){.type = TYPE_F32, .grid_width = 401, .grid_height = 331, .steps = 2};
    COVER(coverage, SIZES(70001), .problem = problem, .dist = DIST_EDGES, .backends = ON_CPU);
    problem = (Problem){.type = TYPE_F32, .grid_width = 256, .grid_height = 256, .steps = 8};
    COVER(coverage, SIZES(65537), .problem = problem, .dist = DIST_CLUSTERED, .level = LEVEL_FULL,
          .variants = NOT_TEXTBOOK);
}

static const Variant variants[] = {
    VARIANT(.name = "textbook", .backends = ON_GPU, .build = simulate,
            .description = "Each step moves the particles, runs the textbook splat, and adds that "
                           "to the faded grid."),
    VARIANT(.name = "resident", .backends = ON_GPU, .suits = SUITS_BOTH, .build = simulate,
            .description = "Each step moves the particles, runs the tuned splat, and adds that to "
                           "the faded grid."),
    VARIANT(.name = "tuned", .backends = ON_CPU, .build = particles_plan_cpu,
            .description = "Each step moves the particles in vectors, runs the cpu splat, and adds "
                           "that to the faded grid."),
    {0},
};

const Op splat_particles_op = {
    .workload = "splat",
    .name = "particles",
    .types = 1 << TYPE_F32,
    .default_type = TYPE_F32,
    .takes_grid = true,
    .takes_steps = true,
    .on_request = true,
    .shapes = splat_shapes,
    .generate = splat_generate,
    .reference = reference,
    .variants = variants,
    .cover = cover,
};
