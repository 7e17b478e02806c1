// Puts a translated pass between the declarations of its arrays and a wrapper.
#include "backends/source.h"
#include "kernels/map/custom/front_end/stages.h"
#include "kernels/map/custom/pass.h"

// Each type's name in GLSL, how to load element i of the binding @, and how to keep the variable @
// as element k of an output whose words start at `first`.
static const struct {
    const char *type, *load, *keep;
} forms[KERNEL_TYPE_COUNT] = {
    [TYPE_U32] = {"uint", "@_at(i)", "kernel_group[first + k] = @"},
    [TYPE_I32] = {"int", "int(@_at(i))", "kernel_group[first + k] = uint(@)"},
    [TYPE_F32] = {"float", "uintBitsToFloat(@_at(i))",
                  "kernel_group[first + k] = floatBitsToUint(@)"},
    [TYPE_RGBA8] = {"vec4", "kernel_unpack(@_at(i))", "kernel_group[first + k] = kernel_pack(@)"},
    [TYPE_F16] = {"float", "kernel_half(@_at(i >> 1), i)", "kernel_keep_half(first, k, @)"},
    [TYPE_F32X2] = {"vec2", "kernel_pair(@_at4(i >> 1), i)", "kernel_keep_pair(first + 2u * k, @)"},
    [TYPE_F32X4] = {"vec4", "uintBitsToFloat(@_at4(i))", "kernel_keep_quad(first + 4u * k, @)"},
};

static void append_form(GString *text, const char *form, const char *name)
{
    g_autoptr(GString) filled = g_string_new(form);
    g_string_replace(filled, "@", name, 0);
    g_string_append(text, filled->str);
}

static const char *declare_size(GString *text, const char *array, UserShape shape)
{
    g_autofree char *plain = g_strconcat(array, "_size", NULL);
    const char *name = name_with_prefix(plain);
    g_string_append_printf(text, "const ivec3 %s = ivec3(%zu, %zu, %zu);\n", name, shape.sides[0],
                           shape.sides[1], shape.sides[2]);
    return name;
}

// In elements of the read's own type.
static size_t elements_in(const PassRead *read, size_t words)
{
    return (size_t)((uint64_t)words * 32 / type_bits(read->type));
}

static void declare_read(GString *text, const Problem *problem, const PassRead *read)
{
    const char *size = declare_size(text, read->name, read->shape);
    if (!read->is_called)
        return;
    const char *name = name_with_prefix(read->name);
    const char *type = forms[read->type].type;
    Place place = read->place;
    g_string_append_printf(text, "\n%s %s(ivec3 at_)\n{\n    uint i = kernel_%sindex(at_, %s);\n",
                           type, name, read->by_quads ? "quad_" : "", size);
    // A problem that is cut short, to estimate its time, has fewer elements than its shape.
    if (place.elements && problem->n < shape_count(read->shape))
        g_string_append(text, "    i = min(i, kernel_elements - 1u);\n");
    if (!place_is_dense(place, read->type))
        g_string_append_printf(text, "    i = i / %uu * %zuu + i %% %uu;\n", place.elements,
                               elements_in(read, place.stride), place.elements);
    if (place.first)
        g_string_append_printf(text, "    i += %zuu;\n", elements_in(read, place.first));
    g_autoptr(GString) load = g_string_new(forms[read->type].load);
    g_autofree char *in_quad = g_strdup_printf("kernel_word_of(@_at4(i >> 2), at_.x, %s.x)", size);
    if (read->by_quads)
        g_string_replace(load, "@_at(i)", in_quad, 1);
    g_string_append(text, "    return ");
    append_form(text, load->str, read->binding);
    g_string_append_printf(text, ";\n}\n\nKERNEL_INPUT(%s, %s)\n\n", type, name);
}

static void declare_value(GString *text, const UserValue *value)
{
    const char *type = forms[value->type].type;
    g_string_append_printf(text, "const %s %s = ", type, name_with_prefix(value->name));
    if (value->type == TYPE_F32)
        g_string_append_printf(text, "%.9e;\n", (double)word_to_float(value->word));
    else if (value->type == TYPE_I32)
        g_string_append_printf(text, "%d;\n", (int32_t)value->word);
    else
        g_string_append_printf(text, "%uu;\n", value->word);
}

// Outputs start each element at zero, and leave it in the invocation's group.
static void declare_outputs(GString *text, const Pass *pass)
{
    g_autoptr(GString) reset = g_string_new(NULL);
    g_autoptr(GString) keep = g_string_new(NULL);
    for (unsigned k = 0; k < pass->output_count; k++) {
        const char *name = name_with_prefix(pass->outputs[k].name);
        const char *type = forms[pass->outputs[k].type].type;
        g_string_append_printf(text, "%s %s = %s(0);\n", type, name, type);
        g_string_append_printf(reset, "    %s = %s(0);\n", name, type);
        g_string_append_printf(keep, "    %sfirst = %uu;\n    ", k ? "" : "uint ", pass->firsts[k]);
        append_form(keep, forms[pass->outputs[k].type].keep, name);
        g_string_append(keep, ";\n");
    }
    g_string_append_printf(text,
                           "\nvoid kernel_reset()\n{\n%s}\n\nvoid kernel_keep(uint k)\n{\n%s}\n",
                           reset->str, keep->str);
}

char *pass_source(const Pass *pass, const char *wrapper)
{
    const Problem *problem = pass->problem;
    g_autoptr(GString) own = g_string_new(NULL);
    g_string_printf(own, "const uint kernel_elements = %zuu;\n", problem->n);
    declare_size(own, "output", kernel_shape(problem));
    for (const PassRead *read = pass->reads; read->name; read++)
        declare_read(own, problem, read);
    for (const UserValue *value = problem->kernel->values; value->name; value++)
        declare_value(own, value);
    declare_outputs(own, pass);
    const char *glsl = problem->kernel->passes[pass->index].glsl;
    const char *code = strstr(glsl, "\n#line ");
    g_string_append(own, code);

    GString *text = g_string_new(source_expanded(wrapper));
    g_string_replace(text, source_expanded(USER_SHADER), own->str, 1);
    // The user's opening comment, if there is one, takes the place of the wrapper's.
    g_string_prepend_len(text, glsl, code > glsl ? code + 1 - glsl : 0);
    return g_string_free(text, false);
}
