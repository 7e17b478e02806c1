#include "measurements/costs/random_problem.h"

#include "bench/cases/parameters.h"

#include <math.h>

enum {
    MIN_SIZE = 10,
    MIN_CELLS = 16,
    MAX_CELLS = 1920 * 1080,
    MAX_DRAWN_STEPS = 8,
    // The reference divides each number a thousand times, and those of DIST_EDGES 65,536 times.
    MAX_PRIMES = 50000,
    MAX_AWKWARD_PRIMES = 2000,
};

static unsigned below(GRand *random, size_t limit)
{
    return (unsigned)g_rand_int_range(random, 0, (int)limit);
}

// Evenly on a log scale, from `min` to `max`.
static uint32_t magnitude(GRand *random, double min, double max)
{
    return (uint32_t)exp(g_rand_double_range(random, log(min), log(max + 1)));
}

// Each workload is as likely as another, however many ops it has.
static const Op *any_op(GRand *random)
{
    static const char *const workloads[] = {"map", "reduce", "scan", "histogram", "splat"};
    const char *workload = workloads[below(random, G_N_ELEMENTS(workloads))];
    g_autoptr(GPtrArray) choices = g_ptr_array_new();
    for (const Op *const *op = ops; *op; op++)
        if (g_str_equal((*op)->workload, workload) && op_has_tuned(*op) &&
            !(*op)->has_users_shaders)
            g_ptr_array_add(choices, (void *)*op);
    return choices->pdata[below(random, choices->len)];
}

static size_t any_size(GRand *random, const Case *c, uint32_t max)
{
    if (c->op == &map_primes_op)
        max = MIN(max, c->dist >= DIST_EDGES ? MAX_AWKWARD_PRIMES : MAX_PRIMES);
    size_t n = magnitude(random, MIN_SIZE, max);
    return n & (n - 1) ? n : n + 1;
}

static void choose_parameters(GRand *random, Case *c, uint32_t max_size)
{
    Problem *problem = &c->problem;
    if (c->op->takes_bins) {
        problem->bins = magnitude(random, 2, problem->type == TYPE_RGBA8 ? 256 : MAX_BINS);
        // The range decides how a value's bin is found.
        Bounds range = case_default_range(c);
        if (problem->type != TYPE_RGBA8 && g_rand_boolean(random))
            range = (Bounds){below(random, 100), 100 + magnitude(random, 1, 1e6)};
        case_set_range(c, range);
    }
    if (c->op->takes_grid) {
        double cells = magnitude(random, MIN_CELLS, MIN(max_size, MAX_CELLS));
        problem->grid_width = magnitude(random, sqrt(cells / 4), sqrt(4 * cells));
        problem->grid_height = (uint32_t)(cells / problem->grid_width);
    }
    if (c->op->takes_radius)
        problem->radius = magnitude(random, 1, MAX_RADIUS + 1) - 1;
    if (c->op->takes_steps)
        problem->steps = magnitude(random, 1, MAX_DRAWN_STEPS);
}

Case random_problem(uint32_t seed, uint32_t index, uint32_t max_size)
{
    static const BackendId backends[] = {BACKEND_FRAGMENT, BACKEND_FEEDBACK, BACKEND_SCATTER,
                                         BACKEND_VULKAN};
    g_autoptr(GRand) random = g_rand_new_with_seed_array((uint32_t[]){seed, index}, 2);
    Case c = case_new(any_op(random));
    c.backend = backends[below(random, G_N_ELEMENTS(backends))];
    c.variant = "tuned";
    c.dist = c.op == &reduce_pi_op ? DIST_UNIFORM : below(random, DIST_COUNT);
    do
        c.problem.type = below(random, TYPE_COUNT);
    while (!(c.op->types >> c.problem.type & 1));
    c.problem.n = any_size(random, &c, max_size);
    choose_parameters(random, &c, max_size);
    return c;
}
