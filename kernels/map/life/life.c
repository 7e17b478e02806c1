// map life: Conway's rule for `steps` steps, on n cells in rows as wide as the grid. Any word but 0
// is alive, and all around the cells is dead.
#include "kernels/map/life/life.h"

#include "kernels/common/boundaries.h"
#include "kernels/common/gather/gather.h"
#include "kernels/common/random.h"

static Shapes shapes(const Problem *problem)
{
    Shapes shapes = shapes_like_input(problem);
    if (problem->n % problem->grid_width == 0) {
        shapes.output_rows = problem->n / problem->grid_width;
        shapes.output_columns = problem->grid_width;
    }
    return shapes;
}

static void generate(const Problem *problem, Source source, uint32_t *words)
{
    for (size_t i = 0; i < problem->n; i++) {
        bool alive = source.dist == DIST_CONSTANT || random_unit(source, i, 0) < 0.35;
        words[i] = alive && source.dist == DIST_EDGES ? random_word(source, i, 1) : alive;
    }
}

static uint32_t next_state(const Problem *problem, const uint32_t *cells, int64_t x, int64_t y)
{
    int64_t width = problem->grid_width;
    unsigned alive = 0;
    for (int64_t row = y - 1; row <= y + 1; row++)
        for (int64_t column = MAX(x - 1, 0); column <= MIN(x + 1, width - 1); column++)
            alive += row >= 0 && row * width + column < (int64_t)problem->n &&
                     cells[row * width + column];
    return alive == 3 || (alive == 4 && cells[y * width + x]);
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    uint32_t *after = reference_exact(answer);
    g_autofree uint32_t *before = g_memdup2(inputs[0], problem->n * sizeof *after);
    for (uint32_t step = 0; step < problem_steps(problem); step++) {
        for (size_t i = 0; i < problem->n; i++)
            after[i] = next_state(problem, before, (int64_t)(i % problem->grid_width),
                                  (int64_t)(i / problem->grid_width));
        memcpy(before, after, problem->n * sizeof *after);
    }
}

static ArrayId start(const Build *build, unsigned group)
{
    const Problem *problem = build->problem;
    plan_constant(build->plan, "cells", (uint32_t)problem->n);
    plan_constant(build->plan, "grid_width", problem->grid_width);
    plan_constant(build->plan, "row_words", (uint32_t)div_up(problem->grid_width, 32));
    return input_array(build, "cells", 0, problem->n, group);
}

static ArrayId run_steps(const Build *build, const char *shader, ArrayId state, PingPong states)
{
    for (uint32_t step = 0; step < problem_steps(build->problem); step++) {
        state = add_gather(build, (Step){.target = ping_pong_next(build, &states),
                                         .bindings = {{"values", state}},
                                         .shader = shader});
        end_frame(build, state);
    }
    return state;
}

static void textbook(const Build *build)
{
    size_t n = build->problem->n;
    PingPong states = {.shape = gathered("state", n, 1)};
    plan_output(build->plan, run_steps(build, "map/life/each_cell.glsl", start(build, 1), states),
                n);
}

static void bits(const Build *build)
{
    const Problem *problem = build->problem;
    size_t words = div_up(problem->n, problem->grid_width) * div_up(problem->grid_width, 32);
    PingPong states = {.shape = gathered("state", words, 1)};
    ArrayId cells = start(build, 4);
    ArrayId packed = add_gather(build, (Step){.target = ping_pong_next(build, &states),
                                              .bindings = {{"values", cells}},
                                              .shader = "map/life/pack_bits.glsl"});
    packed = run_steps(build, "map/life/step_bits.glsl", packed, states);

    unsigned group = runs_on(build->caps, ON_VERTEX) ? 16 : 4;
    Step unpack = {.target = plan_array(build->plan, gathered("cells", problem->n, group)),
                   .bindings = {{"values", packed}},
                   .shader = "map/life/unpack_bits.glsl",
                   .defines = {{"CELLS", group}}};
    plan_output(build->plan, add_gather(build, unpack), problem->n);
}

static void cover(Coverage *coverage)
{
    Problem problem = {.type = TYPE_U32, .grid_height = 1, .steps = 3};
    for (const size_t *width = SIZES(1, 5, 32, 33, 67); *width; width++) {
        problem.grid_width = (uint32_t)*width;
        COVER(coverage, SIZES(9 * *width, 1031), .problem = problem, .dist = DIST_EDGES);
    }
    for (problem.submit = SUBMIT_EACH; problem.submit <= SUBMIT_READBACK; problem.submit++)
        COVER(coverage, SIZES(1031), .problem = problem, .is_core = true);
    problem = (Problem){.type = TYPE_U32, .grid_width = 1001, .grid_height = 1, .steps = 2};
    COVER(coverage, SIZES(1048579), .problem = problem, .backends = ON_CPU);
    problem = (Problem){.type = TYPE_U32, .grid_width = 1920, .grid_height = 1080, .steps = 8};
    COVER(coverage, SIZES((size_t)1920 * 1080), .problem = problem, .level = LEVEL_FULL);
}

static const Variant variants[] = {
    VARIANT(.name = "textbook", .backends = ON_GPU, .build = textbook,
            .description = "Each cell reads its eight neighbours; two arrays take turns."),
    VARIANT(.name = "bits", .backends = ON_GPU, .suits = SUITS_BOTH, .build = bits,
            .description = "Cells are packed 32 to a word on the device, and neighbours are "
                           "counted by bitwise adders."),
    VARIANT(.name = "tuned", .backends = ON_CPU, .build = life_plan_cpu,
            .description = "Cells are packed into bits, and each core counts neighbours by vectors "
                           "of bitwise adders."),
    {0},
};

const Op map_life_op = {
    .workload = "map",
    .name = "life",
    .types = 1 << TYPE_U32,
    .default_type = TYPE_U32,
    .takes_grid = true,
    .takes_steps = true,
    .on_request = true,
    .shapes = shapes,
    .generate = generate,
    .reference = reference,
    .variants = variants,
    .cover = cover,
};
