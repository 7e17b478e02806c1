#include "bench/cases/case.h"

#include "bench/errors.h"
#include "bench/input/numbers.h"
#include "bench/input/user_kernel.h"

Bounds case_range(const Case *c)
{
    return c->is_moved ? c->moved_from : (Bounds){c->problem.lo, c->problem.hi};
}

void case_default_range(Case *c)
{
    Problem *problem = &c->problem;
    problem->lo = 0;
    problem->hi = problem->bins;
    if (problem->type == TYPE_F32 || problem->type == TYPE_RGBA8)
        problem->hi = problem->type == TYPE_F32 ? 1 : 256;
}

size_t case_bytes(const Case *c)
{
    Shapes shapes = c->op->shapes(&c->problem);
    return sizeof(uint32_t) *
           (shapes.inputs * shapes_input_words(shapes, c->problem.n) + shapes_output_words(shapes));
}

static bool same_bounds(Bounds a, Bounds b)
{
    return a.lo == b.lo && a.hi == b.hi;
}

static bool same_units(const Case *a, const Case *b)
{
    return a->is_fitted == b->is_fitted && same_bounds(case_range(a), case_range(b)) &&
           same_bounds(a->extent[0], b->extent[0]) && same_bounds(a->extent[1], b->extent[1]);
}

bool case_same_problem(const Case *a, const Case *b)
{
    const Problem *p = &a->problem;
    const Problem *q = &b->problem;
    return a->op == b->op && a->dist == b->dist && a->seed == b->seed &&
           a->file_hash == b->file_hash && p->op == q->op && p->type == q->type && p->n == q->n &&
           p->bins == q->bins && p->lo == q->lo && p->hi == q->hi &&
           p->grid_width == q->grid_width && p->grid_height == q->grid_height &&
           problem_steps(p) == problem_steps(q) && same_units(a, b);
}

unsigned cases_backends(const GArray *cases)
{
    unsigned backends = 0;
    for (unsigned i = 0; i < cases->len; i++)
        backends |= 1U << g_array_index(cases, Case, i).backend;
    return backends;
}

typedef enum { FOR_ID, FOR_COMMAND } Spelling;

static bool spells_range(const Case *c, Spelling spelling)
{
    // No --range gives NumPy's bins, so a command asks for them by leaving it out.
    if (c->is_fitted)
        return spelling == FOR_ID;
    Case plain = *c;
    case_default_range(&plain);
    // A file's default range is its own, so there the range is always spelt out.
    return !case_same_problem(c, &plain) || (c->files[0] && c->problem.type != TYPE_RGBA8);
}

// An id has no comma, since filters and baselines are split at commas.
static char *format_extent(const Case *c, Spelling spelling)
{
    if (c->is_fitted)
        return g_strdup("auto");
    g_autofree char *x = format_bounds(c->extent[0]);
    g_autofree char *y = format_bounds(c->extent[1]);
    return g_strconcat(x, spelling == FOR_ID ? "x" : ",", y, NULL);
}

// Each parameter that is not the default, as name=value.
static void append_parameters(GString *text, const Case *c, Spelling spelling)
{
    const char *prefix = spelling == FOR_ID ? "/" : " --";
    const Problem *problem = &c->problem;
    if (c->dist != DIST_UNIFORM)
        g_string_append_printf(text, "%sdist=%s", prefix, dist_names[c->dist]);
    if (c->seed != DEFAULT_SEED)
        g_string_append_printf(text, "%sseed=%u", prefix, c->seed);
    if (c->op->takes_bins && problem->bins != DEFAULT_BINS)
        g_string_append_printf(text, "%sbins=%u", prefix, problem->bins);
    if (c->op->takes_bins && spells_range(c, spelling)) {
        g_autofree char *range = format_bounds(case_range(c));
        g_string_append_printf(text, "%srange=%s", prefix, range);
    }
    if (c->op->takes_grid &&
        (problem->grid_width != DEFAULT_GRID_SIDE || problem->grid_height != DEFAULT_GRID_SIDE))
        g_string_append_printf(text, "%sgrid=%ux%u", prefix, problem->grid_width,
                               problem->grid_height);
    if (c->has_extent) {
        g_autofree char *extent = format_extent(c, spelling);
        g_string_append_printf(text, "%sextent=%s", prefix, extent);
    }
    if (problem->steps > 1)
        g_string_append_printf(text, "%ssteps=%u", prefix, problem->steps);
    if (problem->submit != SUBMIT_ONCE)
        g_string_append_printf(text, "%ssubmit=%s", prefix, submit_names[problem->submit]);
    if (c->fps)
        g_string_append_printf(text, "%sfps=%u", prefix, c->fps);
    if (c->caps != CAPS_NATIVE)
        g_string_append_printf(text, "%scaps=%s", prefix, caps_profile_names[c->caps]);
    if (c->runs > 1)
        g_string_append_printf(text, "%sruns=%u", prefix, c->runs);
}

static char *path_of(const Case *c, bool with_size)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s/%s/%s/%s/%s", c->op->workload, c->op->name, backend_names[c->backend],
                    c->variant, type_name(c->problem.type));
    if (with_size)
        g_string_append_printf(text, "/%zu", c->problem.n);
    append_parameters(text, c, FOR_ID);
    if (c->file_hash)
        g_string_append_printf(text, "/file=%.12s", c->file_hash);
    return g_string_free(text, false);
}

char *case_id(const Case *c)
{
    return path_of(c, true);
}

char *case_series(const Case *c)
{
    return path_of(c, false);
}

char *case_options(const Case *c)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "--workload %s --op %s --backend %s --variant %s --type %s",
                    c->op->workload, c->op->name, backend_names[c->backend], c->variant,
                    type_name(c->problem.type));
    for (GStrv word = c->problem.kernel ? user_kernel_words(c->problem.kernel) : NULL;
         word && *word; word += 2) {
        g_autofree char *quoted = g_shell_quote(word[1]);
        g_string_append_printf(text, " %s %s", word[0], quoted);
    }
    if (!c->file_hash)
        g_string_append_printf(text, " --size %zu", c->problem.n);
    for (size_t i = 0; i < MAX_INPUTS && c->files[i]; i++) {
        g_autofree char *quoted = g_shell_quote(c->files[i]);
        g_string_append_printf(text, " --input %s", quoted);
    }
    append_parameters(text, c, FOR_COMMAND);
    return g_string_free(text, false);
}

json_t *json_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *json_path(const char *path)
{
    g_autofree char *escaped = g_uri_escape_string(path, "/", false);
    return json_string(escaped);
}

const char *json_path_value(const json_t *json)
{
    g_autofree char *path = g_uri_unescape_string(json_string_value(json), NULL);
    return g_intern_string(path);
}

const char *json_text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static json_t *describe(const Case *c, json_t *(*file_name)(const char *path))
{
    const Problem *problem = &c->problem;
    json_t *parameters = c->files[0] ? json_pack("{s[]}", "files")
                                     : json_pack("{ss sI}", "dist", dist_names[c->dist], "seed",
                                                 (json_int_t)c->seed);
    if (problem->kernel) {
        json_object_clear(parameters);
        json_object_set_new(parameters, "kernel", file_name(problem->kernel->path));
    }
    if (c->op->takes_steps)
        json_object_update_new(parameters, json_pack("{si ss}", "steps", problem_steps(problem),
                                                     "submit", submit_names[problem->submit]));
    if (c->fps)
        json_object_set_new(parameters, "fps", json_integer(c->fps));
    for (size_t i = 0; i < MAX_INPUTS && c->files[i]; i++)
        json_array_append_new(json_object_get(parameters, "files"), file_name(c->files[i]));
    if (c->op->takes_bins)
        json_object_update_new(parameters, json_pack("{si s[ff]}", "bins", problem->bins, "range",
                                                     case_range(c).lo, case_range(c).hi));
    if (c->op->takes_grid)
        json_object_set_new(parameters, "grid",
                            json_pack("[ii]", problem->grid_width, problem->grid_height));
    if (c->has_extent)
        json_object_set_new(parameters, "extent",
                            json_pack("[ffff]", c->extent[0].lo, c->extent[0].hi, c->extent[1].lo,
                                      c->extent[1].hi));
    if (c->caps != CAPS_NATIVE)
        json_object_set_new(parameters, "caps", json_string(caps_profile_names[c->caps]));
    if (c->runs > 1)
        json_object_set_new(parameters, "runs", json_integer(c->runs));

    g_autofree char *id = case_id(c);
    g_autofree char *series = case_series(c);
    return json_pack("{ss ss ss ss ss ss sI so ss}", "id", id, "workload", c->op->workload, "op",
                     c->op->name, "backend", backend_names[c->backend], "variant", c->variant,
                     "type", type_name(problem->type), "n", (json_int_t)problem->n, "parameters",
                     parameters, "series", series);
}

json_t *case_describe(const Case *c)
{
    return describe(c, json_text);
}

json_t *case_to_json(const Case *c)
{
    json_t *json = describe(c, json_path);
    if (c->file_hash)
        json_object_set_new(json, "file_hash", json_string(c->file_hash));
    if (c->is_fitted)
        json_object_set_new(json, "fitted", json_true());
    if (c->is_moved)
        json_object_set_new(json, "device_range", json_pack("[ff]", c->problem.lo, c->problem.hi));
    if (c->problem.kernel)
        json_object_set_new(json, "kernel", json_array());
    for (GStrv word = c->problem.kernel ? user_kernel_words(c->problem.kernel) : NULL;
         word && *word; word++)
        json_array_append_new(json_object_get(json, "kernel"), json_path(*word));
    return json;
}

static bool read_parameters(json_t *parameters, Case *c, GError **error)
{
    const char *dist = dist_names[DIST_UNIFORM];
    const char *caps = caps_profile_names[CAPS_NATIVE];
    const char *submit = submit_names[SUBMIT_ONCE];
    json_int_t seed = DEFAULT_SEED;
    json_t *files = NULL;
    Problem *problem = &c->problem;
    if (json_unpack(parameters, "{s?s s?I s?i s?[FF] s?[ii] s?s s?i s?o s?i s?s s?i}", "dist",
                    &dist, "seed", &seed, "bins", &problem->bins, "range", &problem->lo,
                    &problem->hi, "grid", &problem->grid_width, &problem->grid_height, "caps",
                    &caps, "runs", &c->runs, "files", &files, "steps", &problem->steps, "submit",
                    &submit, "fps", &c->fps) != 0)
        return usage_error(error, "the case's parameters are malformed");
    c->seed = (uint32_t)seed;
    for (size_t i = 0; i < MAX_INPUTS; i++)
        c->files[i] = json_path_value(json_array_get(files, i));
    return parse_name("distribution", dist, dist_names, &c->dist, error) &&
           parse_name("submit", submit, submit_names, &problem->submit, error) &&
           parse_name("caps", caps, caps_profile_names, &c->caps, error);
}

// Follows read_parameters, which leaves the user's range in the problem.
static bool read_units(json_t *json, Case *c, GError **error)
{
    c->has_extent = json_object_get(json_object_get(json, "parameters"), "extent") != NULL;
    c->is_fitted = json_is_true(json_object_get(json, "fitted"));
    c->moved_from = case_range(c);
    c->is_moved = json_object_get(json, "device_range") != NULL;
    return json_unpack(json, "{s?[FF] s{s?[FFFF]}}", "device_range", &c->problem.lo, &c->problem.hi,
                       "parameters", "extent", &c->extent[0].lo, &c->extent[0].hi, &c->extent[1].lo,
                       &c->extent[1].hi) == 0 ||
           usage_error(error, "the case's range or extent is malformed");
}

static bool read_kernel(const json_t *list, Case *c, GError **error)
{
    g_autofree const char **words = g_new0(const char *, json_array_size(list) + 1);
    for (size_t i = 0; i < json_array_size(list); i++)
        words[i] = json_path_value(json_array_get(list, i));
    const char *hash = c->file_hash;
    return user_kernel_load((GStrv)words, c, NULL, error) &&
           (c->file_hash == hash ||
            usage_error(error, "the kernel or its input changed during the run"));
}

bool case_from_json(json_t *json, Case *c, GError **error)
{
    *c = (Case){
        .op = op_find(json_text_at(json, "workload"), json_text_at(json, "op")),
        .variant = g_intern_string(json_text_at(json, "variant")),
        .problem.n = (size_t)json_integer_value(json_object_get(json, "n")),
        .file_hash = g_intern_string(json_string_value(json_object_get(json, "file_hash"))),
    };
    if (!c->op || c->problem.n < 1 || c->problem.n > MAX_ELEMENTS)
        return usage_error(error, "this build has no case %s", json_text_at(json, "id"));
    c->problem.op = c->op->code;
    if (!parse_name("backend", json_text_at(json, "backend"), backend_names, &c->backend, error) ||
        !parse_name("type", json_text_at(json, "type"), type_names, &c->problem.type, error))
        return false;
    if (!g_str_equal(c->variant, "tuned") && !variant_find(c->op, c->backend, c->variant))
        return usage_error(error, "this build has no variant %s", c->variant);
    return (!c->op->takes_kernel || read_kernel(json_object_get(json, "kernel"), c, error)) &&
           read_parameters(json_object_get(json, "parameters"), c, error) &&
           read_units(json, c, error);
}
