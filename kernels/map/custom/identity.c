// Case ids hash this text, so a change to it changes them all. It is never compiled.
#include "kernels/map/custom/custom.h"

static const struct {
    const char *type, *from_word, *to_word;
} names[KERNEL_TYPE_COUNT] = {
    [TYPE_U32] = {"uint", "uint", "uint"},
    [TYPE_I32] = {"int", "int", "uint"},
    [TYPE_F32] = {"float", "uintBitsToFloat", "floatBitsToUint"},
    [TYPE_RGBA8] = {"vec4", "kernel_unpack", "kernel_pack"},
    [TYPE_F16] = {"f16", "", ""},
    [TYPE_F32X2] = {"f32x2", "", ""},
    [TYPE_F32X4] = {"f32x4", "", ""},
};

static void describe_size(GString *text, const char *name, UserShape shape)
{
    g_string_append_printf(text, "const ivec3 %s_size = ivec3(%zu, %zu, %zu);\n", name,
                           shape.sides[0], shape.sides[1], shape.sides[2]);
}

static void describe_inputs(GString *text, const UserKernel *kernel)
{
    describe_size(text, "output", kernel->shape);
    for (const UserInput *input = kernel->inputs; input->name; input++) {
        describe_size(text, input->name, input->shape);
        g_string_append_printf(text, "KERNEL_INPUT(%s, %s, %s, %zuu, %s_size)\n",
                               names[input->type].type, input->name, names[input->type].from_word,
                               input->offset, input->name);
        if (input->feed)
            g_string_append_printf(text, "feed %s\n", input->feed);
    }
    for (const UserValue *value = kernel->values; value->name; value++) {
        g_string_append_printf(text, "const %s %s = ", names[value->type].type, value->name);
        if (value->type == TYPE_F32)
            g_string_append_printf(text, "%.9e;\n", (double)word_to_float(value->word));
        else
            g_string_append_printf(text, "%s(0x%08Xu);\n", names[value->type].type, value->word);
    }
}

static void describe_outputs(GString *text, const UserOutput *first, const UserOutput *end)
{
    for (const UserOutput *output = first; output < end; output++) {
        g_string_append_printf(text, "%s %s;\n", names[output->type].type, output->name);
        if (output->reduction)
            g_string_append_printf(text, "reduce %s\n", output->reduction->name);
    }
    g_string_append(text, "void kernel_reset() {");
    for (const UserOutput *output = first; output < end; output++)
        g_string_append_printf(text, " %s = %s(0);", output->name, names[output->type].type);
    g_string_append(text, " }\nuvec4 kernel_words() { return uvec4(");
    for (ptrdiff_t i = 0; i < MAX_FIELDS; i++) {
        UserOutput output = i < end - first ? first[i] : (UserOutput){"0", TYPE_U32};
        g_string_append_printf(text, "%s%s(%s)", i ? ", " : "", names[output.type].to_word,
                               output.name);
    }
    g_string_append(text, "); }\n");
}

// Indentation and accents make no new case, unless they change what the kernel means.
static void describe_text(GString *text, const char *written)
{
    g_auto(GStrv) lines = g_strsplit(written, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strstrip(*line);
    g_autofree char *trimmed = g_strjoinv("\n", lines);
    g_autofree char *plain = g_str_to_ascii(trimmed, "C");
    g_string_append_printf(text, "#line 1000001\n%s\n",
                           kernel_texts_agree(plain, written) ? plain : written);
}

char *kernel_identity(const UserKernel *kernel)
{
    GString *text = g_string_new(NULL);
    describe_inputs(text, kernel);
    for (unsigned pass = 0; pass < kernel->pass_count; pass++) {
        describe_outputs(text, kernel_pass_outputs(kernel, pass),
                         kernel_pass_outputs(kernel, pass + 1));
        describe_text(text, kernel->passes[pass].text);
    }
    return g_string_free(text, false);
}
