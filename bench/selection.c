#include "bench/selection.h"

#include "bench/errors.h"
#include "bench/sizes.h"

#include <fnmatch.h>

// File-name arguments reach us as they are, whatever the locale.
#define LIST(name, field, help, hint)                                                              \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &selection->field, help, hint                     \
    }

GOptionGroup *selection_options(Selection *selection)
{
    const GOptionEntry entries[] = {
        LIST("workload", workloads, "map, reduce, scan, histogram, splat", "LIST"),
        LIST("op", ops,
             "Such as sum, min, max; by name only: primes, life, pi, compact, particles, transfer",
             "LIST"),
        LIST("backend", backends,
             "fragment, feedback, scatter, vulkan, cpu, or the opt-in gles-compute", "LIST"),
        LIST("variant", variants, "textbook, tuned, or an algorithm by name", "LIST"),
        LIST("type", types, "u32, i32, f32, rgba8", "LIST"),
        LIST("size", sizes, "Such as 1000, 64K, 4M, 2^20, 1920x1080, 2^10..2^24", "LIST"),
        LIST("dist", dists, "uniform, clustered, constant, whole, ramp, edges, outside", "LIST"),
        LIST("seed", seeds, "For generated input (default 1)", "LIST"),
        LIST("bins", bins, "Histogram bins, up to 65536 (default 256)", "LIST"),
        LIST("range", ranges, "Histogram range", "LO:HI"),
        LIST("grid", grids, "Splat grid (default 256x256)", "WxH"),
        LIST("extent", extents,
             "The part of the plane that a file's points fill the splat grid from, or auto",
             "X0:X1,Y0:Y1"),
        LIST("input", inputs, "A .npy, PNG or JPEG file in place of generated input", "FILE"),
        LIST("steps", steps, "Steps of life or particles, with the state on the device (default 1)",
             "LIST"),
        LIST("submit", submits,
             "Submit those steps once, each by itself, or with a readback: once, each, readback",
             "LIST"),
        LIST("fps", fps, "Also run histogram and splat as frames at this rate", "LIST"),
        LIST("caps", caps, "Plan as for a weaker device: tiny, half, byte, basic", "LIST"),
        {"runs", 0, 0, G_OPTION_ARG_FILENAME, &selection->runs,
         "Checked runs after the first (default 1)", "N"},
        LIST("filter", filters, "Keep only the cases whose id matches", "GLOB"),
        {"shard", 0, 0, G_OPTION_ARG_FILENAME, &selection->shard, "Keep part I of N, from 1",
         "I/N"},
        G_OPTION_ENTRY_NULL,
    };
    GOptionGroup *group = g_option_group_new("selection", "Selection:", "", NULL, NULL);
    g_option_group_add_entries(group, entries);
    kernel_options_add(group, &selection->kernel);
    return group;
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
    g_autoptr(GPtrArray) ops = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GPtrArray) types = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GPtrArray) variants = g_ptr_array_new_null_terminated(1, NULL, true);
    add_once(variants, "textbook");
    add_once(variants, "tuned");
    for (const Workload *const *workload = workloads; *workload; workload++) {
        add_once(all, (*workload)->name);
        if (!selection_allows(selection->workloads, (*workload)->name))
            continue;
        for (const char *const *op = (*workload)->ops; *op; op++)
            add_once(ops, *op);
        for (ElementType type = 0; type < TYPE_COUNT; type++)
            if ((*workload)->types >> type & 1)
                add_once(types, type_name(type));
        for (const Variant *variant = (*workload)->variants; variant->name; variant++)
            if (!variant->unlisted)
                add_once(variants, variant->name);
    }
    return check_names("workload", selection->workloads, (const char *const *)all->pdata, error) &&
           check_names("op", selection->ops, (const char *const *)ops->pdata, error) &&
           check_names("type", selection->types, (const char *const *)types->pdata, error) &&
           check_names("variant", selection->variants, (const char *const *)variants->pdata, error);
}

static void default_to(GStrv *list, const char *names)
{
    if (!*list)
        *list = g_strsplit(names, ",", -1);
}

static bool any_op(const Selection *selection, bool (*has)(const Workload *workload))
{
    for (const Workload *const *workload = workloads; *workload; workload++)
        if (has(*workload) && selection_allows(selection->workloads, (*workload)->name))
            for (const char *const *op = (*workload)->ops; *op; op++)
                if (selection_allows(selection->ops, *op))
                    return true;
    return false;
}

static bool has_steps(const Workload *workload)
{
    return workload->takes_steps;
}

static bool has_kernel(const Workload *workload)
{
    return workload->takes_kernel;
}

// Some options apply to a few ops only, and choose those unless the user has.
static bool fill_in_defaults(Selection *selection, GError **error)
{
    bool kernel = kernel_options_given(&selection->kernel);
    if (kernel && (!any_op(selection, has_kernel) || selection->sizes || selection->dists ||
                   selection->seeds))
        return usage_error(error,
                           "--kernel is a map of its own; it takes no other workload or op, and "
                           "--shape in place of --size");
    if (!kernel && selection->ops && selection_allows(selection->ops, "kernel"))
        return usage_error(error, "the op `kernel` needs --kernel FILE");
    if ((selection->steps || selection->submits) && (kernel || !any_op(selection, has_steps)))
        return usage_error(error, "--steps and --submit are for the ops life and particles");
    if (selection->steps || selection->submits)
        default_to(&selection->ops, !selection_allows(selection->workloads, "map") ? "particles"
                                    : !selection_allows(selection->workloads, "splat")
                                        ? "life"
                                        : "life,particles");
    if (selection->fps) {
        default_to(&selection->workloads, "histogram,splat");
        default_to(&selection->variants, "tuned");
        if (!selection->inputs)
            default_to(&selection->sizes, "1920x1080");
    }
    return true;
}

bool selection_validate(Selection *selection, GError **error)
{
    GStrv *lists[] = COMMA_LISTS(selection);
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        if (!*lists[i])
            continue;
        g_autofree char *joined = g_strjoinv(",", *lists[i]);
        g_strfreev(*lists[i]);
        *lists[i] = g_regex_split_simple(" *, *", *joined ? joined : ",", G_REGEX_RAW, 0);
    }
    if (!fill_in_defaults(selection, error))
        return false;
    if (selection->inputs && (selection->sizes || selection->dists || selection->seeds))
        return usage_error(error, "--size, --dist and --seed are for generated input, and do not "
                                  "go with --input");
    uint32_t index = 0;
    uint32_t count = 0;
    return check_workload_names(selection, error) &&
           check_names("backend", selection->backends, backend_names, error) &&
           check_names("distribution", selection->dists, dist_names, error) &&
           check_names("caps", selection->caps, narrowing_names, error) &&
           (!selection->shard || parse_shard(selection->shard, &index, &count, error));
}

bool selection_names_problems(const Selection *selection)
{
    return selection->sizes || selection->inputs || selection->dists || selection->seeds ||
           selection->bins || selection->ranges || selection->grids || selection->caps ||
           selection->runs || selection->steps || selection->submits || selection->kernel.path;
}

static bool maps_grid(const Workload *workload)
{
    return workload_maps_grid(workload, &(Problem){.grid_width = 1});
}

bool selection_is_sweep(const Selection *selection)
{
    bool sized_by_grid = selection->grids && selection->ops && any_op(selection, maps_grid);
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
    const Variant *variant = variant_find(c.workload, c.backend, c.variant);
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
        for (const Variant *variant = problem.workload->variants; variant->name; variant++) {
            problem.variant = variant->name;
            if (variant->backends >> problem.backend & 1 && !variant->unlisted)
                add_variant(selection, problem, every_variant, pattern, cases);
        }
        problem.variant = "tuned";
        if (problem.backend != BACKEND_CPU && problem.workload->pick)
            add_variant(selection, problem, every_variant, pattern, cases);
    }
}

static bool matches_filter(GStrv filters, const char *id)
{
    for (GStrv filter = filters; filter && *filter; filter++)
        if (fnmatch(*filter, id, 0) == 0)
            return true;
    return !filters;
}

bool selection_filter(const Selection *selection, GArray *cases, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    unsigned kept = 0;
    for (unsigned i = 0; i < cases->len; i++) {
        char *id = case_id(&g_array_index(cases, Case, i));
        bool matches = matches_filter(selection->filters, id);
        if (g_hash_table_add(seen, id) && matches)
            g_array_index(cases, Case, kept++) = g_array_index(cases, Case, i);
    }
    g_array_set_size(cases, kept);
    if (kept == 0)
        return bench_error(error, EXIT_NOTHING_RAN,
                           "no case matches the selection; `gpgpu-bench list` shows their ids");
    return true;
}

// By the id alone, so that a case stays in its shard when others come and go.
bool selection_in_shard(const Selection *selection, const char *id)
{
    uint32_t index = 1;
    uint32_t count = 1;
    if (selection->shard)
        parse_shard(selection->shard, &index, &count, NULL);
    return (uint64_t)(g_str_hash(id) * 0x9E3779B1U) * count >> 32 == index - 1;
}

void selection_shard(const Selection *selection, GArray *cases)
{
    unsigned kept = 0;
    for (unsigned i = 0; selection->shard && i < cases->len; i++) {
        g_autofree char *id = case_id(&g_array_index(cases, Case, i));
        if (selection_in_shard(selection, id))
            g_array_index(cases, Case, kept++) = g_array_index(cases, Case, i);
    }
    if (selection->shard)
        g_array_set_size(cases, kept);
}
