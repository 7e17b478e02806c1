// A kernel's inputs and references, and their shapes.
#include "bench/input/arrays/convert.h"
#include "bench/input/numbers.h"
#include "bench/input/user_kernel/readers.h"

#include <math.h>

enum { MAX_OUTPUT_WORDS = 1 << 30 };

// Takes the last axis for the floats of a vector. An image gives its channels, from 0 to 1.
static bool to_vectors(ArrayFile *file, const char *path, ElementType type, GError **error)
{
    size_t width = type_bits(type) / 32;
    if (type == TYPE_F32X4 && (file->type == TYPE_RGBA8 || file->high_bytes)) {
        array_convert(file, path, TYPE_RGBA8, NULL);
        g_autofree uint8_t *channels = (uint8_t *)file->words;
        file->words = g_new(uint32_t, width * file->count);
        for (size_t i = 0; i < width * file->count; i++)
            file->words[i] = float_to_word((float)channels[i] / 255);
        return true;
    }
    unsigned axes = file->shape->len;
    if (axes == 0 || g_array_index(file->shape, size_t, axes - 1) != width)
        return usage_error(error, "%s: %s takes an array with a last axis of %zu", path,
                           type_name(type), width);
    if (!array_convert(file, path, TYPE_F32, error))
        return false;
    g_array_set_size(file->shape, axes - 1);
    file->count /= width;
    return true;
}

static bool to_halves(ArrayFile *file, const char *path, GError **error)
{
    if (!array_convert(file, path, TYPE_F32, error))
        return false;
    bool rounded = false;
    for (size_t i = 0; i < file->count; i++) {
        float value = word_to_float(file->words[i]);
        float held = word_to_float(half_to_word(word_to_half(file->words[i])));
        if (isinf(held) && !isinf(value))
            return usage_error(error, "%s: index %zu is %g, and f16 ends at 65504", path, i,
                               (double)value);
        rounded |= islessgreater(held, value);
    }
    if (rounded) {
        g_free(file->note);
        file->note = g_strdup("values rounded to f16");
    }
    floats_to_halves(file->words, file->count, file->words);
    return true;
}

// The first --columns NAME=LIST for this array, or else the first with no name; or NULL.
static const char *columns_option(const KernelFiles *files, const char *name)
{
    g_autofree char *prefix = g_strconcat(name, "=", NULL);
    const char *unnamed = NULL;
    for (GStrv word = files->words; word[0] && word[1]; word += 2) {
        if (!g_str_equal(*word, "--columns"))
            continue;
        if (g_str_has_prefix(word[1], prefix))
            return word[1];
        unnamed = unnamed || strchr(word[1], '=') ? unnamed : word[1];
    }
    return unnamed;
}

bool check_columns_taken(KernelFiles *files, const char *text, GError **error)
{
    return g_ptr_array_find_with_equal_func(files->taken_columns, text, g_str_equal, NULL) ||
           usage_error(error,
                       "--columns %s is for none of the kernel's tables; each takes one, as in "
                       "--input a=t.csv --columns a=lon,lat",
                       text);
}

// `type` is KERNEL_TYPE_COUNT for the file's own. The file's count is then of elements.
static ArrayFile *read_array(KernelFiles *files, const char *name, const char *path,
                             ElementType type, GError **error)
{
    const char *option = columns_option(files, name);
    const char *equals = option ? strchr(option, '=') : NULL;
    TableRequest request = {.columns = equals ? equals + 1 : option,
                            .min_columns = 1,
                            .max_columns = SIZE_MAX,
                            .taker = "a kernel",
                            .needs_every_row = true,
                            .notes = files->notes};
    g_autoptr(ArrayFile) file = array_file_load(path, &request, error);
    if (!file)
        return NULL;
    if (option && file->table_columns > 0)
        g_ptr_array_add(files->taken_columns, (char *)option);
    type = type == KERNEL_TYPE_COUNT ? file->type : type;
    if (!(type == TYPE_F16       ? to_halves(file, path, error)
          : type_bits(type) > 32 ? to_vectors(file, path, type, error)
                                 : array_convert(file, path, type, error)))
        return NULL;
    file->type = type;
    if (file->note)
        add_note(files->notes, "%s: %s.", path, file->note);
    return g_steal_pointer(&file);
}

// From NumPy's order. Axes past the third are counted into it.
static UserShape shape_of(const GArray *axes)
{
    UserShape shape = {.sides = {1, 1, 1}, .rank = MAX(axes->len, 1)};
    for (size_t axis = 0; axis < axes->len; axis++)
        shape.sides[MIN(axis, MAX_RANK - 1)] *= g_array_index(axes, size_t, axes->len - 1 - axis);
    return shape;
}

static bool load_input(KernelFiles *files, UserInput *input, const char *path, GError **error)
{
    g_autoptr(ArrayFile) file = read_array(files, input->name, path, input->type, error);
    if (!file)
        return false;
    if (file->shape->len > MAX_RANK)
        return usage_error(error, "%s has %u axes, and a kernel's arrays have up to three", path,
                           file->shape->len);
    uint64_t words = type_words(file->type, file->count);
    if (files->input_words->len + words > MAX_ELEMENTS)
        return usage_error(error, "with %s the inputs are past the limit of 2^28 elements in all",
                           path);
    input->type = file->type;
    input->shape = shape_of(file->shape);
    // No vector may straddle a texel.
    input->offset = round_up(files->input_words->len, div_up(type_bits(file->type), 32));
    g_array_set_size(files->input_words, (unsigned)input->offset);
    g_array_append_vals(files->input_words, file->words, (unsigned)words);
    return true;
}

bool read_input(KernelFiles *files, const char *text, GError **error)
{
    UserKernel *kernel = &files->kernel;
    UserInput *input = kernel->inputs;
    while (input->name)
        input++;
    if (input == kernel->inputs + MAX_USER_INPUTS)
        return usage_error(error, "a kernel has at most %d inputs", MAX_USER_INPUTS);
    const char *path = NULL;
    input->type = KERNEL_TYPE_COUNT;
    if (!split_name(text, &input->name, &input->type, &path, error) ||
        !claim_name(files, "--input", input->name, true, error))
        return false;
    if (!path && input->type == KERNEL_TYPE_COUNT)
        return usage_error(error,
                           "--input %s needs a file, as in %s=data.npy, or a type to generate, as "
                           "in %s:f32",
                           text, text, text);
    input->is_generated = !path;
    if (path && !load_input(files, input, path, error))
        return false;
    if (input == kernel->inputs)
        kernel->shape = path ? input->shape : (UserShape){.sides = {0, 1, 1}, .rank = 1};
    return true;
}

bool read_shape(KernelFiles *files, const char *text, GError **error)
{
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(text), "()", ' '));
    g_auto(GStrv) parts = g_regex_split_simple(" *[,x] *", bare, G_REGEX_RAW, 0);
    g_autoptr(GArray) shape = g_array_new(false, false, sizeof(size_t));
    double elements = 1;
    for (char **part = parts; *part && (**part || part[1]); part++) {
        uint32_t side = 0;
        if (!g_str_equal(*part, "-1") &&
            !parse_number("each side of --shape", *part, 1, MAX_ELEMENTS, &side, error))
            return false;
        g_array_append_vals(shape, &(size_t){side}, 1);
        elements *= MAX(side, 1);
    }
    if (shape->len < 1 || shape->len > MAX_RANK || elements > MAX_ELEMENTS)
        return usage_error(
            error, "--shape takes one to three sides, and 2^28 elements at most, not '%s'", text);
    files->kernel.shape = shape_of(shape);
    return true;
}

bool read_expected(KernelFiles *files, const char *text, GError **error)
{
    const char *name = NULL;
    const char *path = NULL;
    ElementType type = KERNEL_TYPE_COUNT;
    if (!split_name(text, &name, &type, &path, error))
        return false;
    UserOutput *output = find_output(files, "--expect", name, error);
    if (!output)
        return false;
    if (type != KERNEL_TYPE_COUNT && type != output->type)
        return usage_error(error, "--expect %s:%s differs from --output %s:%s; leave the type out",
                           name, type_name(type), name, type_name(output->type));
    if (output->expected)
        return usage_error(error, "--expect is given twice for %s, which has one reference", name);
    if (!path)
        return usage_error(error, "--expect %s needs a file, as in %s=data.npy", name, name);
    g_autoptr(ArrayFile) file = read_array(files, name, path, output->type, error);
    if (!file)
        return false;
    output->expected_shape = shape_of(file->shape);
    output->expected = arena_take(files->arena, g_steal_pointer(&file->words));
    return true;
}

static bool same_sides(UserShape a, UserShape b)
{
    return memcmp(a.sides, b.sides, sizeof a.sides) == 0;
}

static bool refuse_shape(const char *option, const char *name, UserShape own, UserShape wanted,
                         GError **error)
{
    return usage_error(error,
                       "%s %s has the shape (%zu, %zu, %zu), and not the outputs' shape, (%zu, "
                       "%zu, %zu); see --shape",
                       option, name, own.sides[2], own.sides[1], own.sides[0], wanted.sides[2],
                       wanted.sides[1], wanted.sides[0]);
}

static bool check_expected(const UserOutput *output, UserShape shape, GError **error)
{
    UserShape own = output->expected_shape;
    if (output->reduction)
        return shape_count(own) == 1 ||
               usage_error(error, "%s is reduced to one value, but its --expect has %zu",
                           output->name, shape_count(own));
    return (shape_count(own) == shape_count(shape) &&
            (own.rank == 1 || shape.rank == 1 || same_sides(own, shape))) ||
           refuse_shape("--expect", output->name, own, shape, error);
}

bool kernel_within_limits(const UserKernel *kernel, size_t size)
{
    size_t n = shape_count(kernel_shape(&(Problem){.n = size, .kernel = kernel}));
    uint64_t input_words = kernel->word_count - 1; // with no files, it is one word
    uint64_t output_words = 0;
    for (const UserInput *input = kernel->inputs; input->name; input++)
        input_words += input->is_generated ? type_words(input->type, n) : 0;
    for (const UserOutput *output = kernel->outputs; output->name; output++)
        output_words += type_words(output->type, n);
    return n <= MAX_ELEMENTS && input_words <= MAX_ELEMENTS && output_words <= MAX_OUTPUT_WORDS;
}

bool kernel_check_shapes(const Problem *problem, GError **error)
{
    const UserKernel *kernel = problem->kernel;
    UserShape shape = kernel_shape(problem);
    for (const UserInput *input = kernel->inputs; input->name; input++)
        if (input->feed && !input->is_generated && !same_sides(input->shape, shape))
            return refuse_shape("--feed: the input", input->name, input->shape, shape, error);
    for (const UserOutput *output = kernel->outputs; output->name; output++)
        if (output->expected && !check_expected(output, shape, error))
            return false;
    return kernel_within_limits(kernel, problem->n) ||
           usage_error(error,
                       "at %zu elements the kernel is past the limit of 2^28 elements, 1 GiB of "
                       "inputs or 4 GiB of outputs",
                       problem->n);
}
