// Holds what the shaders' headers and the READMEs say against the plans that are really built.
#include "backends/source.h"
#include "kernels/histogram/binning.h"
#include "kernels/map/custom/custom.h"
#include "kernels/probes/probes.h"
#include "tests/kernels/made_up_devices.h"

enum { DEFINES, UNIFORMS, BINDINGS, KIND_COUNT };
static const char *const kind_names[KIND_COUNT] = {"defines: ", "uniforms:", "bindings:"};

// The set of "FILE KIND NAME", for each name that some step gives to a shader that has the file.
static GHashTable *given;

static const char *given_key(const char *file, unsigned kind, const char *name)
{
    g_autofree char *key = g_strdup_printf("%s %u %s", file, kind, name);
    return g_ref_string_new_intern(key);
}

static void give(const GPtrArray *files, unsigned kind, const char *name)
{
    for (unsigned i = 0; i < files->len; i++)
        g_hash_table_add(given, (void *)given_key(files->pdata[i], kind, name));
}

// Adds the shader of each step to the set `passes`, and frees the plan.
static void note_plan(Plan *plan, GHashTable *passes)
{
    for (size_t i = 0; i < plan->steps->len; i++) {
        const Step *step = plan_step_at(plan, i);
        if (!step->shader)
            continue;
        g_autofree char *pass = g_strconcat(step->shader, "\n", step->macros, NULL);
        if (!g_hash_table_insert(passes, (void *)g_ref_string_new_intern(pass),
                                 (void *)step->shader))
            continue;
        g_autoptr(GPtrArray) files = source_files(step->shader);
        for (const Symbol *define = step->defines; define->name; define++)
            give(files, DEFINES, define->name);
        for (const Symbol *constant = step->constants; constant->name; constant++)
            give(files, UNIFORMS, constant->name);
        for (size_t b = 0; b < MAX_BINDINGS && step->bindings[b].array; b++) {
            const char *name = step->bindings[b].name;
            give(files, BINDINGS, name);
            // GLES makes its accessors from the plan's name, but compute binds by number.
            cr_expect(step->kind != STEP_COMPUTE || shader_uses(step->body, name),
                      "%s has another name for %s", step->shader, name);
        }
    }
    plan_free(plan);
}

// Returns the shaders that are passes of the workload's checks, as the values of a table.
static GHashTable *note_workload(const char *workload)
{
    GHashTable *passes = g_hash_table_new(NULL, NULL);
    g_autofree char *options = g_strdup_printf(EVERY_BACKEND " --filter %s/*", workload);
    g_autoptr(GArray) suite = check_cases(options, LEVEL_DEFAULT);
    for (unsigned i = 0; i < suite->len; i++) {
        const Case *c = case_at(suite, i);
        for (size_t device = 0; device < G_N_ELEMENTS(made_up_devices); device++) {
            Caps caps = caps_for(c, device);
            Choice choice = choice_default(c->op, c->variant, &c->problem, &caps);
            note_plan(choice_plan(&choice, &c->problem, &caps), passes);
        }
    }
    return passes;
}

// The plans that no case of `check` builds: the probes, and a user's kernel with a loop.
static void note_other_plans(void)
{
    g_autoptr(GHashTable) passes = g_hash_table_new(NULL, NULL);
    Caps caps = made_up_devices[0];
    const Probe *const tables[] = {shader_probes, raster_probes};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        for (const Probe *probe = tables[i]; probe->name; probe++) {
            caps.backend = (BackendId)g_bit_nth_msf(probe->backends, -1);
            Plan *plan = plan_new();
            probe->build(plan, &caps);
            note_plan(plan, passes);
        }
    }
    UserKernel kernel = *pipeline_kernel();
    kernel.passes[0].has_loop = kernel.passes[1].has_loop = true;
    note_plan(kernel_trial_plan(&(Problem){.n = 1, .kernel = &kernel}, &caps), passes);
}

// Each first group of `pattern` in `text`, once and in order, as interned strings.
static GPtrArray *find_all(const char *pattern, const char *text)
{
    GPtrArray *found = g_ptr_array_new();
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *group = g_match_info_fetch(match, 1);
        if (*group && !g_ptr_array_find(found, g_ref_string_new_intern(group), NULL))
            g_ptr_array_add(found, (void *)g_ref_string_new_intern(group));
    }
    return found;
}

// What may be a name of each kind. A comment matches with an empty group, and so is passed over.
#define COMMENT "//.*|#include.*|"
static const char *const name_patterns[KIND_COUNT] = {
    [DEFINES] = COMMENT "\\b(?:UNROLL_)?([A-Z][A-Z_0-9]*)\\b",
    [UNIFORMS] = COMMENT "\\b([a-z]\\w*)",
    [BINDINGS] = COMMENT "(?|\\b([a-z]+)(?:_at4?\\b|_word\\b|_quad\\b|\\[)|(?:Buffer|}) (\\w+);$)",
};

static void append_expected_line(GString *text, const char *file, unsigned kind)
{
    g_autoptr(GPtrArray) names = find_all(name_patterns[kind], source_text(file));
    g_autoptr(GString) line = g_string_new(NULL);
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        if (!g_hash_table_contains(given, given_key(file, kind, name)))
            continue;
        g_autofree char *pattern =
            g_strdup_printf(COMMENT "\\b(UNROLL_%s|%s_(?:at4?|word|quad))\\b", name, name);
        g_autoptr(GPtrArray) derived = find_all(pattern, kind == UNIFORMS ? "" : source_text(file));
        g_ptr_array_add(derived, NULL);
        g_autofree char *joined = g_strjoinv(" ", (char **)derived->pdata);
        g_string_append_printf(line, *joined ? " %s (%s)" : " %s%s", name, joined);
    }
    if (line->len)
        g_string_append_printf(text, "// %s%s\n", kind_names[kind], line->str);
}

// A compiler refuses any other name that nothing defines, but in an #if it may take one for 0.
static void expect_macros_defined(const char *file, const char *all_shaders)
{
    g_autoptr(GPtrArray) names = find_all(name_patterns[DEFINES], source_text(file));
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *definition = g_strdup_printf("#define %s\\b|const .* %s =", name, name);
        cr_expect(g_hash_table_contains(given, given_key(file, DEFINES, name)) ||
                      g_regex_match_simple("^(GL_ES|IMAGE_1|WEAK_COMPARE_SWAP|X|Y)$", name, 0, 0) ||
                      g_regex_match_simple(definition, all_shaders, G_REGEX_RAW, 0),
                  "%s uses %s, which no plan gives it", file, name);
    }
}

// Adds the paths of the files in and under `folder`, from kernels/, that match the pattern.
static void list_files(const char *folder, const char *pattern, GPtrArray *paths)
{
    g_autofree char *whole = g_build_filename(KERNELS_FOLDER, folder, NULL);
    g_autoptr(GDir) dir = g_dir_open(whole, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (g_regex_match_simple(pattern, name, 0, 0))
            g_ptr_array_add(paths, (void *)g_ref_string_new_intern(path));
        list_files(path, pattern, paths);
    }
}

static GPtrArray *shader_files(void)
{
    GPtrArray *files = g_ptr_array_new();
    list_files("", "\\.(glsl|comp)$", files);
    cr_assert_gt(files->len, 0);
    return files;
}

static void start(void)
{
    given = g_hash_table_new(NULL, NULL);
}

TestSuite(shaders, .init = start);

static const char *const workloads[] = {"map", "reduce", "scan", "histogram", "splat"};

Test(shaders, list_the_defines_uniforms_and_bindings_that_they_use)
{
    for (size_t i = 0; i < G_N_ELEMENTS(workloads); i++)
        g_hash_table_unref(note_workload(workloads[i]));
    note_other_plans();
    g_autoptr(GPtrArray) files = shader_files();
    g_autoptr(GString) all_shaders = g_string_new(NULL);
    for (unsigned i = 0; i < files->len; i++)
        g_string_append(all_shaders, source_text(files->pdata[i]));

    for (unsigned i = 0; i < files->len; i++) {
        const char *file = files->pdata[i];
        g_autoptr(GString) expected = g_string_new(NULL);
        for (unsigned kind = 0; kind < KIND_COUNT; kind++)
            append_expected_line(expected, file, kind);
        g_autoptr(GPtrArray) lists =
            find_all("((?:^// (?:defines|uniforms|bindings):.*\n)+)", source_text(file));
        cr_expect(lists->len <= 1 && g_str_equal(lists->len ? lists->pdata[0] : "", expected->str),
                  "%s should list:\n%s", file, expected->str);
        cr_expect(
            g_regex_match_simple("^// (?!defines:|uniforms:|bindings:)", source_text(file), 0, 0),
            "%s does not start by saying what it does", file);
        cr_expect_null(strstr(source_text(file), "/*"), "%s: shader_uses knows only //", file);
        expect_macros_defined(file, all_shaders->str);
    }
}

Test(shaders, have_the_values_of_the_enums_that_they_repeat)
{
    static const Symbol values[] = {
        {"TYPE_F32", TYPE_F32},           {"TYPE_RGBA8", TYPE_RGBA8},
        {"BINNING_SHIFT", BINNING_SHIFT}, {"BINNING_SCALE", BINNING_SCALE},
        {"BINNING_GUESS", BINNING_GUESS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        g_autofree char *line = g_strdup_printf("#define %s %u\n", values[i].name, values[i].value);
        cr_expect(strstr(source_expanded("histogram/binning.glsl"), line), "no %s", line);
    }
}

Test(shaders, use_a_name_only_as_a_whole_token_of_their_code)
{
    const char *body = "// count\nuint recount = counts + N; // run\nuint x = last;";
    cr_expect(shader_uses(body, "N") && shader_uses(body, "last") && shader_uses(body, "uint"));
    cr_expect(!shader_uses(body, "count") && !shader_uses(body, "run"));
}

// Adds the files that the README of `folder` names, each from there or else from kernels/.
static void read_readme(const char *folder, GPtrArray *named)
{
    g_autofree char *readme = g_build_filename(KERNELS_FOLDER, folder, "README.md", NULL);
    g_autofree char *text = NULL;
    cr_assert(g_file_get_contents(readme, &text, NULL, NULL), "%s is missing", readme);
    g_autoptr(GPtrArray) names = find_all("`([\\w/.]+\\.(?:glsl|comp|c|h|build))`", text);
    for (unsigned i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *near = g_build_filename(KERNELS_FOLDER, folder, name, NULL);
        g_autofree char *path =
            g_build_filename(g_file_test(near, G_FILE_TEST_EXISTS) ? folder : "", name, NULL);
        g_autofree char *whole = g_build_filename(KERNELS_FOLDER, path, NULL);
        cr_expect(g_file_test(whole, G_FILE_TEST_EXISTS), "%s names %s", readme, name);
        g_ptr_array_add(named, (void *)g_ref_string_new_intern(path));
    }
}

Test(shaders, are_all_named_in_readmes_which_name_no_missing_file)
{
    g_autoptr(GPtrArray) all_named = g_ptr_array_new();
    read_readme("", all_named);
    read_readme("common", all_named);
    for (size_t i = 0; i < G_N_ELEMENTS(workloads); i++) {
        g_autoptr(GPtrArray) named = g_ptr_array_new();
        read_readme(workloads[i], named);
        g_autoptr(GHashTable) passes = note_workload(workloads[i]);
        g_autoptr(GList) shaders = g_hash_table_get_values(passes);
        for (const GList *shader = shaders; shader; shader = shader->next)
            cr_expect(g_ptr_array_find(named, g_ref_string_new_intern(shader->data), NULL),
                      "%s runs %s, which its README leaves out", workloads[i],
                      (char *)shader->data);
        g_ptr_array_extend(all_named, named, NULL, NULL);
    }
    g_autoptr(GPtrArray) files = shader_files();
    for (unsigned i = 0; i < files->len; i++)
        cr_expect(g_ptr_array_find(all_named, files->pdata[i], NULL), "no README names %s",
                  (char *)files->pdata[i]);
}
