#include "bench/cases/selection.h"

#include "backends/backend.h"
#include "backends/glsl/intern.h"
#include "bench/errors.h"
#include "bench/input/arrays/array_file.h"
#include "bench/input/numbers.h"
#include "bench/input/options.h"
#include "reports/model/record.h"

static GArray *option_table(Selection *selection)
{
    const Option first[] = {
        {"workload", "LIST", "map, reduce, scan, histogram, splat", .list = &selection->workloads},
        {"op", "LIST",
         "Such as sum, min, max; by name only: channels, heatmap, primes, life, pi, compact, "
         "particles, transfer, stencil, pipeline",
         .list = &selection->ops},
        {"backend", "LIST", "fragment, feedback, scatter, vulkan, cpu, or the opt-in gles-compute",
         .list = &selection->backends},
        {"variant", "LIST", "textbook, tuned, or an algorithm by name",
         .list = &selection->variants},
        {"type", "LIST", "u32, i32, f32, rgba8", .list = &selection->types},
        {"size", "LIST", "Such as 1000, 64K, 4M, 2^20, 1920x1080, 2^10..2^24",
         .list = &selection->sizes},
        {"input", "FILE", "A .npy, PNG, JPEG or CSV file in place of generated input",
         .values = &selection->inputs},
        {"columns", "LIST", "A table's columns, by name or by number from 1, such as lon,lat",
         .values = &selection->columns},
    };
    const Option last[] = {
        {"filter", "GLOB", "Keep only the cases whose id matches", .list = &selection->filters},
        {"shard", "I/N", "Keep part I of N, from 1", .value = &selection->shard},
        {"fraction", "N", "Keep every Nth case, as deqp-runner does",
         .value = &selection->fraction},
        {"fraction-start", "I", "The first case that --fraction keeps (default 1)",
         .value = &selection->fraction_start},
    };
    GArray *table = g_array_new(true, true, sizeof(Option));
    g_array_append_vals(table, first, G_N_ELEMENTS(first));
    for (size_t i = 0; parameters[i].name; i++) {
        const Parameter *parameter = &parameters[i];
        Option option = {parameter->name, parameter->hint, parameter->help,
                         .once = parameter->once};
        bool is_list = !parameter->once && parameter->kind != PARAMETER_EXTENT;
        *(is_list ? &option.list : &option.values) = &selection->values[i];
        g_array_append_val(table, option);
    }
    return g_array_append_vals(table, last, G_N_ELEMENTS(last));
}

// In the order that the workers of older builds need, with --input after the second.
static GArray *kernel_option_table(Selection *selection)
{
    KernelOptions *options = &selection->kernel_options;
    const Option rows[] = {
        {"kernel", "FILE",
         "A pass of your own GLSL; it reads --input NAME=FILE, or a generated --input NAME:TYPE",
         .in_order = &options->passes},
        {"output", "NAME:TYPE",
         "Of the --kernel before it, up to four: f32, u32, i32, rgba8, f16, f32x2 or f32x4",
         .in_order = &options->passes},
        {"set", "NAME=VALUE", "A constant: 2.0, 2 or 2u", .values = &options->constants},
        {"shape", "SHAPE",
         "The outputs' shape, such as 480,640; -1 follows --size (default: the first input's)",
         .value = &options->shape},
        {"feed", "INPUT=OUTPUT", "After each of the --steps, the output becomes the input",
         .values = &options->feeds},
        {"reduce", "NAME:OP", "Fold an output to one value: sum, min or max",
         .values = &options->reductions},
        {"cpu", "FILE", "The same job in C, as the reference and the baseline",
         .value = &options->cpu},
        {"expect", "NAME=FILE", "An output's reference", .values = &options->expected},
        {"tolerance", "T",
         "For floats: relative to each value, or to the median if that is larger (default 1e-5)",
         .value = &options->tolerance},
    };
    return g_array_append_vals(g_array_new(true, true, sizeof(Option)), rows, G_N_ELEMENTS(rows));
}

void selection_options(GOptionContext *context, Selection *selection)
{
    g_autoptr(GArray) table = option_table(selection);
    g_autoptr(GArray) kernel_table = kernel_option_table(selection);
    options_add(context, "Selection:", (Option *)table->data);
    options_add(context, "Your own kernel:", (Option *)kernel_table->data);
}

GStrv selection_words(const Selection *selection)
{
    // A fraction goes by position, which differs between builds.
    Selection copy = *selection;
    copy.fraction = copy.fraction_start = NULL;
    g_autoptr(GArray) table = option_table(&copy);
    g_autoptr(GArray) kernel_table = kernel_option_table(&copy);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    options_spell((Option *)table->data, words);
    options_spell((Option *)kernel_table->data, words);
    return g_strv_builder_end(words);
}

void selection_clear(Selection *selection)
{
    kernel_files_free(selection->kernel);
    g_clear_pointer(&selection->notes, g_ptr_array_unref);
}

static size_t parameter_index(const char *name)
{
    size_t i = 0;
    while (!g_str_equal(parameters[i].name, name))
        i++;
    return i;
}

GStrv selection_values(const Selection *selection, const char *name)
{
    return selection->values[parameter_index(name)];
}

bool selection_allows(GStrv list, const char *name)
{
    return !list || g_strv_contains((const char *const *)list, name);
}

static bool check_names(const char *what, GStrv list, const char *const *names, GError **error)
{
    for (; list && *list; list++)
        if (!parse_name(what, *list, names, &(unsigned){0}, error))
            return false;
    return true;
}

static void add_once(GPtrArray *names, const char *name)
{
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, (void *)name);
}

// Ops, types and variants are valid if any selected workload has them.
static bool check_op_names(const Selection *selection, GError **error)
{
    g_autoptr(GPtrArray) workloads = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GPtrArray) types = g_ptr_array_new_null_terminated(1, NULL, true);
    g_autoptr(GPtrArray) variants = g_ptr_array_new_null_terminated(1, NULL, true);
    add_once(variants, "textbook");
    add_once(variants, "tuned");
    for (const Op *const *op = ops; *op; op++) {
        add_once(workloads, (*op)->workload);
        if (!selection_allows(selection->workloads, (*op)->workload))
            continue;
        add_once(names, (*op)->name);
        for (ElementType type = 0; type < KERNEL_TYPE_COUNT; type++)
            if ((*op)->types >> type & 1)
                add_once(types, type_name(type));
        for (const Variant *variant = (*op)->variants; variant->name; variant++)
            if (!variant->unlisted)
                add_once(variants, variant->name);
    }
    return check_names("workload", selection->workloads, (const char **)workloads->pdata, error) &&
           check_names("op", selection->ops, (const char **)names->pdata, error) &&
           check_names("type", selection->types, (const char **)types->pdata, error) &&
           check_names("variant", selection->variants, (const char **)variants->pdata, error);
}

bool refuse_parameter(const Parameter *parameter, GError **error)
{
    g_autofree char *why = g_strconcat("it is for ", parameter->use, NULL);
    return refuse_unused(parameter->name, why, error);
}

static const Parameter *op_picker(const Selection *selection)
{
    for (size_t i = 0; parameters[i].name; i++)
        if (selection->values[i] && parameters[i].picks_ops)
            return &parameters[i];
    return NULL;
}

static bool names_allow(const Selection *selection, const Op *op)
{
    return selection_allows(selection->workloads, op->workload) &&
           selection_allows(selection->ops, op->name);
}

static bool has_three_columns(const Selection *selection)
{
    const TableRequest points = {
        .min_columns = 2, .max_columns = 3, .taker = "splat", .takes_points = true};
    for (GStrv list = selection->columns; list && *list; list++)
        if (g_regex_match_simple("^[^,]*(,[^,]*){2}$", *list, G_REGEX_RAW, 0))
            return true;
    for (GStrv path = selection->inputs; path && *path && !selection->columns; path++)
        if (array_file_table_columns(*path, &points) == 3)
            return true;
    return false;
}

bool selection_has_op(const Selection *selection, const Op *op, bool everything)
{
    if (!names_allow(selection, op) || op->takes_kernel != (selection->kernel != NULL))
        return false;
    if (selection->ops || selection->kernel)
        return true;
    const Parameter *picker = op_picker(selection);
    if (picker)
        return picker->applies(&(Case){.op = op});
    if (selection_values(selection, "fps") && !selection->workloads &&
        !parameters[parameter_index("fps")].applies(&(Case){.op = op}))
        return false;
    // Of the ops that take points, only this one takes weights.
    if (op_takes_points(op) && selection->has_weights)
        return op == &splat_heatmap_op;
    return !op->on_request && (everything || op == op_find(op->workload, NULL));
}

static bool picker_finds_an_op(const Selection *selection, GError **error)
{
    const Parameter *picker = op_picker(selection);
    for (const Op *const *op = ops; picker && *op; op++)
        if (selection_has_op(selection, *op, false))
            return true;
    return !picker || refuse_parameter(picker, error);
}

static bool read_part(Selection *selection, GError **error)
{
    selection->part = selection->part_count = 1;
    if (selection->shard && selection->fraction)
        return usage_error(error, "--shard and --fraction are two ways to split a run; give one");
    if (selection->fraction_start && !selection->fraction)
        return usage_error(error, "--fraction-start goes with --fraction");
    if (selection->shard)
        return parse_shard(selection->shard, &selection->part, &selection->part_count, error);
    return (!selection->fraction || parse_number("--fraction", selection->fraction, 1, MAX_SHARDS,
                                                 &selection->part_count, error)) &&
           (!selection->fraction_start ||
            parse_number("--fraction-start", selection->fraction_start, 1, selection->part_count,
                         &selection->part, error));
}

// With --size, a kernel has one axis, or else the rows of sizes such as 1920x1080. A first input
// from a file keeps giving the shape, so that --size is refused.
static void shape_for_sizes(Selection *selection)
{
    bool starts_with_file = selection->inputs && strchr(selection->inputs[0], '=');
    if (!selection->sizes || selection->kernel_options.shape || starts_with_file)
        return;
    g_autofree char *sizes = g_strjoinv(",", selection->sizes);
    bool has_rows = g_regex_match_simple("^([1-9]\\d*)x\\d+(,\\1x\\d+)*$", sizes,
                                         G_REGEX_RAW | G_REGEX_CASELESS, 0);
    g_autofree char *rows = g_strdup_printf("-1,%.*s", (int)strcspn(sizes, "xX"), sizes);
    selection->kernel_options.shape = has_rows ? intern(rows) : "-1";
    if (!has_rows && strpbrk(sizes, "xX"))
        add_note(selection->notes, "The sizes differ in width, so the kernel's arrays have one "
                                   "axis; --shape -1,-1 makes them square.");
}

static bool read_kernel(Selection *selection, GError **error)
{
    g_autoptr(GArray) table = kernel_option_table(selection);
    if (selection->kernel_options.passes) {
        shape_for_sizes(selection);
        g_array_insert_vals(table, 2, &(Option){"input", .values = &selection->inputs}, 1);
        g_array_append_vals(table, &(Option){"columns", .values = &selection->columns}, 1);
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    options_spell((Option *)table->data, builder);
    g_auto(GStrv) words = g_strv_builder_end(builder);
    if (!words[0])
        return !selection->ops || !selection_allows(selection->ops, map_kernel_op.name) ||
               usage_error(error, "the op `kernel` needs --kernel FILE");
    if (!names_allow(selection, &map_kernel_op))
        return usage_error(error,
                           "--kernel is a map of its own: it takes no other --workload or --op");
    selection->kernel = kernel_files_load(words, error);
    if (!selection->kernel)
        return false;
    if (selection->sizes && !kernel_sweeps(&selection->kernel->kernel))
        return usage_error(error,
                           "this kernel's size is fixed, by its first --input or by --shape in "
                           "place of --size; a side of -1 in --shape follows --size");
    g_ptr_array_extend(selection->notes, selection->kernel->notes, NULL, NULL);
    g_autofree char *errors = kernel_errors(&selection->kernel->kernel);
    return !errors || usage_error(error, "%s", errors);
}

static bool check_columns(const Selection *selection, GError **error)
{
    if (!selection->columns)
        return true;
    if (!selection->inputs && !selection->kernel_options.passes)
        return refuse_unused("columns", "it is for a table from --input", error);
    for (GStrv list = selection->columns; *list; list++)
        if (!**list || !g_utf8_validate(*list, -1, NULL))
            return usage_error(error, "--columns takes names in UTF-8 or numbers, such as lon,lat");
    unsigned lists = g_strv_length(selection->columns), files = g_strv_length(selection->inputs);
    return lists == 1 || files == 1 || lists == files || selection->kernel_options.passes ||
           usage_error(error,
                       "there are %u --input and %u --columns; give one --columns for them all, or "
                       "one for each",
                       files, lists);
}

static void default_for_frames(Selection *selection)
{
    static char *variants[] = {"tuned", NULL};
    static char *sizes[] = {"1920x1080", NULL};
    selection->variants = selection->variants ? selection->variants : variants;
    selection->sizes = selection->sizes || selection->inputs ? selection->sizes : sizes;
}

bool selection_read(Selection *selection, GError **error)
{
    selection->notes = g_ptr_array_new();
    if (selection_values(selection, "fps") && !selection->kernel_options.passes)
        default_for_frames(selection);
    if (selection->inputs && selection->sizes && !selection->kernel_options.passes)
        return usage_error(error, "--size is for generated input, and does not go with --input");
    selection->has_weights = !selection->kernel_options.passes && has_three_columns(selection);
    return check_columns(selection, error) && check_op_names(selection, error) &&
           check_names("backend", selection->backends, backend_names, error) &&
           read_part(selection, error) && read_kernel(selection, error) &&
           picker_finds_an_op(selection, error);
}

unsigned selection_backends(const Selection *selection, bool with_opt_in)
{
    unsigned backends = 0;
    unsigned here = platform_backends(IN_BROWSER);
    for (BackendId backend = 0; backend < BACKEND_COUNT; backend++) {
        bool by_default = here >> backend & 1 && api_get(backend_api(backend)) &&
                          (with_opt_in || !backend_table[backend].opt_in);
        if (selection->backends ? selection_allows(selection->backends, backend_names[backend])
                                : by_default)
            backends |= 1U << backend;
    }
    return backends;
}

bool selection_names_problems(const Selection *selection)
{
    for (size_t i = 0; parameters[i].name; i++)
        if (selection->values[i])
            return true;
    return selection->sizes || selection->inputs || selection->kernel;
}

bool selection_is_sweep(const Selection *selection)
{
    bool sized_by_grid = false;
    for (const Op *const *op = ops; *op && selection_values(selection, "grid"); op++)
        sized_by_grid |= op_maps_grid(*op) && selection_has_op(selection, *op, false);
    bool is_open =
        selection->kernel ? kernel_sweeps(&selection->kernel->kernel) : !selection->inputs;
    return is_open && !selection->sizes && !sized_by_grid;
}
