#include "backends/export.h"

#include "backends/embedded.h"
#include "backends/glsl/intern.h"

const char *const export_target_names[] = {"c", "web", NULL};

static GHashTable *files_new(GDestroyNotify free_key)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, free_key, (GDestroyNotify)g_bytes_unref);
}

Export *export_new(ExportTarget target)
{
    Export *export = g_new(Export, 1);
    *export = (Export){
        .target = target,
        .inputs = g_array_new(false, false, sizeof(ExportArray)),
        .outputs = g_array_new(false, false, sizeof(ExportArray)),
        .files = files_new(g_free),
        .passes = g_string_new(NULL),
        .needs = g_string_new(NULL),
        .usage = g_string_new(NULL),
        .programs = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref),
    };
    return export;
}

void export_free(Export *export)
{
    g_array_unref(export->inputs);
    g_array_unref(export->outputs);
    g_free(export->upload_parameters);
    g_hash_table_unref(export->files);
    g_string_free(export->passes, true);
    g_string_free(export->needs, true);
    g_string_free(export->usage, true);
    g_hash_table_unref(export->programs);
    g_free(export);
}

void export_add(Export *export, const char *path, const void *data, size_t size)
{
    g_hash_table_insert(export->files, g_strdup(path), g_bytes_new(data, size));
}

void export_add_text(Export *export, const char *path, const char *text)
{
    export_add(export, path, text, strlen(text));
}

bool export_save(const Export *export, const char *folder, GError **error)
{
    GHashTableIter files;
    void *name = NULL;
    void *bytes = NULL;
    for (g_hash_table_iter_init(&files, export->files);
         g_hash_table_iter_next(&files, &name, &bytes);) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        g_mkdir_with_parents(parent, 0777); // if this fails, so does the writing
        if (!g_file_set_contents(path, g_bytes_get_data(bytes, NULL),
                                 (gssize)g_bytes_get_size(bytes), error))
            return false;
    }
    return true;
}

char *export_fill(const char *path, ...)
{
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);
    va_list arguments;
    va_start(arguments, path);
    for (char *name = NULL; (name = va_arg(arguments, char *));)
        g_hash_table_insert(values, name, va_arg(arguments, char *));
    va_end(arguments);

    // The names come at the odd places.
    g_auto(GStrv) parts = g_regex_split_simple("@([A-Z_]+)@", embedded_text(path), 0, 0);
    GString *text = g_string_new(NULL);
    for (size_t i = 0; parts[i]; i++)
        g_string_append(text, i % 2 ? g_hash_table_lookup(values, parts[i]) : parts[i]);
    return g_string_free(text, false);
}

// Lower case, since some file systems do not tell the cases apart. The caller frees it.
static char *identifier(const char *text, size_t length)
{
    enum { MAX_LENGTH = 40 };
    g_autofree char *lower = g_ascii_strdown(text, (gssize)MIN(length, MAX_LENGTH));
    g_strcanon(lower, G_CSET_a_2_z G_CSET_DIGITS, '_');
    return g_strconcat(g_ascii_isalpha(*lower) ? "" : "a", lower, NULL);
}

static bool same_files(G_GNUC_UNUSED void *name, void *these, void *those)
{
    GHashTableIter files;
    void *extension = NULL;
    void *bytes = NULL;
    for (g_hash_table_iter_init(&files, these); g_hash_table_iter_next(&files, &extension, &bytes);)
        if (!g_hash_table_contains(those, extension) ||
            !g_bytes_equal(bytes, g_hash_table_lookup(those, extension)))
            return false;
    return true;
}

static const char *new_program_name(const Export *export, const Step *of, size_t step)
{
    g_autofree char *file = g_path_get_basename(of->origin ? of->origin : of->shader);
    g_autofree char *word = identifier(file, strcspn(file, "."));
    // A user's file may be named like a keyword.
    g_autofree char *stem = g_strconcat(word, of->origin ? "_pass" : "", NULL);
    g_autoptr(GString) name = g_string_new(stem);
    if (export->target == EXPORT_PASSES)
        g_string_printf(name, "step%zu", step + 1);
    for (unsigned i = 2; g_hash_table_contains(export->programs, intern(name->str)); i++)
        g_string_printf(name, "%s_%u", stem, i);
    return intern(name->str);
}

const char *export_program(Export *export, Job *job, size_t step)
{
    g_autoptr(GHashTable) files = files_new(NULL);
    job->device->api->shader_files(job, step, files);
    GHashTableIter each;
    void *key = NULL;
    void *value = NULL;
    for (g_hash_table_iter_init(&each, export->programs);
         g_hash_table_iter_next(&each, &key, &value);)
        if (same_files(key, value, files))
            return key;

    const char *name = new_program_name(export, plan_step_at(job->plan, step), step);
    const char *folder = export->target == EXPORT_PASSES ? "" : "shaders/";
    for (g_hash_table_iter_init(&each, files); g_hash_table_iter_next(&each, &key, &value);)
        g_hash_table_insert(export->files, g_strconcat(folder, name, ".", key, NULL),
                            g_bytes_ref(value));
    g_hash_table_insert(export->programs, (void *)name, g_steal_pointer(&files));
    return name;
}

static char *array_stem(const Plan *plan, ArrayId array)
{
    const char *name = plan_array_at(plan, array)->name;
    return identifier(name, strlen(name));
}

// Namesakes are numbered. GLSL keeps two underscores together out of users' names.
const char *export_array_name(const Plan *plan, ArrayId array)
{
    g_autofree char *stem = array_stem(plan, array);
    unsigned number = 1;
    bool is_taken = false;
    for (ArrayId id = 1; id < array; id++) {
        g_autofree char *other = array_stem(plan, id);
        number += g_str_equal(other, stem);
    }
    g_autofree char *name = g_strdup_printf("%s_%u", stem, number);
    for (ArrayId id = 1; id <= plan->arrays->len; id++) {
        g_autofree char *other = array_stem(plan, id);
        is_taken |= g_str_equal(other, name);
    }
    g_autofree char *apart = g_strdup_printf("%s__%u", stem, number);
    return intern(number == 1 ? stem : is_taken ? apart : name);
}

const char *export_input_name(const Plan *plan, unsigned input)
{
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        if (plan_array_at(plan, id)->role == ARRAY_INPUT && plan_array_at(plan, id)->input == input)
            return export_array_name(plan, id);
    return input ? "y" : "x";
}

const char *export_table(Export *export, const Plan *plan, ArrayId array)
{
    const PlanArray *table = plan_array_at(plan, array);
    g_autofree char *path = g_strdup_printf("tables/%s.bin", export_array_name(plan, array));
    export_add(export, path, table->table, table->words * sizeof *table->table);
    return intern(path);
}
