#include "bench/cases/case_input.h"

#include "bench/errors.h"
#include "bench/input/arrays/bin_values.h"
#include "bench/input/arrays/points.h"
#include "kernels/histogram/histogram.h"

void inputs_clear(Inputs *inputs)
{
    if (inputs->words[1] != inputs->words[0])
        g_free(inputs->words[1]);
    g_free(inputs->words[0]);
    *inputs = (Inputs){0};
}

void inputs_hash(Inputs *inputs, const Case *c)
{
    Shapes shapes = c->op->shapes(&c->problem);
    inputs->hash =
        words_hash(inputs_words(inputs), shapes.inputs, shapes_input_words(shapes, c->problem.n));
}

static bool check_shape(const Case *c, const ArrayFile *file, const char *path, GError **error)
{
    size_t axes = file->shape->len;
    if (c->op->shapes(&c->problem).fixed_input_words)
        return usage_error(error, "%s: %s takes no input", path, c->op->name);
    size_t columns = file->type == TYPE_RGBA8 || axes < 2 ? 0 : points_columns(file);
    bool takes_weights = c->op->shapes(&c->problem).element_words == 3;
    if (!op_takes_points(c->op) || columns == 2 || (columns == 3 && takes_weights))
        return true;
    return usage_error(error, "%s: %s takes positions, as an array of shape (n, 2)%s", path,
                       takes_weights ? c->op->name : c->op->workload,
                       takes_weights ? ", or (n, 3) with weights" : "");
}

static ElementType own_type(const Op *op, const ArrayFile *file)
{
    if (op->types >> file->type & 1)
        return file->type;
    return file->type == TYPE_RGBA8 ? TYPE_U32 : op->default_type;
}

// As NumPy does, takes 0 to 1 for no values, and half a unit to each side of a constant.
static bool fit_bounds(const Case *c, Bounds data, Bounds *fitted, GError **error)
{
    *fitted = data;
    if (data.lo >= data.hi)
        *fitted = data.lo > data.hi ? (Bounds){0, 1} : (Bounds){data.lo - 0.5, data.hi + 0.5};
    return (fitted->lo >= -MAX_BOUND && fitted->hi <= MAX_BOUND) ||
           usage_error(error, "%s: its values run from %g to %g, past the limit of %g; name %s",
                       c->files[0], data.lo, data.hi, MAX_BOUND,
                       case_has_extent(c) ? "an --extent" : "a --range");
}

static bool account_for_values(const Case *c, const ArrayFile *file, Bounds data,
                               LoadOptions options, GError **error)
{
    size_t values = file->count * histogram_rows(&c->problem);
    size_t dropped = 0;
    for (unsigned row = 0; row < histogram_rows(&c->problem); row++) {
        for (size_t i = 0; i < file->count; i++) {
            double value = histogram_value(&c->problem, file->words[i], row);
            dropped += !(value >= c->problem.lo && value < c->problem.hi);
        }
    }
    g_autofree char *range = format_bounds(c->range);
    if (options.refuse_empty && data.lo > data.hi)
        return usage_error(error, "%s: none of its values is finite", c->files[0]);
    if (options.refuse_empty && dropped == values)
        return usage_error(error,
                           "%s: all %zu values are outside --range %s, as they run from %.13g to "
                           "%.13g; leave --range out to fit it to them",
                           c->files[0], dropped, range, data.lo, data.hi);
    if (dropped > 0 && options.keep_range)
        add_note(options.notes,
                 "%s: histogram drops %zu of %zu values, which are not within --range %s.",
                 c->files[0], dropped, values, range);
    else if (dropped > 0)
        add_note(options.notes, "%s: histogram drops %zu of %zu values, which are not finite.",
                 c->files[0], dropped, values);
    return true;
}

static bool prepare_values(Case *c, ArrayFile *file, LoadOptions options, GError **error)
{
    Problem *problem = &c->problem;
    if (!array_convert(file, c->files[0], problem->type, error))
        return false;
    Bounds data = array_file_bounds(file);
    if (problem->type == TYPE_F32) {
        Bounds range = c->range;
        c->is_fitted = !options.keep_range;
        if (c->is_fitted && !fit_bounds(c, data, &range, error))
            return false;
        bool moved = c->is_fitted ? bin_values_as_numpy(file, range, problem)
                                  : bin_values_in_range(file, range, problem);
        c->range = moved ? range : (Bounds){problem->lo, problem->hi};
    } else if (!options.keep_range && problem->type == TYPE_RGBA8) {
        case_set_range(c, case_default_range(c));
    } else if (!options.keep_range) {
        // So that integers 0 to 255 get the range 0:256.
        case_set_range(c, (Bounds){data.lo, data.hi + 1});
    }
    return account_for_values(c, file, data, options, error);
}

static bool account_for_points(const Case *c, const ArrayFile *file, const Bounds *data,
                               LoadOptions options, GError **error)
{
    const char *path = c->files[0];
    size_t n = c->problem.n;
    PointLosses losses = points_losses(&c->problem, file->words);
    size_t finite = n - losses.not_finite;
    if (options.refuse_empty && finite == 0)
        return usage_error(error, "%s: none of its points is finite", path);

    g_autofree char *x = format_bounds(c->extent[0]);
    g_autofree char *y = format_bounds(c->extent[1]);
    g_autofree char *place =
        case_has_extent(c)
            ? g_strdup_printf("outside --extent %s,%s", x, y)
            : g_strdup_printf("off the %ux%u grid", c->problem.grid_width, c->problem.grid_height);
    g_autofree char *cause = g_strdup_printf(
        "%s: %zu of %zu points are %s, as x runs from %.13g to %.13g and y from %.13g to %.13g; "
        "--extent auto fits the grid to them",
        path, losses.off_grid, n, place, data[0].lo, data[0].hi, data[1].lo, data[1].hi);
    if (options.refuse_empty &&
        (case_has_extent(c) ? losses.off_grid == finite : 10 * losses.off_grid > 9 * finite))
        return usage_error(error, "%s", cause);

    if (losses.off_grid > 0)
        add_note(options.notes, "%s.", cause);
    if (losses.not_finite > 0)
        add_note(options.notes, "%s: %zu of %zu points are not finite.", path, losses.not_finite,
                 n);
    // Particles move before they are splatted.
    if (losses.clipped > 0 && !c->op->takes_steps)
        add_note(options.notes,
                 "%s: %zu of %zu points are in the last row or column of the %ux%u grid, where "
                 "bilinear drops a part of their weight.",
                 path, losses.clipped, n, c->problem.grid_width, c->problem.grid_height);
    return true;
}

static bool prepare_points(Case *c, ArrayFile *file, LoadOptions options, GError **error)
{
    Bounds data[2];
    points_bounds(file, data);
    for (size_t axis = 0; c->is_fitted && axis < 2; axis++)
        if (!fit_bounds(c, data[axis], &c->extent[axis], error))
            return false;
    points_place(file, &c->problem, case_has_extent(c) ? c->extent : NULL, c->is_fitted);
    return account_for_points(c, file, data, options, error);
}

// Gives the file the words that the device is to get.
static bool prepare(Case *c, ArrayFile *file, const char *path, LoadOptions options, GError **error)
{
    if (!c->op->takes_bins && !op_takes_points(c->op))
        return array_file_check_overflow(file, path, error) &&
               array_convert(file, path, c->problem.type, error);
    // These go by the doubles, so narrowing changes nothing.
    if (file->doubles)
        g_clear_pointer(&file->note, g_free);
    return c->op->takes_bins ? prepare_values(c, file, options, error)
                             : prepare_points(c, file, options, error);
}

// A table may hold both of an op's inputs, or the cells of its grid.
static TableRequest table_request(const Case *c, size_t index, GPtrArray *notes)
{
    Shapes shapes = c->op->shapes(&c->problem);
    bool is_pair = c->files[1] != NULL, is_grid = op_maps_grid(c->op);
    size_t most = is_pair ? 1 : shapes.inputs * shapes.element_words;
    return (TableRequest){
        .columns = c->columns[index],
        .min_columns = op_takes_points(c->op) ? 2 : 1,
        .max_columns = is_grid ? MAX_GRID_SIDE : most,
        .taker = c->op == op_find(c->op->workload, NULL) ? c->op->workload : c->op->name,
        .needs_every_row = is_pair || is_grid,
        .takes_points = op_takes_points(c->op),
        .notes = notes,
    };
}

static void split_into_x_and_y(Case *c, Inputs *inputs)
{
    c->problem.n /= 2;
    inputs->words[1] = g_new(uint32_t, c->problem.n);
    for (size_t i = 0; i < c->problem.n; i++) {
        inputs->words[1][i] = inputs->words[0][2 * i + 1];
        inputs->words[0][i] = inputs->words[0][2 * i];
    }
}

static bool load_file(Case *c, size_t index, LoadOptions options, Inputs *inputs, GError **error)
{
    const char *path = c->files[index];
    TableRequest request = table_request(c, index, options.notes);
    g_autoptr(ArrayFile) file = array_file_load_wide(path, &request, error);
    if (!file || !check_shape(c, file, path, error))
        return false;
    if (index == 0 && !options.keep_type)
        c->problem.type = own_type(c->op, file);

    // Packing pixels changes the count, which is checked before any other value is.
    if (c->problem.type == TYPE_RGBA8 && !array_convert(file, path, TYPE_RGBA8, error))
        return false;
    // Cells that are the input themselves take their rows from the file.
    if (op_maps_grid(c->op) && file->shape->len == 2) {
        if (options.keep_grid && g_array_index(file->shape, size_t, 1) != c->problem.grid_width)
            return usage_error(error, "%s has rows of %zu cells, which --grid cannot change", path,
                               g_array_index(file->shape, size_t, 1));
        c->problem.grid_height = (uint32_t)g_array_index(file->shape, size_t, 0);
        c->problem.grid_width = (uint32_t)g_array_index(file->shape, size_t, 1);
    }

    size_t n = file->count / (op_takes_points(c->op) ? points_columns(file) : 1);
    if (n > MAX_ELEMENTS)
        return usage_error(error, "%s: %zu elements are past the limit of 2^28", path, n);
    if (index > 0 && n != c->problem.n)
        return usage_error(error,
                           "%s has %zu elements and %s has %zu, but %s needs as many of each",
                           c->files[0], c->problem.n, path, n, c->op->name);
    c->problem.n = n;
    if (!prepare(c, file, path, options, error))
        return false;
    if (file->note)
        add_note(options.notes, "%s: %s.", path, file->note);
    inputs->words[index] = g_steal_pointer(&file->words);
    inputs->dropped_rows += file->dropped_rows;
    if (file->table_columns == 0)
        c->columns[index] = NULL;
    if (file->table_columns == 2 && c->op->shapes(&c->problem).inputs == 2)
        split_into_x_and_y(c, inputs);
    return true;
}

bool case_input_load(Case *c, LoadOptions options, Inputs *inputs, GError **error)
{
    for (size_t i = 0; i < MAX_INPUTS && c->files[i]; i++)
        if (!load_file(c, i, options, inputs, error))
            return false;
    if (!inputs->words[1])
        inputs->words[1] = inputs->words[0];

    if (c->op->refuse) {
        g_autofree char *why = c->op->refuse(&c->problem, inputs_words(inputs));
        if (why)
            return usage_error(error, "%s: %s", c->files[0], why);
    }
    inputs_hash(inputs, c);
    return true;
}
