// Puts a translated kernel between the declarations of its arrays and a wrapper.
#include "backends/source.h"
#include "kernels/map/custom/custom.h"
#include "kernels/map/custom/front_end/tokens.h"

// Each type's name in GLSL, the way from a word to it, and the way back.
static const struct {
    const char *type, *from_word, *to_word;
} forms[TYPE_COUNT] = {
    [TYPE_U32] = {"uint", "uint", "uint"},
    [TYPE_I32] = {"int", "int", "uint"},
    [TYPE_F32] = {"float", "uintBitsToFloat", "floatBitsToUint"},
    [TYPE_RGBA8] = {"vec4", "kernel_unpack", "kernel_pack"},
};

unsigned kernel_output_count(const UserKernel *kernel)
{
    unsigned count = 0;
    while (kernel->outputs[count].name)
        count++;
    return count;
}

// Case ids hash this text with each name spelt as given, so a change to it changes them all.
static void declare(const UserKernel *kernel, const char *(*spell)(const char *), GString *text)
{
    g_string_append_printf(text, "const ivec3 %s = ivec3(%zu, %zu, %zu);\n", spell("output_size"),
                           kernel->sides[0], kernel->sides[1], kernel->sides[2]);
    for (const UserArray *input = kernel->inputs; input->name; input++) {
        g_autofree char *size = g_strconcat(input->name, "_size", NULL);
        g_string_append_printf(text,
                               "const ivec3 %s = ivec3(%zu, %zu, %zu);\n"
                               "KERNEL_INPUT(%s, %s, %s, %zuu, %s)\n",
                               spell(size), input->sides[0], input->sides[1], input->sides[2],
                               forms[input->type].type, spell(input->name),
                               forms[input->type].from_word, input->offset, spell(size));
    }
    for (const UserValue *value = kernel->values; value->name; value++) {
        g_string_append_printf(text, "const %s %s = ", forms[value->type].type, spell(value->name));
        if (value->type == TYPE_F32)
            g_string_append_printf(text, "%.9e;\n", (double)word_to_float(value->word));
        else
            g_string_append_printf(text, "%s(0x%08Xu);\n", forms[value->type].type, value->word);
    }
    for (const UserArray *output = kernel->outputs; output->name; output++)
        g_string_append_printf(text, "%s %s;\n", forms[output->type].type, spell(output->name));

    // Outputs start each element at zero, and leave it as one word each.
    g_string_append(text, "void kernel_reset() {");
    for (const UserArray *output = kernel->outputs; output->name; output++)
        g_string_append_printf(text, " %s = %s(0);", spell(output->name), forms[output->type].type);
    g_string_append(text, " }\nuvec4 kernel_words() { return uvec4(");
    for (size_t i = 0; i < MAX_FIELDS; i++) {
        const UserArray *output = &kernel->outputs[i];
        g_string_append_printf(text, "%s%s(%s)", i ? ", " : "", forms[output->type].to_word,
                               output->name ? spell(output->name) : "0");
    }
    g_string_append(text, "); }\n");
}

char *kernel_identity(const UserKernel *kernel)
{
    // Indentation and accents make no new case, unless they change what the kernel means.
    g_auto(GStrv) lines = g_strsplit(kernel->text, "\n", -1);
    for (char **line = lines; *line; line++)
        g_strstrip(*line);
    g_autofree char *trimmed = g_strjoinv("\n", lines);
    g_autofree char *plain = g_str_to_ascii(trimmed, "C");

    GString *text = g_string_new(NULL);
    declare(kernel, g_intern_string, text);
    g_string_append_printf(text, "#line 1000001\n%s\n",
                           kernel_texts_agree(plain, kernel->text) ? plain : kernel->text);
    return g_string_free(text, false);
}

char *kernel_source(const UserKernel *kernel, const char *wrapper, size_t n)
{
    g_autoptr(GString) own = g_string_new(NULL);
    g_string_printf(own, "const uint kernel_elements = %zuu;\n", n);
    declare(kernel, name_with_prefix, own);
    g_string_append(own, kernel->glsl);

    GString *text = g_string_new(source_expanded(wrapper));
    g_string_replace(text, source_text(USER_SHADER), own->str, 1);
    return g_string_free(text, false);
}
