// The names of a kernel's arrays and constants, each of which means one thing.
#include "backends/glsl/intern.h"
#include "bench/input/user_kernel/readers.h"

bool split_name(const char *text, const char **name, ElementType *type, const char **rest,
                GError **error)
{
    size_t length = strcspn(text, "=");
    g_autofree char *head = g_strndup(text, length);
    g_auto(GStrv) parts = g_strsplit(head, ":", 2);
    *rest = text[length] ? text + length + 1 : NULL;
    *name = intern(parts[0] ? parts[0] : "");
    if (!g_regex_match_simple("^(?!gl_|.*__)[A-Za-z][A-Za-z0-9_]*\\z", *name, G_REGEX_RAW, 0))
        return usage_error(
            error, "'%s' does not start with a name that GLSL allows, as in a=a.npy or total:f32",
            text);
    return !parts[1] || parse_name("type", g_str_equal(parts[1], "rgba") ? "rgba8" : parts[1],
                                   type_names, type, error);
}

bool reserve_name(KernelFiles *files, const char *name, const char *meaning, GError **error)
{
    const char *earlier = g_hash_table_lookup(files->names, name);
    if (earlier)
        return usage_error(error, "the name %s is given twice: to %s and to %s", name, earlier,
                           meaning);
    g_hash_table_insert(files->names, g_strdup(name), g_strdup(meaning));
    return true;
}

bool claim_name(KernelFiles *files, const char *option, const char *name, bool is_called,
                GError **error)
{
    g_autofree char *refusal = kernel_refuse_name(name, is_called);
    g_autofree char *meaning = g_strdup_printf("%s %s", option, name);
    g_autofree char *size = g_strconcat(name, "_size", NULL);
    g_autofree char *size_meaning = g_strconcat("the size of ", meaning, NULL);
    if (refusal)
        return usage_error(error, "%s: %s", option, refusal);
    return reserve_name(files, name, meaning, error) &&
           (!is_called || reserve_name(files, size, size_meaning, error));
}

UserOutput *find_output(KernelFiles *files, const char *option, const char *name, GError **error)
{
    UserOutput *output = (UserOutput *)kernel_output(&files->kernel, name);
    if (!output->name)
        usage_error(error, "%s names %s, but no --output does", option, name);
    return output->name ? output : NULL;
}

// Each name is then a member of a struct in C as well.
bool read_cpu(KernelFiles *files, const char *text, GError **error)
{
    static const char *const keywords[] = {"asm",      "auto",   "char",   "double",   "enum",
                                           "extern",   "goto",   "inline", "long",     "register",
                                           "restrict", "short",  "signed", "sizeof",   "static",
                                           "typedef",  "typeof", "union",  "unsigned", "volatile"};
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++)
        if (g_hash_table_contains(files->names, keywords[i]))
            return usage_error(error, "%s is a keyword of C; with --cpu, choose another name",
                               keywords[i]);
    files->kernel.cpu.path = intern(text);
    return reserve_name(files, "count", "the number of elements that --cpu gets", error);
}
