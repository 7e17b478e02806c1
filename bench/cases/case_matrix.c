#include "bench/cases/case_matrix.h"

#include "backends/glsl/intern.h"
#include "bench/cases/case_filter.h"
#include "bench/cases/case_input.h"
#include "bench/errors.h"
#include "bench/input/numbers.h"
#include "bench/input/options.h"

enum { SWEEP_START = 1 << 10, COLLISION_SIZE = 1 << 18, CHECK_SWEEP_END = 1 << 12 };
enum { LONG_INPUT = 1 << 22 };

typedef struct {
    const Selection *selection;
    size_t sweep_end;
    bool everything; // where none is named, every op, type and variant, and not the defaults
    GArray *cases;
    GError *first_unsuited; // why a workload was left out
} Matrix;

static bool within_limit(size_t cases, GError **error)
{
    return cases <= MAX_CASES ||
           usage_error(error, "the selection is past the limit of %d cases", MAX_CASES);
}

// Replaces each problem by one for each value.
static bool multiply(GArray *problems, const Parameter *parameter, GStrv values, GError **error)
{
    unsigned count = problems->len;
    if (!within_limit((size_t)count * g_strv_length(values), error))
        return false;
    for (unsigned i = 0; i < count; i++) {
        for (GStrv text = values; *text; text++) {
            Case c = *case_at(problems, i);
            if (!parameter_parse(parameter, *text, &c, error))
                return false;
            g_array_append_val(problems, c);
        }
    }
    g_array_remove_range(problems, 0, count);
    return true;
}

// By each parameter that was given, of those that make rivals or of the rest.
static bool multiply_all(const Selection *selection, bool rivals, GArray *problems, GError **error)
{
    for (size_t i = 0; parameters[i].name; i++)
        if (selection->values[i] && parameters[i].is_rival == rivals &&
            !multiply(problems, &parameters[i], selection->values[i], error))
            return false;
    return true;
}

static void add_types(const Matrix *matrix, const Op *op, GArray *problems)
{
    const Selection *selection = matrix->selection;
    Case c = case_new(op);
    if (selection->kernel) {
        case_set_kernel(&c, selection->kernel);
        g_array_append_val(problems, c);
        return;
    }
    // The first file stands in for them all until they are read, and each brings its own type.
    c.files[0] = selection->inputs ? intern(selection->inputs[0]) : NULL;
    bool every_type = selection->types || (matrix->everything && !selection->inputs);
    for (c.problem.type = 0; c.problem.type < TYPE_COUNT; c.problem.type++)
        if (op->types >> c.problem.type & 1 &&
            selection_allows(selection->types, type_name(c.problem.type)) &&
            (every_type || c.problem.type == op->default_type))
            g_array_append_val(problems, c);
}

// Everything but the input itself.
static GArray *list_problems(const Matrix *matrix, GError **error)
{
    const Selection *selection = matrix->selection;
    g_autoptr(GArray) problems = cases_new();
    for (const Op *const *op = ops; *op; op++)
        if (selection_has_op(selection, *op, matrix->everything))
            add_types(matrix, *op, problems);
    if (!multiply_all(selection, false, problems, error))
        return NULL;
    for (unsigned i = 0; i < problems->len && !selection_values(selection, "range"); i++)
        if (case_at(problems, i)->op->takes_bins)
            case_set_range(case_at(problems, i), case_default_range(case_at(problems, i)));
    return g_steal_pointer(&problems);
}

static bool matches(const GRegex *pattern, BackendId backend, const char *variant)
{
    g_autofree char *name = g_strconcat(backend_names[backend], "/", variant, NULL);
    return !pattern || g_regex_match(pattern, name, 0, NULL);
}

// On a short input `tuned` may stand for another algorithm than the one that a check is meant for.
static bool runs_beside_tuned(const Case *c, const Variant *variant, const GRegex *pattern)
{
    bool singles_out_tuned =
        matches(pattern, c->backend, "tuned") && !matches(pattern, c->backend, "other");
    return singles_out_tuned && variant->suits & SUITS_SOFTWARE && c->problem.n < LONG_INPUT &&
           c->caps != CAPS_BASIC;
}

// `pattern`, if any, must match `backend/variant`.
static void add_variant(const Matrix *matrix, Case c, bool is_usual, const GRegex *pattern)
{
    GStrv named = matrix->selection->variants;
    if (named ? !selection_allows(named, c.variant) : !is_usual && !matrix->everything)
        return;
    if (matches(pattern, c.backend, c.variant))
        g_array_append_val(matrix->cases, c);
}

static void add_variants(const Matrix *matrix, Case c, unsigned backends, const GRegex *pattern)
{
    for (c.backend = 0; c.backend < BACKEND_COUNT; c.backend++) {
        if (!(backends >> c.backend & 1) ||
            (c.backend == BACKEND_CPU && c.kernel && !c.problem.kernel->cpu.path))
            continue;
        for (const Variant *variant = c.op->variants; variant->name; variant++) {
            c.variant = variant->name;
            bool is_usual = variant->shown || g_str_equal(c.variant, "textbook") ||
                            g_str_equal(c.variant, "tuned");
            if (variant->backends >> c.backend & 1 && !variant->unlisted)
                add_variant(matrix, c, is_usual,
                            runs_beside_tuned(&c, variant, pattern) ? NULL : pattern);
        }
        c.variant = "tuned";
        if (c.backend != BACKEND_CPU && op_has_tuned(c.op))
            add_variant(matrix, c, true, pattern);
    }
}

static bool add_rivals(const Matrix *matrix, Case problem, GError **error)
{
    if (problem.kernel) {
        case_set_kernel(&problem, problem.kernel);
        if (!kernel_check_shapes(&problem.problem, error))
            return false;
    }
    g_autoptr(GArray) rivals = cases_new();
    g_array_append_val(rivals, problem);
    if (!multiply_all(matrix->selection, true, rivals, error))
        return false;
    for (unsigned i = 0; i < rivals->len; i++)
        add_variants(matrix, *case_at(rivals, i), selection_backends(matrix->selection, false),
                     NULL);
    return within_limit(matrix->cases->len, error);
}

static bool add_generated(const Matrix *matrix, Case c, GError **error)
{
    const Selection *selection = matrix->selection;
    if (selection_values(selection, "grid") && !selection->sizes && op_maps_grid(c.op)) {
        c.problem.n = (size_t)c.problem.grid_width * c.problem.grid_height;
        return add_rivals(matrix, c, error);
    }
    g_autoptr(GArray) sizes = g_array_new(false, false, sizeof(size_t));
    for (GStrv text = selection->sizes; text && *text; text++)
        if (!parse_sizes(*text, sizes, error))
            return false;
    for (size_t n = SWEEP_START; !selection->sizes && n <= matrix->sweep_end; n *= 4)
        if (!c.kernel || n == SWEEP_START || kernel_within_limits(c.problem.kernel, n))
            g_array_append_val(sizes, n);

    for (unsigned i = 0; i < sizes->len; i++) {
        c.problem.n = g_array_index(sizes, size_t, i);
        if (!add_rivals(matrix, c, error))
            return false;
    }
    // Where elements can collide, that can reverse a ranking.
    bool collides = (c.op->takes_bins || c.op->takes_grid) && !c.op->on_request;
    if (!collides || selection->sizes || selection_values(selection, "dist") || matrix->everything)
        return true;
    c.dist = DIST_CONSTANT;
    c.problem.n = COLLISION_SIZE;
    return add_rivals(matrix, c, error);
}

static bool add_files(const Matrix *matrix, Case c, GError **error)
{
    const Selection *selection = matrix->selection;
    g_auto(Inputs) inputs = {0};
    // A check may well be of data that misses the grid or the range, but a ranking may not.
    LoadOptions options = {.keep_type = selection->types != NULL,
                           .keep_range = selection_values(selection, "range") != NULL,
                           .keep_grid = selection_values(selection, "grid") != NULL,
                           .refuse_empty = !matrix->everything,
                           .notes = selection->notes};
    if (!case_input_load(&c, options, &inputs, error))
        return false;
    c.file_hash = intern(inputs.hash.text);
    return add_rivals(matrix, c, error);
}

// By its name, or by an option that only it takes.
static bool is_asked_for(const Selection *selection, const Case *c)
{
    return selection->workloads || selection->ops || c->op->on_request || case_has_extent(c) ||
           (c->op->takes_bins && selection_values(selection, "range"));
}

// Takes over `unsuited`. A workload that was not asked for is left out with a note, and only fails
// the selection if nothing else is left.
static bool leave_out(Matrix *matrix, const Case *c, GError *unsuited, GError **error)
{
    if (is_asked_for(matrix->selection, c) || unsuited->domain != BENCH_ERROR) {
        g_propagate_error(error, unsuited);
        return false;
    }
    add_note(matrix->selection->notes, "%s was left out. %s.", c->op->workload, unsuited->message);
    g_propagate_error(matrix->first_unsuited ? NULL : &matrix->first_unsuited, unsuited);
    return true;
}

// A list of one serves every index.
static const char *item_at(GStrv list, unsigned index)
{
    return list ? intern(list[list[1] ? index : 0]) : NULL;
}

// An op with two inputs takes two files as a pair; any other has a case for each file, or for each
// --columns of one file.
static bool add_each_file(Matrix *matrix, Case c, GError **error)
{
    GStrv files = matrix->selection->inputs, columns = matrix->selection->columns;
    GError *unsuited = NULL;
    bool pair = c.op->shapes(&c.problem).inputs == 2 && files[1];
    if (pair && files[2]) {
        usage_error(&unsuited, "%s takes one file, or two as x and y, but not %u", c.op->name,
                    g_strv_length(files));
        return leave_out(matrix, &c, unsuited, error);
    }
    unsigned count = MAX(g_strv_length(files), columns ? g_strv_length(columns) : 0);
    for (unsigned first = 0, taken = pair ? 2 : 1; first < count; first += taken) {
        for (unsigned i = 0; i < taken; i++) {
            c.files[i] = item_at(files, first + i);
            c.columns[i] = item_at(columns, first + i);
        }
        if (!add_files(matrix, c, &unsuited) &&
            !leave_out(matrix, &c, g_steal_pointer(&unsuited), error))
            return false;
    }
    return true;
}

static bool add_problem(Matrix *matrix, Case c, GError **error)
{
    if (c.kernel && !kernel_sweeps(c.problem.kernel))
        return add_rivals(matrix, c, error);
    return c.files[0] ? add_each_file(matrix, c, error) : add_generated(matrix, c, error);
}

static GArray *combine(Matrix matrix, GError **error)
{
    g_autoptr(GArray) cases = matrix.cases = cases_new();
    g_autoptr(GArray) problems = list_problems(&matrix, error);
    bool added = problems != NULL;
    for (unsigned i = 0; added && i < problems->len; i++)
        added = add_problem(&matrix, *case_at(problems, i), error);
    g_autoptr(GError) unsuited = matrix.first_unsuited;
    if (added && cases->len == 0 && unsuited) {
        g_propagate_error(error, g_steal_pointer(&unsuited));
        return NULL;
    }
    return added && selection_filter(matrix.selection, cases, error) ? g_steal_pointer(&cases)
                                                                     : NULL;
}

GArray *run_matrix(const Selection *selection, size_t sweep_end, GError **error)
{
    return combine((Matrix){.selection = selection, .sweep_end = sweep_end}, error);
}

static void add_covered(const Matrix *matrix, const Op *op, const Covered *covered, Level level)
{
    if (!level_includes(level, covered->level) ||
        !selection_allows(matrix->selection->types, type_name(covered->problem.type)))
        return;
    Case c = {.op = op,
              .problem = covered->problem,
              .range = {covered->problem.lo, covered->problem.hi},
              .dist = covered->dist,
              .seed = covered->seed ? covered->seed : DEFAULT_SEED,
              .caps = covered->caps,
              .runs = covered->runs};
    g_autoptr(GRegex) pattern =
        covered->variants ? g_regex_new(covered->variants, 0, 0, NULL) : NULL;
    bool with_opt_in = covered->is_core || level == LEVEL_FULL;
    add_variants(matrix, c, covered->backends & selection_backends(matrix->selection, with_opt_in),
                 pattern);
}

GArray *check_matrix(const Selection *selection, const char *level_name, Level usual,
                     GError **error)
{
    static const char *const names[] = {
        [LEVEL_DEFAULT] = "default", [LEVEL_QUICK] = "quick", [LEVEL_FULL] = "full", NULL};
    Level level = usual;
    Matrix matrix = {.selection = selection, .sweep_end = CHECK_SWEEP_END, .everything = true};
    if (level_name && !parse_name("level", level_name, names, &level, error))
        return NULL;
    if (selection_names_problems(selection) && level_name) {
        refuse_unused("level",
                      "an option such as --size or --input replaces the level's cases; use "
                      "--filter to narrow them",
                      error);
        return NULL;
    }
    if (selection_names_problems(selection))
        return combine(matrix, error);

    g_autoptr(GArray) cases = matrix.cases = cases_new();
    for (const Op *const *op = ops; *op; op++) {
        if (!selection_allows(selection->workloads, (*op)->workload) ||
            !selection_allows(selection->ops, (*op)->name))
            continue;
        g_autoptr(GArray) list = coverage_list(*op);
        for (unsigned i = 0; i < list->len; i++)
            add_covered(&matrix, *op, &g_array_index(list, Covered, i), level);
    }
    return selection_filter(selection, cases, error) ? g_steal_pointer(&cases) : NULL;
}
