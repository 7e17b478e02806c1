// A kernel's passes with their outputs and constants, and what joins them.
#include "backends/glsl/intern.h"
#include "bench/input/text_file.h"
#include "bench/input/user_kernel/readers.h"

#include <math.h>

enum { MAX_KERNEL_BYTES = 1 << 20 };

bool read_pass(KernelFiles *files, const char *text, GError **error)
{
    UserKernel *kernel = &files->kernel;
    if (kernel->pass_count == MAX_USER_PASSES)
        return usage_error(error, "a kernel has at most %d passes", MAX_USER_PASSES);
    const char *path = intern(text);
    g_autofree char *bytes = read_text(path, error);
    if (!bytes)
        return false;
    if (strlen(bytes) > MAX_KERNEL_BYTES)
        return usage_error(error, "%s is past the limit of 1 MiB for a kernel", path);
    if (!g_utf8_validate(bytes, -1, NULL))
        return usage_error(error, "%s is not UTF-8 text; save it as that", path);
    GString *lines = g_string_new(bytes);
    g_string_replace(lines, "\r\n", "\n", 0);
    g_strdelimit(lines->str, "\r", '\n');
    g_string_truncate(lines, lines->len - (g_str_has_suffix(lines->str, "\n") ? 1 : 0));
    kernel->passes[kernel->pass_count++] =
        (UserPass){.path = path, .text = arena_take(files->arena, g_string_free(lines, false))};
    return true;
}

// It belongs to the last pass so far. Its name is claimed once all the passes are known.
bool read_output(KernelFiles *files, const char *text, GError **error)
{
    UserKernel *kernel = &files->kernel;
    UserOutput *output = (UserOutput *)kernel_output(kernel, NULL);
    if (output - kernel_pass_outputs(kernel, kernel->pass_count - 1) == MAX_FIELDS)
        return usage_error(error, "a kernel has at most %d outputs", MAX_FIELDS);
    const char *rest = NULL;
    *output = (UserOutput){.type = KERNEL_TYPE_COUNT, .pass = kernel->pass_count - 1};
    return split_name(text, &output->name, &output->type, &rest, error) &&
           ((output->type != KERNEL_TYPE_COUNT && !rest) ||
            usage_error(error, "--output takes a name and a type, as in total:f32, not '%s'",
                        text));
}

bool read_reduction(KernelFiles *files, const char *text, GError **error)
{
    static const char *const names[] = {"sum", "min", "max", NULL};
    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    if (g_strv_length(parts) < 2 || !g_strv_contains(names, parts[1]))
        return usage_error(
            error, "--reduce takes an output and sum, min or max, as in total:sum, not '%s'", text);
    UserOutput *output = find_output(files, "--reduce", parts[0], error);
    if (!output)
        return false;
    if (output->reduction)
        return usage_error(error, "--reduce is given twice for %s; give each its own --output",
                           output->name);
    output->reduction = op_find("reduce", parts[1]);
    return output->reduction->types >> output->type & 1 ||
           usage_error(error, "--reduce takes an output of type f32, u32 or i32, and %s is %s",
                       output->name, type_name(output->type));
}

bool read_feed(KernelFiles *files, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(text, "=", 2);
    UserInput *input = files->kernel.inputs;
    while (input->name && g_strcmp0(input->name, parts[0]) != 0)
        input++;
    if (!input->name || !parts[1])
        return usage_error(error,
                           "--feed takes an --input's name and then an --output's, as in u=next, "
                           "not '%s'",
                           text);
    const UserOutput *output = find_output(files, "--feed", parts[1], error);
    if (!output)
        return false;
    if (input->feed)
        return usage_error(error, "--feed is given twice for %s", input->name);
    if (output->reduction)
        return usage_error(error,
                           "--feed cannot take %s, which is reduced; a later --kernel can read it",
                           output->name);
    input->feed = output->name;
    return input->type == output->type ||
           usage_error(error, "--feed %s needs one type, but %s is %s and %s is %s", text,
                       input->name, type_name(input->type), output->name, type_name(output->type));
}

// The type follows from how the value is written, as in GLSL.
bool read_value(KernelFiles *files, const char *text, GError **error)
{
    UserValue *value = files->kernel.values;
    while (value->name)
        value++;
    if (value == files->kernel.values + MAX_USER_VALUES)
        return usage_error(error, "a kernel has at most %d constants", MAX_USER_VALUES);
    const char *written = NULL;
    value->type = KERNEL_TYPE_COUNT;
    if (!split_name(text, &value->name, &value->type, &written, error) ||
        !claim_name(files, "--set", value->name, false, error))
        return false;

    char *end = NULL;
    double number = g_ascii_strtod(written ? written : "", &end);
    bool is_unsigned = g_ascii_strcasecmp(end, "u") == 0;
    if (value->type == KERNEL_TYPE_COUNT && written && !is_unsigned)
        value->type = written[strspn(written, "+-0123456789")] ? TYPE_F32 : TYPE_I32;
    value->type = value->type == KERNEL_TYPE_COUNT ? TYPE_U32 : value->type;
    bool real = value->type == TYPE_F32;
    value->word = real ? float_to_word((float)number)
                       : (uint32_t)(int64_t)fmax(fmin(number, 0x1p33), -0x1p33);
    double held = element_value(value->type, value->word);
    if (!written || end == written || (*end && !is_unsigned) || value->type > TYPE_F32 ||
        (real ? !isfinite(held) : held != number))
        return usage_error(
            error, "--set takes a name and a 32-bit number, as in c=2.0, c=2 or c=2u, not '%s'",
            text);
    return true;
}
