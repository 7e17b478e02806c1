#include "bench/cases/selection.h"

#include "bench/errors.h"
#include "bench/input/numbers.h"
#include "bench/input/options.h"

void selection_options(GOptionContext *context, Selection *selection)
{
    const Option options[] = {
        {"workload", "LIST", "map, reduce, scan, histogram, splat", .list = &selection->workloads},
        {"op", "LIST",
         "Such as sum, min, max; by name only: primes, life, pi, compact, particles, transfer, "
         "stencil",
         .list = &selection->ops},
        {"backend", "LIST", "fragment, feedback, scatter, vulkan, cpu, or the opt-in gles-compute",
         .list = &selection->backends},
        {"variant", "LIST", "textbook, tuned, or an algorithm by name",
         .list = &selection->variants},
        {"type", "LIST", "u32, i32, f32, rgba8", .list = &selection->types},
        {"size", "LIST", "Such as 1000, 64K, 4M, 2^20, 1920x1080, 2^10..2^24",
         .list = &selection->sizes},
        {"dist", "LIST", "uniform, clustered, constant, whole, ramp, edges, outside",
         .list = &selection->dists},
        {"seed", "LIST", "For generated input (default 1)", .list = &selection->seeds},
        {"bins", "LIST", "Histogram bins, up to 65536 (default 256)", .list = &selection->bins},
        {"range", "LO:HI", "Histogram range", .list = &selection->ranges},
        {"grid", "WxH", "Splat grid (default 256x256)", .list = &selection->grids},
        {"extent", "X0:X1,Y0:Y1", "The area of a file's points that the splat grid covers, or auto",
         .values = &selection->extents},
        {"input", "FILE", "A .npy, PNG or JPEG file in place of generated input",
         .values = &selection->inputs},
        {"steps", "LIST", "Steps of life or particles, with the state on the device (default 1)",
         .list = &selection->steps},
        {"submit", "LIST",
         "Submit those steps once, each by itself, or with a readback: once, each, readback",
         .list = &selection->submits},
        {"fps", "LIST", "Also run histogram and splat as frames at this rate",
         .list = &selection->fps},
        {"caps", "LIST", "Plan as for a weaker device: tiny, half, byte, basic",
         .list = &selection->caps},
        {"runs", "N", "Checked runs after the first (default 1)", .value = &selection->runs},
        {"filter", "GLOB", "Keep only the cases whose id matches", .list = &selection->filters},
        {"shard", "I/N", "Keep part I of N, from 1", .value = &selection->shard},
        {"fraction", "N", "Keep every Nth case, as deqp-runner does",
         .value = &selection->fraction},
        {"fraction-start", "I", "The first case that --fraction keeps (default 1)",
         .value = &selection->fraction_start},
        {0},
    };
    options_add(context, "Selection:", options);
    kernel_options_add(context, &selection->kernel);
}

#define COMMA_LISTS(s)                                                                             \
    {                                                                                              \
        &(s)->workloads, &(s)->ops, &(s)->backends, &(s)->variants, &(s)->types, &(s)->sizes,      \
            &(s)->dists, &(s)->seeds, &(s)->bins, &(s)->ranges, &(s)->grids, &(s)->caps,           \
            &(s)->filters, &(s)->steps, &(s)->submits, &(s)->fps                                   \
    }

void selection_clear(Selection *selection)
{
    GStrv *lists[] = COMMA_LISTS(selection);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        g_strfreev(*lists[i]);
    g_strfreev(selection->inputs);
    g_strfreev(selection->extents);
    g_free(selection->shard);
    g_free(selection->fraction);
    g_free(selection->fraction_start);
    g_free(selection->runs);
    kernel_options_clear(&selection->kernel);
}

bool selection_allows(GStrv list, const char *name)
{
    return !list || g_strv_contains((const char *const *)list, name);
}

static bool check_names(const char *what, GStrv list, const char *const *names, GError **error)
{
    unsigned index = 0;
    for (; list && *list; list++)
        if (!parse_name(what, *list, names, &index, error))
            return false;
    return true;
}

static void add_once(GPtrArray *names, const char *name)
{
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, (void *)name);
}

// Ops, types and variants are valid if any selected workload has them.
static bool check_workload_names(const Selection *selection, GError **error)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GPtrArray) types = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GPtrArray) variants = g_ptr_array_new_null_terminated(1, NULL, true);
    add_once(variants, "textbook");
    add_once(variants, "tuned");
    for (const Op *const *op = ops; *op; op++) {
        add_once(all, (*op)->workload);
        if (!selection_allows(selection->workloads, (*op)->workload))
            continue;
        add_once(names, (*op)->name);
        for (ElementType type = 0; type < TYPE_COUNT; type++)
            if ((*op)->types >> type & 1)
                add_once(types, type_name(type));
        for (const Variant *variant = (*op)->variants; variant->name; variant++)
            if (!variant->unlisted)
                add_once(variants, variant->name);
    }
    return check_names("workload", selection->workloads, (const char *const *)all->pdata, error) &&
           check_names("op", selection->ops, (const char *const *)names->pdata, error) &&
           check_names("type", selection->types, (const char *const *)types->pdata, error) &&
           check_names("variant", selection->variants, (const char *const *)variants->pdata, error);
}

static void default_to(GStrv *list, const char *names)
{
    if (!*list)
        *list = g_strsplit(names, ",", -1);
}

static bool any_op(const Selection *selection, bool (*has)(const Op *op))
{
    for (const Op *const *op = ops; *op; op++)
        if (has(*op) && selection_allows(selection->workloads, (*op)->workload) &&
            selection_allows(selection->ops, (*op)->name))
            return true;
    return false;
}

static bool has_steps(const Op *op)
{
    return op->takes_steps;
}

static bool has_kernel(const Op *op)
{
    return op->takes_kernel;
}

// Some options apply to a few ops only, and choose those unless the user has.
static bool fill_in_defaults(Selection *selection, GError **error)
{
    bool kernel = kernel_options_given(&selection->kernel);
    if (kernel && (!any_op(selection, has_kernel) || selection->sizes || selection->dists ||
                   selection->seeds))
        return usage_error(error,
                           "--kernel is a map of its own: it takes no other --workload or --op, no "
                           "--dist or --seed, and --shape in place of --size");
    if (!kernel && selection->ops && selection_allows(selection->ops, "kernel"))
        return usage_error(error, "the op `kernel` needs --kernel FILE");
    if ((selection->steps || selection->submits) && (kernel || !any_op(selection, has_steps)))
        return usage_error(error, "--steps and --submit are for the ops life and particles");
    if (selection->steps || selection->submits)
        default_to(&selection->ops, !selection_allows(selection->workloads, "map") ? "particles"
                                    : !selection_allows(selection->workloads, "splat")
                                        ? "life"
                                        : "life,particles");
    if (selection->fps && kernel)
        return refuse_unused("fps", "it is for histogram and splat", error);
    if (selection->fps) {
        default_to(&selection->workloads, "histogram,splat");
        default_to(&selection->variants, "tuned");
        if (!selection->inputs)
            default_to(&selection->sizes, "1920x1080");
    }
    return true;
}

static bool read_part(Selection *selection, GError **error)
{
    selection->part.index = selection->part.count = 1;
    if (selection->shard && selection->fraction)
        return usage_error(error, "--shard and --fraction are two ways to split a run; give one");
    if (selection->fraction_start && !selection->fraction)
        return usage_error(error, "--fraction-start goes with --fraction");
    if (selection->shard)
        return parse_shard(selection->shard, &selection->part.index, &selection->part.count, error);
    return (!selection->fraction || parse_number("--fraction", selection->fraction, 1, MAX_SHARDS,
                                                 &selection->part.count, error)) &&
           (!selection->fraction_start ||
            parse_number("--fraction-start", selection->fraction_start, 1, selection->part.count,
                         &selection->part.index, error));
}

bool selection_validate(Selection *selection, GError **error)
{
    if (!fill_in_defaults(selection, error))
        return false;
    if (selection->inputs && (selection->sizes || selection->dists || selection->seeds))
        return usage_error(error, "--size, --dist and --seed are for generated input, and do not "
                                  "go with --input");
    return check_workload_names(selection, error) &&
           check_names("backend", selection->backends, backend_names, error) &&
           check_names("distribution", selection->dists, dist_names, error) &&
           check_names("caps", selection->caps, caps_profile_names, error) &&
           read_part(selection, error);
}

bool selection_names_problems(const Selection *selection)
{
    return selection->sizes || selection->inputs || selection->dists || selection->seeds ||
           selection->bins || selection->ranges || selection->grids || selection->extents ||
           selection->caps || selection->runs || selection->steps || selection->submits ||
           selection->kernel.path;
}

bool selection_takes_level(const Selection *selection, GError **error)
{
    return !selection_names_problems(selection) ||
           refuse_unused("level",
                         "an option such as --size or --input replaces the level's cases; use "
                         "--filter to narrow them",
                         error);
}

bool selection_is_sweep(const Selection *selection)
{
    bool sized_by_grid = selection->grids && selection->ops && any_op(selection, op_maps_grid);
    return !selection->sizes && !selection->inputs && !selection->kernel.path && !sized_by_grid;
}

unsigned selection_backends(const Selection *selection, bool with_opt_in)
{
    unsigned backends = 0;
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++)
        if (selection->backends ? selection_allows(selection->backends, backend_names[backend])
                                : api_get(backend_api(backend)) != NULL)
            backends |= 1U << backend;
    return with_opt_in || selection->backends ? backends : backends & ~(1U << BACKEND_GLES_COMPUTE);
}

static void add_variant(const Selection *selection, Case c, bool every_variant,
                        const GRegex *pattern, GArray *cases)
{
    const Variant *variant = variant_find(c.op, c.backend, c.variant);
    bool usual =
        g_str_equal(c.variant, "textbook") || g_str_equal(c.variant, "tuned") || variant->shown;
    if (selection->variants ? !selection_allows(selection->variants, c.variant)
                            : !usual && !every_variant)
        return;
    g_autofree char *name = g_strconcat(backend_names[c.backend], "/", c.variant, NULL);
    if (!pattern || g_regex_match(pattern, name, 0, NULL))
        g_array_append_val(cases, c);
}

void selection_add_variants(const Selection *selection, Case problem, unsigned backends,
                            bool every_variant, const GRegex *pattern, GArray *cases)
{
    for (problem.backend = 0; problem.backend < BACKEND_COUNT; problem.backend++) {
        if (!(backends >> problem.backend & 1))
            continue;
        for (const Variant *variant = problem.op->variants; variant->name; variant++) {
            problem.variant = variant->name;
            if (variant->backends >> problem.backend & 1 && !variant->unlisted)
                add_variant(selection, problem, every_variant, pattern, cases);
        }
        problem.variant = "tuned";
        if (problem.backend != BACKEND_CPU && problem.op->pick)
            add_variant(selection, problem, every_variant, pattern, cases);
    }
}
