#include "kernels/common/random.h"
#include "kernels/common/values.h"
#include "kernels/splat/heatmap/heatmap.h"

#include <math.h>

// With a greatest weight below this, a device that flushes subnormals could miss the tolerance.
#define MIN_GREATEST_WEIGHT 1e-24

static bool is_on_grid(const Problem *problem, const uint32_t *point)
{
    double x = word_to_float(point[0]), y = word_to_float(point[1]);
    return x >= 0 && x < problem->grid_width && y >= 0 && y < problem->grid_height;
}

// 0 for a point that is dropped.
static double weight_of(const Problem *problem, const uint32_t *point)
{
    double weight = word_to_float(point[2]);
    return is_on_grid(problem, point) && isfinite(weight) ? weight : 0;
}

static float edge_weight(const Problem *problem, Source source, size_t i, const uint32_t *point)
{
    static const float awkward[] = {NAN, INFINITY, -INFINITY, 0x1p-140F, -0.0F, 0x1.fffffep0F};
    // A point that is dropped must not set the scale of the rest.
    if (!is_on_grid(problem, point))
        return 1e30F;
    if (i % 4 == 3)
        return awkward[i / 4 % G_N_ELEMENTS(awkward)];
    return (float)(2 * random_unit(source, i, 8) - 1);
}

static void generate(const Problem *problem, Source source, uint32_t *words)
{
    g_autofree uint32_t *positions = g_new(uint32_t, 2 * problem->n);
    g_autofree uint32_t *weights = g_new(uint32_t, problem->n);
    splat_generate(problem, source, positions);
    values_generate(problem, (Source){source.dist, source.seed, .input = 1}, weights);
    for (size_t i = 0; i < problem->n; i++) {
        uint32_t *point = memcpy(words + POINT_WORDS * i, positions + 2 * i, 2 * sizeof *words);
        float weight = word_to_float(weights[i]);
        if (source.dist == DIST_EDGES)
            weight = edge_weight(problem, source, i, point);
        else if (source.dist != DIST_WHOLE)
            weight = fabsf(weight);
        point[2] = float_to_word(weight);
    }
}

static char *refuse(const Problem *problem, const uint32_t *const *inputs)
{
    double total = 0, greatest = 0;
    for (size_t i = 0; i < problem->n; i++) {
        double magnitude = fabs(weight_of(problem, inputs[0] + POINT_WORDS * i));
        total += magnitude;
        greatest = fmax(greatest, magnitude);
        if (!values_fit_float(total))
            return g_strdup_printf(
                "from point %zu on, the weights could overflow an f32 cell; scale them down", i);
    }
    if (greatest > 0 && greatest < MIN_GREATEST_WEIGHT)
        return g_strdup_printf(
            "every weight is below %g, which is too small for f32 cells; scale them up",
            MIN_GREATEST_WEIGHT);
    return NULL;
}

// Spreads each cell along one axis.
static void spread(const Problem *problem, double *cells, bool along_rows)
{
    size_t width = problem->grid_width;
    size_t side = along_rows ? width : problem->grid_height, stride = along_rows ? 1 : width;
    size_t radius = problem->radius;
    double sigma = (double)radius / 3, g[MAX_RADIUS + 1] = {1};
    for (size_t d = 1; d <= radius; d++)
        g[d] = exp(-(double)(d * d) / (2 * sigma * sigma));
    g_autofree double *before = g_memdup2(cells, splat_cells(problem) * sizeof *cells);
    for (size_t y = 0; y < problem->grid_height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t i = y * width + x, at = along_rows ? x : y;
            for (size_t d = 1; before[i] != 0 && d <= radius; d++) {
                if (at >= d)
                    cells[i - d * stride] += before[i] * g[d];
                if (at + d < side)
                    cells[i + d * stride] += before[i] * g[d];
            }
        }
    }
}

// Adds the map of the weights, or of their magnitudes, to zeroed cells.
static void add_map(const Problem *problem, const uint32_t *points, bool magnitudes, double *cells)
{
    for (const uint32_t *point = points; point < points + POINT_WORDS * problem->n;
         point += POINT_WORDS) {
        double weight = weight_of(problem, point);
        if (weight == 0)
            continue;
        size_t x = (size_t)word_to_float(point[0]), y = (size_t)word_to_float(point[1]);
        cells[y * problem->grid_width + x] += magnitudes ? fabs(weight) : weight;
    }
    spread(problem, cells, true);
    spread(problem, cells, false);
}

static bool has_whole_weights(const Problem *problem, const uint32_t *points)
{
    for (size_t i = 0; i < problem->n; i++) {
        double weight = weight_of(problem, points + POINT_WORDS * i);
        if (weight != floor(weight))
            return false;
    }
    return true;
}

static void reference(const Problem *problem, const uint32_t *const *inputs, Reference *answer)
{
    double *cells = reference_approximate(answer), greatest = 0;
    add_map(problem, inputs[0], true, cells);
    for (size_t i = 0; i < answer->count; i++)
        greatest = fmax(greatest, cells[i]);
    memset(cells, 0, answer->count * sizeof *cells);
    add_map(problem, inputs[0], false, cells);
    // Past 2^24, f32 does not hold every whole number.
    bool exact =
        problem->radius == 0 && greatest <= 0x1p24 && has_whole_weights(problem, inputs[0]);
    answer->tolerance = exact ? 0 : 0x1p-12 * greatest;
}

// Only then do whole weights have exact sums.
static bool has_no_radius(const Problem *problem)
{
    return problem->radius == 0;
}

static Shapes shapes(const Problem *problem)
{
    Shapes grid = splat_shapes(problem);
    grid.element_words = POINT_WORDS;
    grid.output_type = TYPE_F32;
    return grid;
}

const Op splat_heatmap_op = {
    .workload = "splat",
    .name = "heatmap",
    .code = SPLAT_HEATMAP,
    .types = 1 << TYPE_F32,
    .default_type = TYPE_F32,
    .takes_grid = true,
    .takes_radius = true,
    .on_request = true,
    .shapes = shapes,
    .generate = generate,
    .refuse = refuse,
    .reference = reference,
    .sums_floats = has_no_radius,
    .variants = heatmap_variants,
    .cover = heatmap_cover,
};
