// map primes: 1 for each prime and 0 for any other number, by trial division. Neighbours loop for
// very different times, and memory hardly matters.
#include "kernels/map/primes/primes.h"

#include "kernels/common/boundaries.h"
#include "kernels/common/gather/gather.h"
#include "kernels/common/random.h"

enum { GENERATED_BITS = 20 };

static void generate(const Problem *problem, Source source, uint32_t *words)
{
    // The greatest primes and the squares of primes keep a loop going longest.
    static const uint32_t awkward[] = {0,          1,       2,           3,
                                       4,          9,       4294967291U, 65521U * 65521U,
                                       UINT32_MAX, 65521,   65537,       65519U * 65521U,
                                       2147483647, 16777259};
    for (size_t i = 0; i < problem->n; i++) {
        if (source.dist == DIST_RAMP)
            words[i] = (uint32_t)i;
        else if (source.dist == DIST_CONSTANT)
            words[i] = 1048573;
        else if (source.dist >= DIST_EDGES)
            words[i] = awkward[i % G_N_ELEMENTS(awkward)];
        else
            words[i] = (uint32_t)(random_share(source, i, problem->n, 0) * (1 << GENERATED_BITS));
    }
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    uint32_t *out = reference_exact(answer);
    for (size_t i = 0; i < problem->n; i++) {
        uint32_t x = inputs[0][i];
        out[i] = x >= 2;
        for (uint32_t divisor = 2; out[i] && (uint64_t)divisor * divisor <= x; divisor++)
            out[i] = x % divisor != 0;
    }
}

static void add_pass(const Build *build, const char *shader, unsigned group, ArrayId table)
{
    size_t n = build->problem->n;
    Step step = {
        .target = plan_array(build->plan, gathered("flags", n, group)),
        .bindings = {{"values", input_array(build, "values", 0, n, group)}, {"other", table}},
        .shader = shader,
        .work = 256 * (uint64_t)n};
    plan_output(build->plan, add_gather(build, step), n);
}

static void textbook(const Build *build)
{
    add_pass(build, "map/primes/each_odd_divisor.glsl", 1, 0);
}

static void by_inverses(const Build *build)
{
    add_pass(build, "map/primes/inverses_of_primes.glsl", 4, primes_table(build));
}

static void cover(Coverage *coverage)
{
    const Problem problem = {.type = TYPE_U32};
    COVER(coverage, SIZES(1, 5, 4099), .problem = problem, .dist = DIST_RAMP);
    COVER(coverage, SIZES(29), .problem = problem, .dist = DIST_EDGES, .is_core = true);
    COVER(coverage, SIZES(32771), .problem = problem, .backends = ON_CPU);
    COVER(coverage, SIZES(262147), .problem = problem, .level = LEVEL_FULL);
}

static const Variant variants[] = {
    VARIANT(.name = "textbook", .backends = ON_GPU, .build = textbook,
            .description = "Each invocation divides one number by each odd number up to its root."),
    VARIANT(.name = "inverses", .backends = ON_GPU, .suits = SUITS_BOTH, .build = by_inverses,
            .description = "Each invocation tries four numbers against a table of primes, "
                           "multiplying by inverses in place of dividing."),
    VARIANT(.name = "tuned", .backends = ON_CPU, .build = primes_plan_cpu,
            .description = "Each core tries batches of primes on vectors of the numbers that are "
                           "still undecided."),
    {0},
};

const Op map_primes_op = {
    .workload = "map",
    .name = "primes",
    .types = 1 << TYPE_U32,
    .default_type = TYPE_U32,
    .on_request = true,
    .shapes = shapes_like_input,
    .generate = generate,
    .reference = reference,
    .variants = variants,
    .cover = cover,
};
