// reduce pi: how many of n darts land in a quarter circle; four times that over n is near pi. The
// only input is a key, and dart i comes from a hash of i plus the key.
#include "kernels/reduce/pi/pi.h"

#include "kernels/common/boundaries.h"
#include "kernels/common/gather/gather.h"
#include "kernels/common/random.h"

static Shapes shapes(const Problem *problem)
{
    Shapes shapes = shapes_like_input(problem);
    shapes.output_columns = shapes.fixed_input_words = 1;
    return shapes;
}

static void generate(G_GNUC_UNUSED const Problem *problem, Source source, uint32_t *words)
{
    *words = random_word(source, 0, 0);
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    uint32_t *hits = reference_exact(answer);
    for (size_t i = 0; i < problem->n; i++) {
        uint32_t dart = random_mix((uint32_t)i + *inputs[0]);
        double x = dart % 65536;
        double y = dart >> 16;
        *hits += x * x + y * y < 0x1p32;
    }
}

// Each invocation counts its own darts and publishes once; a sum does the rest.
static void throw_darts(const Build *build)
{
    uint32_t each = build_knob(build, "darts");
    size_t n = build->problem->n;
    size_t counts = div_up(n, each);
    ArrayId hits =
        add_gather(build, (Step){.target = plan_array(build->plan, gathered("hits", counts, 1)),
                                 .bindings = {{"values", input_array(build, "key", 0, 1, 1)}},
                                 .shader = "reduce/pi/darts.glsl",
                                 .constants = {{"darts", (uint32_t)n}, {"darts_each", each}},
                                 .work = n});
    build_part(build, &reduce_sum_op, (Problem){.type = TYPE_U32, .n = counts}, hits);
}

static void cover(Coverage *coverage)
{
    COVER(coverage, SIZES(1, AROUND(256), 10007), .problem = {.type = TYPE_U32}, .is_core = true);
    COVER(coverage, SIZES(262147), .problem = {.type = TYPE_U32}, .backends = ON_CPU);
    COVER(coverage, SIZES(PAST_FLOAT_HALVES), .problem = {.type = TYPE_U32}, .level = LEVEL_FULL);
}

static const Variant variants[] = {
    VARIANT(.name = "textbook", .backends = ON_GPU, .build = throw_darts,
            .description = "One dart an invocation, then the textbook sum."),
    VARIANT(.name = "private", .backends = ON_GPU, .suits = SUITS_BOTH, .build = throw_darts,
            .description = "Each invocation counts many darts in a register and publishes once, "
                           "then the tuned sum.",
            .knobs = {{"darts", {256, 64, 1024}}}),
    VARIANT(.name = "tuned", .backends = ON_CPU, .build = pi_plan_cpu,
            .description = "A vectorised loop on each core, then the sum."),
    {0},
};

const Op reduce_pi_op = {
    .workload = "reduce",
    .name = "pi",
    .types = 1 << TYPE_U32,
    .default_type = TYPE_U32,
    .on_request = true,
    .shapes = shapes,
    .generate = generate,
    .reference = reference,
    .variants = variants,
    .cover = cover,
};
