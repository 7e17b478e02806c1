#include "bench/cases/case_matrix.h"

#include "bench/cases/case_input.h"
#include "bench/errors.h"
#include "bench/input/numbers.h"

enum {
    SWEEP_START = 1 << 10,
    COLLISION_SIZE = 1 << 18,
    CHECK_SWEEP_END = 1 << 12,
    MAX_RUNS = 100000,
    MAX_FPS = 1000,
};

static GArray *new_cases(void)
{
    return g_array_new(false, false, sizeof(Case));
}

typedef bool (*Setter)(Case *c, const char *text, GError **error);

static bool set_dist(Case *c, const char *text, GError **error)
{
    return parse_name("distribution", text, dist_names, &c->dist, error);
}

static bool set_seed(Case *c, const char *text, GError **error)
{
    return parse_number("--seed", text, 0, UINT32_MAX, &c->seed, error);
}

static bool set_caps(Case *c, const char *text, GError **error)
{
    return parse_name("caps", text, caps_profile_names, &c->caps, error);
}

// Each of these reads its text even for a workload that has no use for it.

static bool set_bins(Case *c, const char *text, GError **error)
{
    uint32_t unused = 0;
    return parse_number("--bins", text, 1, MAX_BINS, c->op->takes_bins ? &c->problem.bins : &unused,
                        error);
}

static bool set_range(Case *c, const char *text, GError **error)
{
    Problem unused;
    Problem *problem = c->op->takes_bins ? &c->problem : &unused;
    return parse_range(text, &problem->lo, &problem->hi, error);
}

static bool set_grid(Case *c, const char *text, GError **error)
{
    Problem unused;
    Problem *problem = c->op->takes_grid ? &c->problem : &unused;
    return parse_grid(text, &problem->grid_width, &problem->grid_height, error);
}

static bool set_extent(Case *c, const char *text, GError **error)
{
    Case unused;
    Case *target = c->files[0] && op_takes_points(c->op) ? c : &unused;
    target->has_extent = true;
    target->is_fitted = g_str_equal(text, "auto");
    return target->is_fitted || parse_extent(text, target->extent, error);
}

static bool set_steps(Case *c, const char *text, GError **error)
{
    uint32_t unused = 0;
    return parse_number("--steps", text, 1, MAX_STEPS,
                        c->op->takes_steps ? &c->problem.steps : &unused, error);
}

static bool set_submit(Case *c, const char *text, GError **error)
{
    Submit unused = SUBMIT_ONCE;
    return parse_name("way to submit", text, submit_names,
                      c->op->takes_steps ? &c->problem.submit : &unused, error);
}

static bool set_fps(Case *c, const char *text, GError **error)
{
    if (c->op->on_request || !(c->op->takes_bins || c->op->takes_grid))
        return usage_error(error, "--fps is for histogram and splat");
    return parse_number("--fps", text, 1, MAX_FPS, &c->fps, error);
}

static bool within_limit(size_t cases, GError **error)
{
    return cases <= MAX_CASES ||
           usage_error(error, "the selection is past the limit of %d cases", MAX_CASES);
}

// Replaces each problem by one for each entry of `list`.
static bool multiply(GArray *problems, GStrv list, Setter set, GError **error)
{
    if (!list)
        return true;
    unsigned count = problems->len;
    if (!within_limit((size_t)count * g_strv_length(list), error))
        return false;
    for (unsigned i = 0; i < count; i++) {
        for (GStrv text = list; *text; text++) {
            Case c = g_array_index(problems, Case, i);
            if (!set(&c, *text, error))
                return false;
            g_array_append_val(problems, c);
        }
    }
    g_array_remove_range(problems, 0, count);
    return true;
}

static void add_ops_and_types(const Selection *selection, const Op *op, bool everything,
                              GArray *problems)
{
    Case c = {op, .seed = DEFAULT_SEED};
    c.files[0] = selection->inputs ? g_intern_string(selection->inputs[0]) : NULL;
    c.problem.bins = op->takes_bins ? DEFAULT_BINS : 0;
    c.problem.grid_width = c.problem.grid_height = op->takes_grid ? DEFAULT_GRID_SIDE : 0;
    // A file brings its own type.
    bool every_type = selection->types || (everything && !selection->inputs);
    if (!selection_allows(selection->ops, op->name) ||
        (op != op_find(op->workload, NULL) && !selection->ops && !everything))
        return;
    c.problem.op = op->code;
    for (c.problem.type = 0; c.problem.type < TYPE_COUNT; c.problem.type++)
        if (op->types >> c.problem.type & 1 &&
            selection_allows(selection->types, type_name(c.problem.type)) &&
            (every_type || c.problem.type == op->default_type))
            g_array_append_val(problems, c);
}

// Every parameter but the input itself, for which the first file stands in.
static GArray *list_problems(const Selection *selection, bool everything, GError **error)
{
    g_autoptr(GArray) problems = new_cases();
    for (const Op *const *op = ops; *op; op++)
        if (selection_allows(selection->workloads, (*op)->workload) &&
            (selection->ops || !(*op)->on_request))
            add_ops_and_types(selection, *op, everything, problems);

    uint32_t runs = 0;
    if ((selection->runs && !parse_number("--runs", selection->runs, 1, MAX_RUNS, &runs, error)) ||
        !multiply(problems, selection->bins, set_bins, error))
        return NULL;
    for (unsigned i = 0; i < problems->len; i++) {
        Case *c = &g_array_index(problems, Case, i);
        c->runs = runs;
        if (c->op->takes_bins)
            case_default_range(c);
    }
    bool listed = multiply(problems, selection->ranges, set_range, error) &&
                  multiply(problems, selection->grids, set_grid, error) &&
                  multiply(problems, selection->extents, set_extent, error) &&
                  multiply(problems, selection->dists, set_dist, error) &&
                  multiply(problems, selection->seeds, set_seed, error) &&
                  multiply(problems, selection->steps, set_steps, error) &&
                  multiply(problems, selection->fps, set_fps, error) &&
                  multiply(problems, selection->caps, set_caps, error);
    return listed ? g_steal_pointer(&problems) : NULL;
}

typedef struct {
    const Selection *selection;
    Defaults defaults;
    GArray *cases;
    GPtrArray *notes;
    GError *first_unsuited; // why a workload was left out
} Expansion;

static bool add_rivals(const Expansion *expansion, Case problem, GError **error)
{
    unsigned backends = selection_backends(expansion->selection, false);
    // The ways to submit are rivals too.
    g_autoptr(GArray) ways = new_cases();
    g_array_append_val(ways, problem);
    if (!multiply(ways, expansion->selection->submits, set_submit, error))
        return false;
    for (unsigned i = 0; i < ways->len; i++)
        selection_add_variants(expansion->selection, g_array_index(ways, Case, i), backends,
                               expansion->defaults.everything, NULL, expansion->cases);
    return within_limit(expansion->cases->len, error);
}

static bool add_generated(const Expansion *expansion, Case c, GError **error)
{
    const Selection *selection = expansion->selection;
    if (selection->grids && !selection->sizes && op_maps_grid(c.op)) {
        c.problem.n = (size_t)c.problem.grid_width * c.problem.grid_height;
        return add_rivals(expansion, c, error);
    }
    g_autoptr(GArray) sizes = g_array_new(false, false, sizeof(size_t));
    for (GStrv text = selection->sizes; text && *text; text++)
        if (!parse_sizes(*text, sizes, error))
            return false;
    for (size_t n = SWEEP_START; !selection->sizes && n <= expansion->defaults.sweep_end; n *= 4)
        g_array_append_val(sizes, n);

    for (unsigned i = 0; i < sizes->len; i++) {
        c.problem.n = g_array_index(sizes, size_t, i);
        if (!add_rivals(expansion, c, error))
            return false;
    }
    // Where elements can collide, that can reverse a ranking.
    bool collides = (c.op->takes_bins || c.op->takes_grid) && !c.op->on_request;
    if (!collides || selection->sizes || selection->dists || expansion->defaults.everything)
        return true;
    c.dist = DIST_CONSTANT;
    c.problem.n = COLLISION_SIZE;
    return add_rivals(expansion, c, error);
}

static bool add_files(const Expansion *expansion, Case c, GError **error)
{
    g_auto(Inputs) inputs = {0};
    // A check may well be of data that misses the grid or the range, but a ranking may not.
    LoadOptions options = {.keep_type = expansion->selection->types != NULL,
                           .keep_range = expansion->selection->ranges != NULL,
                           .keep_grid = expansion->selection->grids != NULL,
                           .refuse_empty = !expansion->defaults.everything,
                           .notes = expansion->notes};
    if (!user_input_load(&c, options, &inputs, error))
        return false;
    c.file_hash = g_intern_string(inputs.hash);
    return add_rivals(expansion, c, error);
}

// By its name, or by an option that only it takes.
static bool is_asked_for(const Selection *selection, const Case *c)
{
    return selection->workloads || selection->ops || (c->op->takes_bins && selection->ranges) ||
           c->has_extent;
}

// Takes over `unsuited`. A workload that was not asked for is left out with a note, and only fails
// the selection if nothing else is left.
static bool leave_out(Expansion *expansion, const Case *c, GError *unsuited, GError **error)
{
    if (is_asked_for(expansion->selection, c) || unsuited->domain != BENCH_ERROR) {
        g_propagate_error(error, unsuited);
        return false;
    }
    g_ptr_array_add(expansion->notes,
                    g_strdup_printf("%s was left out. %s.", c->op->workload, unsuited->message));
    if (expansion->first_unsuited)
        g_error_free(unsuited);
    else
        expansion->first_unsuited = unsuited;
    return true;
}

// An op with two inputs takes two files as a pair; any other has a case for each file.
static bool add_each_file(Expansion *expansion, Case c, GError **error)
{
    GStrv files = expansion->selection->inputs;
    GError *unsuited = NULL;
    bool pair = c.op->shapes(&c.problem).inputs == 2 && files[1];
    if (pair && files[2]) {
        usage_error(&unsuited, "%s takes one file, or two as x and y, but not %u", c.op->name,
                    g_strv_length(files));
        return leave_out(expansion, &c, unsuited, error);
    }
    for (; *files; files += pair ? 2 : 1) {
        c.files[0] = g_intern_string(files[0]);
        c.files[1] = pair ? g_intern_string(files[1]) : NULL;
        if (!add_files(expansion, c, &unsuited) &&
            !leave_out(expansion, &c, g_steal_pointer(&unsuited), error))
            return false;
    }
    return true;
}

static bool add_user_input(Expansion *expansion, const GArray *problems, GError **error)
{
    bool added = true;
    for (unsigned i = 0; added && i < problems->len; i++)
        added = add_each_file(expansion, g_array_index(problems, Case, i), error);
    g_autoptr(GError) first = g_steal_pointer(&expansion->first_unsuited);
    if (!added || expansion->cases->len > 0 || !first)
        return added;
    g_propagate_error(error, g_steal_pointer(&first));
    return false;
}

static GArray *expand_kernel(const Selection *selection, Defaults defaults, GPtrArray *notes,
                             GError **error)
{
    g_auto(GStrv) words = kernel_options_words(&selection->kernel, selection->inputs);
    g_autoptr(GArray) problems = new_cases();
    g_autoptr(GArray) cases = new_cases();
    Case c = {.seed = DEFAULT_SEED};
    if ((selection->runs &&
         !parse_number("--runs", selection->runs, 1, MAX_RUNS, &c.runs, error)) ||
        !user_kernel_load(words, &c, notes, error))
        return NULL;
    g_array_append_val(problems, c);
    if (!multiply(problems, selection->caps, set_caps, error))
        return NULL;
    for (unsigned i = 0; i < problems->len; i++)
        selection_add_variants(selection, g_array_index(problems, Case, i),
                               selection_backends(selection, false), defaults.everything, NULL,
                               cases);
    return selection_filter(selection, cases, error) ? g_steal_pointer(&cases) : NULL;
}

GArray *expand_selection(const Selection *selection, Defaults defaults, GPtrArray *notes,
                         GError **error)
{
    if (kernel_options_given(&selection->kernel))
        return expand_kernel(selection, defaults, notes, error);
    g_autoptr(GArray) problems = list_problems(selection, defaults.everything, error);
    g_autoptr(GArray) cases = new_cases();
    Expansion expansion = {selection, defaults, cases, notes};
    if (!problems || (selection->inputs && !add_user_input(&expansion, problems, error)))
        return NULL;
    for (unsigned i = 0; !selection->inputs && i < problems->len; i++)
        if (!add_generated(&expansion, g_array_index(problems, Case, i), error))
            return NULL;
    return selection_filter(selection, cases, error) ? g_steal_pointer(&cases) : NULL;
}

static void add_covered(const Selection *selection, const Op *op, const Covered *covered,
                        Level level, GArray *cases)
{
    if (!selection_allows(selection->ops, op->name) ||
        !selection_allows(selection->types, type_name(covered->problem.type)))
        return;
    Case c = {op,
              .problem = covered->problem,
              .dist = covered->dist,
              .seed = covered->seed ? covered->seed : DEFAULT_SEED,
              .caps = covered->caps,
              .runs = covered->runs};
    g_autoptr(GRegex) pattern =
        covered->variants ? g_regex_new(covered->variants, 0, 0, NULL) : NULL;
    unsigned backends = selection_backends(selection, covered->is_core || level == LEVEL_FULL);
    selection_add_variants(selection, c, covered->backends & backends, true, pattern, cases);
}

GArray *expand_checks(const Selection *selection, Level level, GPtrArray *notes, GError **error)
{
    if (selection_names_problems(selection))
        return expand_selection(selection, (Defaults){CHECK_SWEEP_END, true}, notes, error);

    g_autoptr(GArray) cases = new_cases();
    for (const Op *const *op = ops; *op; op++) {
        if (!selection_allows(selection->workloads, (*op)->workload))
            continue;
        g_autoptr(GArray) list = coverage_list(*op);
        for (unsigned i = 0; i < list->len; i++)
            if (level_includes(level, g_array_index(list, Covered, i).level))
                add_covered(selection, *op, &g_array_index(list, Covered, i), level, cases);
    }
    return selection_filter(selection, cases, error) ? g_steal_pointer(&cases) : NULL;
}

bool parse_level(const char *text, Level *level, GError **error)
{
    static const char *const names[] = {
        [LEVEL_DEFAULT] = "default", [LEVEL_QUICK] = "quick", [LEVEL_FULL] = "full", NULL};
    return parse_name("level", text, names, level, error);
}
