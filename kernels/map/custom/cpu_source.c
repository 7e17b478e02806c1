// The C that is compiled with a user's own: the type Arrays, and the function that fills one in.
#include "kernels/map/custom/custom.h"

// Elements of several numbers lie flat, as in NumPy.
static const char *const c_types[KERNEL_TYPE_COUNT] = {
    [TYPE_U32] = "uint32_t",  [TYPE_I32] = "int32_t",  [TYPE_F32] = "float",
    [TYPE_RGBA8] = "uint8_t", [TYPE_F16] = "_Float16", [TYPE_F32X2] = "float",
    [TYPE_F32X4] = "float",
};

typedef struct {
    GString *text;
    bool initialises; // else it declares
    GHashTable *names;
} Members;

// The user's own names come first, and leave out any later member that would share one.
static G_GNUC_PRINTF(4, 5) void add_member(const Members *members, const char *type,
                                           const char *name, const char *format, ...)
{
    if (!g_hash_table_add(members->names, g_strdup(name)))
        return;
    if (!members->initialises) {
        g_string_append_printf(members->text, "    %s %s;\n", type, name);
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    g_string_append_printf(members->text, "        .%s = ", name);
    g_string_append_vprintf(members->text, format, arguments);
    g_string_append(members->text, ",\n");
    va_end(arguments);
}

static void add_array(const Members *members, const char *name, ElementType type, bool is_const,
                      size_t index)
{
    g_autofree char *pointer = g_strconcat(is_const ? "const " : "", c_types[type], " *", NULL);
    add_member(members, pointer, name, "arrays[%zu]", index);
}

// With no `shape`, that of the outputs.
static void add_size(const Members *members, const char *array, const UserShape *shape)
{
    g_autofree char *name = g_strconcat(array, "_size", NULL);
    if (shape)
        add_member(members, "ArraysSize", name, "{%zu, %zu, %zu}", shape->sides[0], shape->sides[1],
                   shape->sides[2]);
    else
        add_member(members, "ArraysSize", name, "{(int)sides[0], (int)sides[1], (int)sides[2]}");
}

static char *list_members(const UserKernel *kernel, bool initialises)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Members members = {.text = g_string_new(NULL), .initialises = initialises, .names = names};
    size_t index = 0;
    for (const UserInput *input = kernel->inputs; input->name; input++)
        add_array(&members, input->name, input->type, !input->feed, index++);
    for (const UserOutput *output = kernel->outputs; output->name; output++)
        add_array(&members, output->name, output->type, false, index++);
    for (const UserValue *value = kernel->values; value->name; value++)
        add_member(&members, c_types[value->type], value->name, "(%s)%.17e", c_types[value->type],
                   element_value(value->type, value->word));

    add_size(&members, "output", NULL);
    for (const UserInput *input = kernel->inputs; input->name; input++)
        add_size(&members, input->name, input->is_generated ? NULL : &input->shape);
    for (const UserOutput *output = kernel->outputs; output->name; output++)
        add_size(&members, output->name, output->reduction ? &(UserShape){{1, 1, 1}} : NULL);
    add_member(&members, "size_t", "count", "sides[0] * sides[1] * sides[2]");
    add_member(&members, "int", "steps", "steps");
    return g_string_free(members.text, false);
}

char *kernel_cpu_header(const UserKernel *kernel)
{
    g_autofree char *members = list_members(kernel, false);
    return g_strdup_printf("#include <stddef.h>\n#include <stdint.h>\n"
                           "typedef struct { int x, y, z; } ArraysSize;\n"
                           "typedef struct Arrays {\n%s} Arrays;\n"
                           "void run(const Arrays *k);\n",
                           members);
}

char *kernel_cpu_entry(const UserKernel *kernel)
{
    g_autofree char *members = list_members(kernel, true);
    return g_strdup_printf("__attribute__((visibility(\"default\")))\n"
                           "void " CPU_ENTRY
                           "(void *const *arrays, const size_t *sides, int steps)\n"
                           "{\n    run(&(Arrays){\n%s    });\n}\n",
                           members);
}
