#include "bench/user_input.h"

#include "bench/errors.h"

#include <math.h>

void inputs_clear(Inputs *inputs)
{
    if (inputs->words[1] != inputs->words[0])
        g_free(inputs->words[1]);
    g_free(inputs->words[0]);
    *inputs = (Inputs){0};
}

// A cryptographic hash would take longer than most kernels, and nothing here needs one.
void inputs_hash(Inputs *inputs, const Case *c)
{
    const uint64_t odd = 0x9E3779B97F4A7C15;
    Shapes shapes = c->workload->shapes(&c->problem);
    size_t count = shapes_input_words(shapes, c->problem.n);
    uint64_t lanes[4] = {1, 2, 3, 4};
    for (size_t input = 0; input < shapes.inputs; input++) {
        for (size_t i = 0; i < count; i++) {
            uint64_t mixed = (lanes[i % 4] ^ inputs->words[input][i]) * odd;
            lanes[i % 4] = mixed ^ mixed >> 29;
        }
    }
    uint64_t hash = count;
    for (size_t lane = 0; lane < 4; lane++)
        hash = ((hash ^ hash >> 32) + lanes[lane]) * odd;
    g_snprintf(inputs->hash, sizeof inputs->hash, "%016" G_GINT64_MODIFIER "x", hash);
}

static bool pack_pixels(ArrayFile *file, const char *path, GError **error)
{
    unsigned axes = file->shape->len;
    bool bytes =
        file->type != TYPE_F32 && axes > 0 && g_array_index(file->shape, size_t, axes - 1) == 4;
    for (size_t i = 0; bytes && i < file->count; i++)
        bytes = file->words[i] <= UINT8_MAX;
    if (!bytes)
        return usage_error(
            error, "%s: rgba8 takes an image, or integers to 255 with a last axis of 4", path);
    file->count /= 4;
    for (size_t i = 0; i < file->count; i++) {
        const uint32_t *pixel = file->words + 4 * i;
        file->words[i] = pixel[0] | pixel[1] << 8 | pixel[2] << 16 | pixel[3] << 24;
    }
    g_array_set_size(file->shape, axes - 1);
    file->type = TYPE_RGBA8;
    return true;
}

bool array_convert(ArrayFile *file, const char *path, ElementType type, GError **error)
{
    if (type == TYPE_RGBA8 && file->type != TYPE_RGBA8)
        return pack_pixels(file, path, error);
    for (size_t i = 0; type != file->type && i < file->count; i++) {
        double value = element_value(file->type, file->words[i]);
        file->words[i] = type == TYPE_F32 ? float_to_word((float)value)
                                          : (uint32_t)(int64_t)fmax(fmin(value, 0x1p33), -0x1p33);
        if (element_value(type, file->words[i]) != value)
            return usage_error(error, "%s: index %zu is %.10g, which %s cannot hold exactly", path,
                               i, value, type_name(type));
    }
    file->type = type;
    return true;
}

static bool check_shape(const Case *c, const ArrayFile *file, const char *path, GError **error)
{
    size_t axes = file->shape->len;
    if (c->workload->shapes(&c->problem).fixed_input_words)
        return usage_error(error, "%s: %s takes no input", path, c->workload->ops[c->problem.op]);
    if (c->workload->shapes(&c->problem).element_words == 2 &&
        (file->type == TYPE_RGBA8 || axes < 2 || g_array_index(file->shape, size_t, axes - 1) != 2))
        return usage_error(error, "%s: %s takes positions, as a .npy array of shape (n, 2)", path,
                           c->workload->name);
    return true;
}

static ElementType own_type(const Workload *workload, const ArrayFile *file)
{
    if (workload->types >> file->type & 1)
        return file->type;
    return file->type == TYPE_RGBA8 ? TYPE_U32 : workload->default_type;
}

static bool load_file(Case *c, size_t index, bool keep_type, Inputs *inputs, GPtrArray *notes,
                      GError **error)
{
    const char *path = c->files[index];
    g_autoptr(ArrayFile) file = array_file_load(path, error);
    if (!file || !check_shape(c, file, path, error))
        return false;
    if (index == 0 && !keep_type)
        c->problem.type = own_type(c->workload, file);

    // Packing pixels changes the count, which is checked before any other value is.
    if (c->problem.type == TYPE_RGBA8 && !array_convert(file, path, TYPE_RGBA8, error))
        return false;
    // Cells that are the input themselves take their rows from the file.
    if (workload_maps_grid(c->workload, &c->problem) && file->shape->len == 2) {
        c->problem.grid_height = (uint32_t)g_array_index(file->shape, size_t, 0);
        c->problem.grid_width = (uint32_t)g_array_index(file->shape, size_t, 1);
    }

    size_t n = file->count / c->workload->shapes(&c->problem).element_words;
    if (n > MAX_ELEMENTS)
        return usage_error(error, "%s: %zu elements are past the limit of 2^28", path, n);
    if (index > 0 && n != c->problem.n)
        return usage_error(error,
                           "%s has %zu elements and %s has %zu, but %s needs as many of each",
                           c->files[0], c->problem.n, path, n, c->workload->ops[c->problem.op]);
    c->problem.n = n;
    if (!array_convert(file, path, c->problem.type, error))
        return false;
    if (notes && file->note)
        g_ptr_array_add(notes, g_strdup_printf("%s: %s.", path, file->note));
    inputs->words[index] = g_steal_pointer(&file->words);
    return true;
}

bool user_input_load(Case *c, bool keep_type, Inputs *inputs, GPtrArray *notes, GError **error)
{
    for (size_t i = 0; i < MAX_INPUTS && c->files[i]; i++)
        if (!load_file(c, i, keep_type, inputs, notes, error))
            return false;
    if (!inputs->words[1])
        inputs->words[1] = inputs->words[0];

    if (c->workload->refuse) {
        g_autofree char *why =
            c->workload->refuse(&c->problem, (const uint32_t *const *)inputs->words);
        if (why)
            return usage_error(error, "%s: %s", c->files[0], why);
    }
    inputs_hash(inputs, c);
    return true;
}

void user_input_fit_range(Case *c, const Inputs *inputs)
{
    Problem *problem = &c->problem;
    double least = INFINITY;
    double greatest = -INFINITY;
    for (size_t i = 0; i < problem->n; i++) {
        double value = element_value(problem->type, inputs->words[0][i]);
        if (isfinite(value)) {
            least = MIN(least, value);
            greatest = MAX(greatest, value);
        }
    }
    if (problem->type == TYPE_RGBA8 || least > greatest) {
        case_default_range(c);
        return;
    }
    // The next value of the type, so that integers 0 to 255 get the range 0:256.
    problem->lo = least;
    problem->hi = greatest + 1;
    if (problem->type == TYPE_F32)
        problem->hi = fmin((double)nextafterf((float)greatest, INFINITY), 0x1p128);
}
