#include "bench/input/user_kernel.h"

#include "bench/errors.h"
#include "bench/input/arrays/convert.h"
#include "bench/input/numbers.h"
#include "bench/input/text_file.h"

#include <math.h>

#define DEFAULT_TOLERANCE 1e-5

enum { MAX_KERNEL_BYTES = 1 << 20 };

static bool read_source(KernelFiles *files, const char *path, GError **error)
{
    g_autofree char *bytes = read_text(path, error);
    if (!bytes)
        return false;
    if (strlen(bytes) > MAX_KERNEL_BYTES)
        return usage_error(error, "%s is past the limit of 1 MiB for a kernel", path);
    if (!g_utf8_validate(bytes, -1, NULL))
        return usage_error(error, "%s is not UTF-8 text; save it as that", path);
    GString *text = g_string_new(bytes);
    g_string_replace(text, "\r\n", "\n", 0);
    g_strdelimit(text->str, "\r", '\n');
    g_string_truncate(text, text->len - (g_str_has_suffix(text->str, "\n") ? 1 : 0));
    files->kernel.path = g_intern_string(path);
    files->kernel.text = text->str;
    arena_take(files->arena, g_string_free(text, false));
    return true;
}

// Splits NAME[:TYPE][=REST]. What is left out leaves `type` as it was, and `rest` NULL.
static bool split(const char *text, const char **name, ElementType *type, const char **rest,
                  GError **error)
{
    size_t length = strcspn(text, "=");
    g_autofree char *head = g_strndup(text, length);
    g_auto(GStrv) parts = g_strsplit(head, ":", 2);
    *rest = text[length] ? text + length + 1 : NULL;
    *name = g_intern_string(parts[0] ? parts[0] : "");
    if (!g_regex_match_simple("^(?!gl_|.*__)[A-Za-z][A-Za-z0-9_]*\\z", *name, G_REGEX_RAW, 0))
        return usage_error(
            error, "'%s' does not start with a name that GLSL allows, as in a=a.npy or total:f32",
            text);
    return !parts[1] || parse_name("type", g_str_equal(parts[1], "rgba") ? "rgba8" : parts[1],
                                   type_names, type, error);
}

static bool reserve(KernelFiles *files, const char *name, const char *meaning, GError **error)
{
    const char *earlier = g_hash_table_lookup(files->names, name);
    if (earlier)
        return usage_error(error, "the name %s is given twice: to %s and to %s", name, earlier,
                           meaning);
    g_hash_table_insert(files->names, g_strdup(name), g_strdup(meaning));
    return true;
}

static bool claim(KernelFiles *files, const char *option, const char *name, GError **error)
{
    bool is_input = g_str_equal(option, "--input");
    g_autofree char *refusal = kernel_refuse_name(name, is_input);
    g_autofree char *meaning = g_strdup_printf("%s %s", option, name);
    g_autofree char *size = g_strconcat(name, "_size", NULL);
    g_autofree char *size_meaning = g_strconcat("the size of ", meaning, NULL);
    if (refusal)
        return usage_error(error, "%s: %s", option, refusal);
    return reserve(files, name, meaning, error) &&
           (!is_input || reserve(files, size, size_meaning, error));
}

// `type` is TYPE_COUNT for the file's own.
static ArrayFile *read_array(KernelFiles *files, const char *option, const char *name,
                             const char *path, ElementType type, GError **error)
{
    if (!path) {
        usage_error(error, "%s %s needs a file, as in %s=data.npy", option, name, name);
        return NULL;
    }
    g_autoptr(ArrayFile) file = array_file_load(path, error);
    if (!file || (type != TYPE_COUNT && !array_convert(file, path, type, error)))
        return NULL;
    if (file->note)
        add_note(files->notes, "%s: %s.", path, file->note);
    return g_steal_pointer(&file);
}

static void set_sides(size_t *sides, const GArray *shape)
{
    for (size_t axis = 0; axis < MAX_RANK; axis++)
        sides[axis] = axis < shape->len ? g_array_index(shape, size_t, shape->len - 1 - axis) : 1;
}

static UserArray *next_array(UserArray *arrays, size_t max, const char *what, GError **error)
{
    for (size_t i = 0; i < max; i++)
        if (!arrays[i].name)
            return &arrays[i];
    usage_error(error, "a kernel has at most %zu %s", max, what);
    return NULL;
}

static bool read_input(KernelFiles *files, const char *text, GError **error)
{
    UserKernel *kernel = &files->kernel;
    UserArray *input = next_array(kernel->inputs, MAX_USER_INPUTS, "inputs", error);
    ElementType type = TYPE_COUNT;
    const char *path = NULL;
    if (!input || !split(text, &input->name, &type, &path, error) ||
        !claim(files, "--input", input->name, error))
        return false;
    g_autoptr(ArrayFile) file = read_array(files, "--input", input->name, path, type, error);
    if (!file)
        return false;
    if (file->shape->len > MAX_RANK)
        return usage_error(error, "%s has %u axes, and a kernel's arrays have up to three", path,
                           file->shape->len);
    if (files->input_words->len + file->count > MAX_ELEMENTS)
        return usage_error(error, "with %s the inputs are past the limit of 2^28 elements in all",
                           path);

    input->type = file->type;
    input->offset = files->input_words->len;
    set_sides(input->sides, file->shape);
    g_array_append_vals(files->input_words, file->words, (unsigned)file->count);
    if (input == kernel->inputs) {
        set_sides(kernel->sides, file->shape);
        kernel->rank = MAX(file->shape->len, 1);
    }
    return true;
}

// The type follows from how the value is written, as in GLSL.
static bool read_value(KernelFiles *files, const char *text, GError **error)
{
    UserValue *value = files->kernel.values;
    while (value->name)
        value++;
    if (value == files->kernel.values + MAX_USER_VALUES)
        return usage_error(error, "a kernel has at most %d constants", MAX_USER_VALUES);
    const char *written = NULL;
    value->type = TYPE_COUNT;
    if (!split(text, &value->name, &value->type, &written, error) ||
        !claim(files, "--set", value->name, error))
        return false;

    char *end = NULL;
    double number = g_ascii_strtod(written ? written : "", &end);
    bool is_unsigned = g_ascii_strcasecmp(end, "u") == 0;
    if (value->type == TYPE_COUNT && written && !is_unsigned)
        value->type = written[strspn(written, "+-0123456789")] ? TYPE_F32 : TYPE_I32;
    value->type = value->type == TYPE_COUNT ? TYPE_U32 : value->type;
    bool real = value->type == TYPE_F32;
    value->word = real ? float_to_word((float)number)
                       : (uint32_t)(int64_t)fmax(fmin(number, 0x1p33), -0x1p33);
    double held = element_value(value->type, value->word);
    if (!written || end == written || (*end && !is_unsigned) || value->type == TYPE_RGBA8 ||
        (real ? !isfinite(held) : held != number))
        return usage_error(
            error, "--set takes a name and a 32-bit number, as in c=2.0, c=2 or c=2u, not '%s'",
            text);
    return true;
}

static bool read_shape(KernelFiles *files, const char *text, GError **error)
{
    g_autofree char *bare = g_strstrip(g_strdelimit(g_strdup(text), "()", ' '));
    g_auto(GStrv) parts = g_regex_split_simple(" *[,x] *", bare, G_REGEX_RAW, 0);
    g_autoptr(GArray) shape = g_array_new(false, false, sizeof(size_t));
    double elements = 1;
    for (char **part = parts; *part && (**part || part[1]); part++) {
        uint32_t side = 0;
        if (!parse_number("each side of --shape", *part, 1, MAX_ELEMENTS, &side, error))
            return false;
        g_array_append_vals(shape, &(size_t){side}, 1);
        elements *= side;
    }
    if (shape->len < 1 || shape->len > MAX_RANK || elements > MAX_ELEMENTS)
        return usage_error(
            error, "--shape takes one to three sides, and 2^28 elements at most, not '%s'", text);
    set_sides(files->kernel.sides, shape);
    files->kernel.rank = shape->len;
    return true;
}

static bool read_output(KernelFiles *files, const char *text, GError **error)
{
    UserArray *output = next_array(files->kernel.outputs, MAX_FIELDS, "outputs", error);
    const char *rest = NULL;
    if (!output)
        return false;
    output->type = TYPE_COUNT;
    return split(text, &output->name, &output->type, &rest, error) &&
           claim(files, "--output", output->name, error) &&
           ((output->type != TYPE_COUNT && !rest) ||
            usage_error(error, "--output takes a name and a type, as in total:f32, not '%s'",
                        text));
}

static bool read_expected(KernelFiles *files, const char *text, GError **error)
{
    const char *name = NULL;
    const char *path = NULL;
    ElementType type = TYPE_COUNT;
    if (!split(text, &name, &type, &path, error))
        return false;
    UserArray *output = files->kernel.outputs;
    while (output->name && output->name != name)
        output++;
    if (!output->name)
        return usage_error(error, "--expect names %s, but no --output does", name);
    if (type != TYPE_COUNT && type != output->type)
        return usage_error(error, "--expect %s:%s differs from --output %s:%s; leave the type out",
                           name, type_name(type), name, type_name(output->type));
    if (output->expected)
        return usage_error(error, "--expect is given twice for %s, which has one reference", name);
    g_autoptr(ArrayFile) file = read_array(files, "--expect", name, path, output->type, error);
    if (!file)
        return false;

    const size_t *wanted = files->kernel.sides;
    size_t sides[MAX_RANK];
    set_sides(sides, file->shape);
    if (file->count != wanted[0] * wanted[1] * wanted[2] ||
        (file->shape->len > 1 && files->kernel.rank > 1 &&
         memcmp(sides, wanted, sizeof sides) != 0))
        return usage_error(error,
                           "%s does not have the outputs' shape, (%zu, %zu, %zu); see --shape",
                           path, wanted[2], wanted[1], wanted[0]);
    output->expected = file->words;
    arena_take(files->arena, g_steal_pointer(&file->words));
    return true;
}

static bool read_tolerance(KernelFiles *files, const char *text, GError **error)
{
    return parse_real("--tolerance", text, 0, 1e30, &files->kernel.tolerance, error);
}

static bool read_all(KernelFiles *files, GStrv words, GError **error)
{
    static const char *const options[] = {"--kernel", "--input",  "--set",       "--shape",
                                          "--output", "--expect", "--tolerance", NULL};
    static bool (*const readers[])(KernelFiles *, const char *, GError **) = {
        read_source, read_input,    read_value,    read_shape,
        read_output, read_expected, read_tolerance};

    UserKernel *kernel = &files->kernel;
    if (g_strcmp0(words[0], "--kernel") != 0)
        return usage_error(error, "--output, --set, --shape, --expect and --tolerance go with "
                                  "--kernel; -o names the folder");
    reserve(files, "thread", "the kernel's function", NULL);
    reserve(files, "output_size", "the outputs' size", NULL);
    for (; words[0] && words[1]; words += 2) {
        unsigned option = 0;
        if (!parse_name("option", words[0], options, &option, error) ||
            !readers[option](files, words[1], error))
            return false;
    }
    if (!kernel->outputs[0].name || kernel->rank == 0)
        return usage_error(
            error, "a kernel needs an --output NAME:TYPE, and an --input NAME=FILE or a --shape");
    g_array_set_size(files->input_words, MAX(files->input_words->len, 1));
    kernel->words = (const void *)files->input_words->data;
    kernel->word_count = files->input_words->len;
    return kernel_translate(kernel, error);
}

static const char *hash_of(const UserKernel *kernel)
{
    g_autofree char *source = kernel_identity(kernel);
    g_autofree char *all =
        g_strconcat(words_hash(&kernel->words, 1, kernel->word_count).text, source, NULL);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    return g_intern_string(hash);
}

KernelFiles *kernel_files_load(GStrv words, GError **error)
{
    g_autoptr(KernelFiles) files = g_new(KernelFiles, 1);
    *files = (KernelFiles){
        .kernel.tolerance = DEFAULT_TOLERANCE,
        .words = g_strdupv(words),
        .input_words = g_array_new(false, true, sizeof(uint32_t)),
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .arena = arena_new(),
    };
    files->notes = arena_list(files->arena);
    if (!read_all(files, words, error))
        return NULL;
    files->hash = hash_of(&files->kernel);
    return g_steal_pointer(&files);
}

void kernel_files_free(KernelFiles *files)
{
    if (!files)
        return;
    g_strfreev(files->words);
    g_array_unref(files->input_words);
    g_hash_table_unref(files->names);
    arena_free(files->arena);
    g_free(files);
}
