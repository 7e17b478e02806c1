#include "bench/input/arrays/points.h"

#include <float.h>
#include <math.h>

size_t points_columns(const ArrayFile *file)
{
    return g_array_index(file->shape, size_t, file->shape->len - 1);
}

static size_t point_words(const Problem *problem)
{
    return problem->op == SPLAT_HEATMAP ? 3 : 2;
}

void points_bounds(const ArrayFile *file, Bounds bounds[2])
{
    bounds[0] = bounds[1] = (Bounds){INFINITY, -INFINITY};
    size_t columns = points_columns(file);
    for (size_t i = 0; i < file->count; i += columns) {
        double x = array_file_value(file, i), y = array_file_value(file, i + 1);
        if (isfinite(x) && isfinite(y) && isfinite(array_file_value(file, i + columns - 1))) {
            bounds_include(&bounds[0], x);
            bounds_include(&bounds[1], y);
        }
    }
}

typedef struct {
    double sign;   // -1 mirrors an axis that runs backwards
    double lo, hi; // after mirroring
    double cells, cell_width;
    double far_end; // where `hi` itself lands
} GridAxis;

static double just_below(double cell)
{
    return cell * (1 - DBL_EPSILON);
}

// A bilinear splat shares each point with the next cell, so to keep all of the weight the extent
// must end where the last cell starts.
static GridAxis grid_axis(Bounds extent, uint32_t side, bool ends_at_last_cell)
{
    double sign = extent.hi < extent.lo ? -1 : 1;
    double cells = ends_at_last_cell ? side - 1 : side;
    return (GridAxis){.sign = sign,
                      .lo = sign * extent.lo,
                      .hi = sign * extent.hi,
                      .cells = cells,
                      .cell_width = fabs(extent.hi - extent.lo) / MAX(cells, 1),
                      .far_end = ends_at_last_cell ? cells : just_below(cells)};
}

// The cells' edges are rounded as those of numpy.histogram2d are, and the last cell is closed.
static double in_cells(const GridAxis *axis, double coordinate)
{
    double value = axis->sign * coordinate;
    if (value == axis->hi || axis->cells == 0)
        return axis->far_end;
    double position = (value - axis->lo) / (axis->hi - axis->lo) * axis->cells;
    if (value < axis->lo)
        return MIN(position, -DBL_MIN);
    if (value > axis->hi)
        return MAX(position, axis->cells);

    double cell = MIN(floor(position), axis->cells - 1);
    while (value < cell * axis->cell_width + axis->lo)
        cell--;
    while (cell + 1 < axis->cells && value >= (cell + 1) * axis->cell_width + axis->lo)
        cell++;
    return CLAMP(position, cell, just_below(cell + 1));
}

// Each sixteenth of any grid starts at an f32, so rounding can only carry a position up onto one.
static float narrow_position(double position)
{
    float narrow = (float)CLAMP(position, (double)-FLT_MAX, (double)FLT_MAX);
    bool carried = floor(16 * (double)narrow) > 16 * position && fabs(position) < 0x1p20;
    return carried ? nextafterf(narrow, -INFINITY) : narrow;
}

// One that f32 cannot hold stays finite and not 0, so that the op can say what is wrong with it.
static float narrow_weight(double weight)
{
    if (!isfinite(weight) || weight == 0)
        return (float)weight;
    return (float)copysign(CLAMP(fabs(weight), (double)FLT_TRUE_MIN, (double)FLT_MAX), weight);
}

void points_place(ArrayFile *file, const Problem *problem, const Bounds *extent, bool fitted)
{
    const uint32_t sides[] = {problem->grid_width, problem->grid_height};
    GridAxis axes[2] = {0};
    for (size_t axis = 0; extent && axis < 2; axis++)
        axes[axis] = grid_axis(extent[axis], sides[axis], fitted && problem->op == SPLAT_BILINEAR);
    size_t columns = points_columns(file), words = point_words(problem);
    file->count = problem->n * words;
    file->words = g_renew(uint32_t, file->words, file->count);
    // From the end, since a point that gains a weight moves up.
    for (size_t point = problem->n; point-- > 0;) {
        size_t from = point * columns;
        uint32_t *to = file->words + point * words;
        if (words == 3)
            to[2] =
                float_to_word(narrow_weight(columns == 3 ? array_file_value(file, from + 2) : 1));
        for (size_t axis = 2; axis-- > 0;) {
            double value = array_file_value(file, from + axis);
            to[axis] =
                isfinite(value)
                    ? float_to_word(narrow_position(extent ? in_cells(&axes[axis], value) : value))
                    : file->words[from + axis];
        }
    }
    file->type = TYPE_F32;
}

PointLosses points_losses(const Problem *problem, const uint32_t *words)
{
    PointLosses losses = {0};
    float width = (float)problem->grid_width, height = (float)problem->grid_height;
    for (size_t i = 0; i < problem->n; i++) {
        const uint32_t *point = words + point_words(problem) * i;
        float x = word_to_float(point[0]), y = word_to_float(point[1]);
        if (!isfinite(x) || !isfinite(y) ||
            !isfinite(word_to_float(point[point_words(problem) - 1])))
            losses.not_finite++;
        else if (x < 0 || x >= width || y < 0 || y >= height)
            losses.off_grid++;
        else if (problem->op == SPLAT_BILINEAR)
            losses.clipped += x >= width - 15 / 16.0F || y >= height - 15 / 16.0F;
    }
    return losses;
}
