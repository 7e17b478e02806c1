#include "bench/cases/parameters.h"

#include "bench/errors.h"
#include "bench/input/numbers.h"

enum { MAX_RUNS = 100000, MAX_FPS = 1000, MAX_PARTS = 4 };

// A worker reads a case's parameters before it has the kernel.
static bool is_generated(const Case *c)
{
    return c->kernel ? kernel_generates(c->problem.kernel) : !c->files[0];
}

static bool has_distribution(const Case *c)
{
    Problem least = {.op = c->op->code, .n = 1, .bins = 1, .grid_width = 1, .grid_height = 1};
    return is_generated(c) && (c->op->takes_kernel || !c->op->shapes(&least).fixed_input_words);
}

static bool takes_bins(const Case *c)
{
    return c->op->takes_bins;
}

static bool takes_grid(const Case *c)
{
    return c->op->takes_grid;
}

static bool takes_radius(const Case *c)
{
    return c->op->takes_radius;
}

static bool reads_points(const Case *c)
{
    return c->files[0] && op_takes_points(c->op);
}

static bool takes_steps(const Case *c)
{
    return c->kernel ? kernel_feeds(c->problem.kernel, NULL)
                     : c->op->takes_steps || c->op->takes_kernel;
}

static bool has_frames(const Case *c)
{
    return !c->op->takes_steps && (c->op->takes_bins || c->op->takes_grid);
}

#define STEPPING_OPS "the ops life and particles, and a kernel with --feed"
#define AT(member) offsetof(Case, member)

// clang-format off
const Parameter parameters[] = {
    {"dist", "LIST", "uniform, clustered, constant, whole, ramp, edges, outside",
     PARAMETER_CHOICE, AT(dist), .choices = dist_names,
     .applies = has_distribution, .use = "generated values", .recorded = is_generated},
    {"seed", "LIST", "For generated input (default 1)",
     PARAMETER_WHOLE, AT(seed), .max = UINT32_MAX, .usual = DEFAULT_SEED,
     .applies = is_generated, .use = "generated input", .recorded = is_generated},
    {"bins", "LIST", "Histogram bins, up to 65536 (default 256)",
     PARAMETER_WHOLE, AT(problem.bins), .min = 1, .max = MAX_BINS, .usual = 256,
     .applies = takes_bins, .use = "histogram", .recorded = takes_bins},
    {"range", "LO:HI", "Histogram range",
     PARAMETER_RANGE, AT(range),
     .applies = takes_bins, .use = "histogram, and splat takes --extent", .recorded = takes_bins},
    {"grid", "WxH", "Splat grid (default 256x256)",
     PARAMETER_GRID, AT(problem.grid_width), .usual = 256,
     .applies = takes_grid, .use = "splat, life and particles", .recorded = takes_grid},
    {"extent", "X0:X1,Y0:Y1", "The area of a file's points that the splat grid covers, or auto",
     PARAMETER_EXTENT, AT(extent),
     .applies = reads_points, .use = "splat's points from --input"},
    {"radius", "LIST", "How many cells a heat map's point reaches, 0 to 64 (default 8)",
     PARAMETER_WHOLE, AT(problem.radius), .max = MAX_RADIUS, .usual = 8, .picks_ops = true,
     .applies = takes_radius, .use = "the op heatmap", .recorded = takes_radius},
    {"steps", "LIST", "Steps of life, particles or --feed, with the state on the device (default 1)",
     PARAMETER_WHOLE, AT(problem.steps), .min = 1, .max = MAX_STEPS, .usual = 1, .picks_ops = true,
     .applies = takes_steps, .use = STEPPING_OPS, .recorded = takes_steps},
    {"submit", "LIST",
     "Submit those steps once, each by itself, or with a readback: once, each, readback",
     PARAMETER_CHOICE, AT(problem.submit), .choices = submit_names, .picks_ops = true,
     .keeps_answer = true, .is_rival = true,
     .applies = takes_steps, .use = STEPPING_OPS, .recorded = takes_steps},
    {"fps", "LIST", "Also run histogram and splat as frames at this rate",
     PARAMETER_WHOLE, AT(fps), .min = 1, .max = MAX_FPS, .keeps_answer = true,
     .applies = has_frames, .use = "histogram and splat"},
    {"caps", "LIST", "Plan as for a weaker device: tiny, half, byte, basic",
     PARAMETER_CHOICE, AT(caps), .choices = caps_profile_names, .keeps_answer = true},
    {"runs", "N", "Checked runs after the first (default 1)",
     PARAMETER_WHOLE, AT(runs), .min = 1, .max = MAX_RUNS, .usual = 1, .keeps_answer = true,
     .once = true},
    {0},
};
// clang-format on

G_STATIC_ASSERT(G_N_ELEMENTS(parameters) <= MAX_PARAMETERS);

// Any parameter's value, as the numbers that it is made of.
typedef struct {
    double parts[MAX_PARTS];
} Value;

static const struct {
    size_t count;
    bool is_real;
} layouts[] = {
    [PARAMETER_WHOLE] = {1},       [PARAMETER_CHOICE] = {1},       [PARAMETER_GRID] = {2},
    [PARAMETER_RANGE] = {2, true}, [PARAMETER_EXTENT] = {4, true},
};

static Value get(const Parameter *parameter, const Case *c)
{
    const void *member = (const char *)c + parameter->offset;
    Value value = {0};
    for (size_t i = 0; i < layouts[parameter->kind].count; i++) {
        value.parts[i] = layouts[parameter->kind].is_real ? ((const double *)member)[i]
                                                          : ((const uint32_t *)member)[i];
        if (parameter->min > 0 && value.parts[i] < parameter->min)
            value.parts[i] = parameter->usual;
    }
    return value;
}

static void set(const Parameter *parameter, Case *c, Value value)
{
    void *member = (char *)c + parameter->offset;
    for (size_t i = 0; i < layouts[parameter->kind].count; i++) {
        if (layouts[parameter->kind].is_real)
            ((double *)member)[i] = value.parts[i];
        else
            ((uint32_t *)member)[i] = (uint32_t)CLAMP(value.parts[i], 0, UINT32_MAX);
    }
    if (parameter->kind == PARAMETER_RANGE)
        case_set_range(c, c->range);
}

static Value usual(const Parameter *parameter, const Case *c)
{
    Bounds range = case_default_range(c);
    if (parameter->kind == PARAMETER_RANGE)
        return (Value){{range.lo, range.hi}};
    return (Value){{parameter->usual, parameter->kind == PARAMETER_GRID ? parameter->usual : 0}};
}

static bool equal(Value a, Value b)
{
    for (size_t i = 0; i < MAX_PARTS; i++)
        if (a.parts[i] != b.parts[i])
            return false;
    return true;
}

bool parameter_applies(const Parameter *parameter, const Case *c)
{
    return !parameter->applies || parameter->applies(c);
}

Case case_new(const Op *op)
{
    Case c = {
        .op = op, .problem = {.op = op->code, .type = op->default_type}, .seed = DEFAULT_SEED};
    for (const Parameter *parameter = parameters; parameter->name; parameter++)
        if (parameter_applies(parameter, &c))
            set(parameter, &c, usual(parameter, &c));
    return c;
}

bool case_same_problem(const Case *a, const Case *b)
{
    bool same = a->op == b->op && a->problem.type == b->problem.type &&
                a->problem.n == b->problem.n && a->file_hash == b->file_hash &&
                a->is_fitted == b->is_fitted;
    for (const Parameter *parameter = parameters; same && parameter->name; parameter++)
        same = parameter->keeps_answer || equal(get(parameter, a), get(parameter, b));
    return same;
}

static bool parse(const Parameter *parameter, const char *text, Case *c, GError **error)
{
    void *member = (char *)c + parameter->offset;
    g_autofree char *option = g_strconcat("--", parameter->name, NULL);
    switch (parameter->kind) {
    case PARAMETER_WHOLE:
        return parse_number(option, text, parameter->min, parameter->max, member, error);
    case PARAMETER_CHOICE:
        return parse_name(parameter->name, text, parameter->choices, member, error);
    case PARAMETER_GRID:
        return parse_grid(text, member, (uint32_t *)member + 1, error);
    case PARAMETER_RANGE:
        return parse_range(text, &c->range.lo, &c->range.hi, error);
    default:
        c->is_fitted = g_str_equal(text, "auto");
        return c->is_fitted || parse_extent(text, member, error);
    }
}

bool parameter_parse(const Parameter *parameter, const char *text, Case *c, GError **error)
{
    Case parsed = *c;
    if (!parse(parameter, text, &parsed, error))
        return false;
    set(parameter, &parsed, get(parameter, &parsed));
    *c = parameter_applies(parameter, c) ? parsed : *c;
    return true;
}

static bool is_spelt(const Parameter *parameter, const Case *c, Spelling spelling)
{
    if (!parameter_applies(parameter, c))
        return false;
    // No --range gives NumPy's bins, so a command asks for them by leaving it out. Otherwise a
    // file's default range is its own, and is always spelt out.
    if (parameter->kind == PARAMETER_RANGE && c->files[0] && c->problem.type != TYPE_RGBA8)
        return !c->is_fitted || spelling == FOR_ID;
    return !equal(get(parameter, c), usual(parameter, c));
}

char *parameter_spell(const Parameter *parameter, const Case *c, Spelling spelling)
{
    if (!is_spelt(parameter, c, spelling))
        return NULL;
    Value value = get(parameter, c);
    const double *parts = value.parts;
    g_autofree char *first = format_bounds((Bounds){parts[0], parts[1]});
    g_autofree char *second = format_bounds((Bounds){parts[2], parts[3]});
    switch (parameter->kind) {
    case PARAMETER_WHOLE:
        return format_real(parts[0]);
    case PARAMETER_CHOICE:
        return g_strdup(parameter->choices[(size_t)parts[0]]);
    case PARAMETER_GRID:
        return g_strdup_printf("%.0fx%.0f", parts[0], parts[1]);
    case PARAMETER_RANGE:
        return g_steal_pointer(&first);
    default:
        // An id has no comma, since filters and baselines are split at commas.
        return c->is_fitted ? g_strdup("auto")
                            : g_strconcat(first, spelling == FOR_ID ? "x" : ",", second, NULL);
    }
}

void parameters_store(const Case *c, Properties *properties, Arena *arena)
{
    for (const Parameter *parameter = parameters; parameter->name; parameter++) {
        if (!(parameter->recorded && parameter->recorded(c)) && !is_spelt(parameter, c, FOR_ID))
            continue;
        Value value = get(parameter, c);
        Property property = {.name = parameter->name};
        if (parameter->choices)
            property.text = parameter->choices[(size_t)value.parts[0]];
        else
            property.numbers =
                (Numbers){arena_copy(arena, &value, sizeof value), layouts[parameter->kind].count};
        properties_add(properties, arena, property);
    }
}

bool parameters_restore(const Properties *properties, Case *c, GError **error)
{
    for (const Parameter *parameter = parameters; parameter->name; parameter++) {
        const Property *property = properties_find(properties, parameter->name);
        if (property->text && !parameter_parse(parameter, property->text, c, error))
            return false;
        if (property->text || !property->name)
            continue;
        if (parameter->choices || property->numbers.count != layouts[parameter->kind].count)
            return usage_error(error, "the case's %s is malformed", parameter->name);
        Value value = {0};
        memcpy(value.parts, property->numbers.values, property->numbers.count * sizeof(double));
        set(parameter, c, value);
    }
    return true;
}
