// Wraps a user's text in declarations and glue, and reads drivers' logs back in its terms.
#include "backends/source.h"
#include "kernels/custom/custom.h"

// Names that the wrappers use. The user's text may use them too, and gets them renamed.
static const char *const taken_names[] = {
    "result",     "values", "values_at", "count",   "invocation", "destination",
    "locate",     "place",  "gather",    "scatter", "pixel_size", "target_shape",
    "first_tile", "out0",   "out1",      "out2",    "out3",       "color0",
    "color1",     "color2", "color3",    NULL};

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

static void declare(const UserKernel *kernel, GString *text)
{
    g_string_append_printf(text, "const ivec3 output_size = ivec3(%zu, %zu, %zu);\n",
                           kernel->sides[0], kernel->sides[1], kernel->sides[2]);
    for (const UserArray *input = kernel->inputs; input->name; input++)
        g_string_append_printf(text,
                               "const ivec3 %s_size = ivec3(%zu, %zu, %zu);\n"
                               "KERNEL_INPUT(%s, %s, %s, %zuu, %s_size)\n",
                               input->name, input->sides[0], input->sides[1], input->sides[2],
                               forms[input->type].type, input->name, forms[input->type].from_word,
                               input->offset, input->name);
    for (const UserValue *value = kernel->values; value->name; value++) {
        g_string_append_printf(text, "const %s %s = ", forms[value->type].type, value->name);
        if (value->type == TYPE_F32)
            g_string_append_printf(text, "%.9e;\n", (double)word_to_float(value->word));
        else
            g_string_append_printf(text, "%s(0x%08Xu);\n", forms[value->type].type, value->word);
    }
    for (const UserArray *output = kernel->outputs; output->name; output++)
        g_string_append_printf(text, "%s %s;\n", forms[output->type].type, output->name);

    // Outputs start each element at zero, and leave it as one word each.
    g_string_append(text, "void kernel_reset() {");
    for (const UserArray *output = kernel->outputs; output->name; output++)
        g_string_append_printf(text, " %s = %s(0);", output->name, forms[output->type].type);
    g_string_append(text, " }\nuvec4 kernel_words() { return uvec4(");
    for (size_t i = 0; i < MAX_FIELDS; i++) {
        const UserArray *output = &kernel->outputs[i];
        g_string_append_printf(text, "%s%s(%s)", i ? ", " : "", forms[output->type].to_word,
                               output->name ? output->name : "0");
    }
    g_string_append(text, "); }\n");
}

char *kernel_identity(const UserKernel *kernel)
{
    GString *text = g_string_new(NULL);
    declare(kernel, text);
    // GLSL ES has no characters beyond ASCII, even in comments.
    g_autofree char *plain = g_str_to_ascii(kernel->text, "C");
    g_string_append_printf(text, "#line %d\n%s\n", USER_LINE_BASE + 1, plain);
    return g_string_free(text, false);
}

static void rename_word(const char *word, GString *before, GString *after)
{
    g_string_append_printf(before, "#define %s users_%s\n", word, word);
    g_string_append_printf(after, "#undef %s\n", word);
}

// Words that GLSL reserves, but that are natural names for an array.
static void rename_keywords(const UserArray *arrays, GString *before, GString *after)
{
    static const char *const keywords[] = {"in",     "out",  "input",  "output", "filter",
                                           "sample", "half", "buffer", NULL};
    for (; arrays->name; arrays++)
        if (g_strv_contains(keywords, arrays->name))
            rename_word(arrays->name, before, after);
}

char *kernel_source(const UserKernel *kernel, size_t n)
{
    g_autoptr(GString) own = g_string_new(NULL);
    g_autoptr(GString) after = g_string_new(NULL);
    for (const char *const *name = taken_names; *name; name++)
        rename_word(*name, own, after);
    rename_keywords(kernel->inputs, own, after);
    rename_keywords(kernel->outputs, own, after);
    g_autofree char *identity = kernel_identity(kernel);
    g_string_append_printf(own, "%s%s", identity, after->str);
    g_string_append_printf(own, "const uint kernel_elements = %zuu;\n", n);

    GString *text = g_string_new(source_expanded("custom/kernel.glsl"));
    g_string_replace(text, source_text(USER_SHADER), own->str, 1);
    return g_string_free(text, false);
}

static gboolean name_line(const GMatchInfo *match, GString *text, void *data)
{
    const UserKernel *kernel = data;
    g_autofree char *digits = g_match_info_fetch(match, 1);
    guint64 lines = 1;
    for (const char *c = kernel->text; *c; c++)
        lines += *c == '\n' && c[1];
    // An unclosed brace is noticed only in the glue that follows.
    g_string_append_printf(text, "%s:%" G_GUINT64_FORMAT, kernel->path,
                           MIN(g_ascii_strtoull(digits, NULL, 10) - USER_LINE_BASE, lines));
    return false;
}

char *kernel_locate_errors(const UserKernel *kernel, const char *log)
{
    // Such as 0:1000003(7) from Mesa, 0(1000003) from NVIDIA, and name:1000003 from glslang.
    g_autoptr(GRegex) place =
        g_regex_new("\\S*[:(](1\\d{6})\\b(\\(\\d+\\)|\\))?", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) first = NULL;
    int start = 0;
    if (!g_regex_match(place, log, 0, &first) || !g_match_info_fetch_pos(first, 0, &start, NULL))
        return NULL;
    // Later errors mostly follow from the first.
    return g_regex_replace_eval(place, log + start, (gssize)strcspn(log + start, "\n"), 0, 0,
                                name_line, (void *)kernel, NULL);
}
