// Each fault is planted in the cases of `check` that its glob matches, one of which must fail.
#include "backends/glsl/intern.h"
#include "tests/support/cases.h"

#include <criterion/parameterized.h>

TestSuite(faults, .fini = close_devices);

typedef struct Fault Fault;
struct Fault {
    const char *name, *cases;
    // Returns false if the plan has no place for the fault.
    bool (*plant)(CaseRun *run, const Fault *fault);
    const char *text, *replacement;
};

static bool in_shader(CaseRun *run, const Fault *fault)
{
    unsigned replaced = 0;
    for (size_t i = 0; i < run->plan->steps->len; i++) {
        Step *step = plan_step_at(run->plan, i);
        if (!step->shader)
            continue;
        g_autoptr(GString) body = g_string_new(step->body);
        replaced += g_string_replace(body, fault->text, fault->replacement, 0);
        step->body = intern(body->str);
    }
    return replaced > 0;
}

static Step *last_step(const CaseRun *run)
{
    return plan_step_at(run->plan, run->plan->steps->len - 1);
}

static Step *first_of_kind(const CaseRun *run, StepKind kind)
{
    for (Step *step = plan_step_at(run->plan, 0); step <= last_step(run); step++)
        if (step->kind == kind)
            return step;
    return NULL;
}

static bool drop_clear(CaseRun *run, G_GNUC_UNUSED const Fault *fault)
{
    const Step *clear = first_of_kind(run, STEP_CLEAR);
    if (clear)
        g_array_remove_index(run->plan->steps, (unsigned)(clear - plan_step_at(run->plan, 0)));
    return clear != NULL;
}

static bool drop_last_invocation(CaseRun *run, G_GNUC_UNUSED const Fault *fault)
{
    Step *step = first_of_kind(run, STEP_SCATTER);
    step = step ? step : last_step(run);
    return step->extent > 1 && step->extent--;
}

static bool read_back_stale_buffer(CaseRun *run, G_GNUC_UNUSED const Fault *fault)
{
    run->plan->output = last_step(run)->bindings[0].array;
    return run->plan->steps->len > 1;
}

static bool skip_middle_pass(CaseRun *run, G_GNUC_UNUSED const Fault *fault)
{
    return run->plan->steps->len > 3 && g_array_remove_index(run->plan->steps, 2);
}

static bool clobber_input(CaseRun *run, G_GNUC_UNUSED const Fault *fault)
{
    PLAN_ADD(run->plan, .kind = STEP_CLEAR, .target = last_step(run)->bindings[0].array);
    return true;
}

static bool blend_in_halves(CaseRun *run, G_GNUC_UNUSED const Fault *fault)
{
    PlanArray *target = plan_array_at(run->plan, first_of_kind(run, STEP_SCATTER)->target);
    bool had_floats = target->format == FORMAT_FLOAT32;
    target->format = FORMAT_FLOAT16;
    return had_floats;
}

static bool forget_to_blend(CaseRun *run, G_GNUC_UNUSED const Fault *fault)
{
    first_of_kind(run, STEP_SCATTER)->blend = BLEND_NONE;
    return true;
}

static bool zero_constant(CaseRun *run, const Fault *fault)
{
    bool changed = false;
    for (Step *step = plan_step_at(run->plan, 0); step <= last_step(run); step++) {
        for (Symbol *constant = step->constants; constant->name; constant++) {
            if (g_str_equal(constant->name, fault->text) && constant->value) {
                constant->value = 0;
                changed = true;
            }
        }
    }
    return changed;
}

static bool ignore_signs(CaseRun *run, G_GNUC_UNUSED const Fault *fault)
{
    Problem problem = run->c.problem;
    problem.type = TYPE_U32;
    plan_free(run->plan);
    run->plan = choice_plan(&run->choice, &problem, &run->caps);
    return true;
}

#define COPY "apply(x, y) (x)"

static const Fault faults[] = {
    {"dropped tail", "map/*/vulkan/textbook/*", in_shader, "i < count", "i < (count & ~3u)"},
    {"one NaN", "map/axpy/vulkan/textbook/f32/*", in_shader, "= apply(",
     "= i == 200 ? 0x7FC00000u : apply("},
    {"16-bit index", "map/*/vulkan/textbook/*", in_shader, "(x[i],", "(x[i & 0xFFFF],"},
    {"half precision", "map/axpy/fragment/textbook/f32/*", in_shader, "uintBitsToFloat(x)",
     "unpackHalf2x16(packHalf2x16(vec2(uintBitsToFloat(x))))[0]"},
    {"a few last places", "map/axpy/feedback/textbook/f32/*", in_shader, "3.0 *", "3.000002 *"},
    {"integers as floats", "map/copy/feedback/textbook/u32/*", in_shader, COPY,
     "apply(x, y) uint(float(x) + 0.25)"},
    {"NaN loses its bits", "map/copy/fragment/textbook/*", in_shader, COPY,
     "apply(x, y) ((x) == 0x7F800001u ? 0x7FC00001u : (x))"},
    {"-0 becomes 0", "map/copy/scatter/textbook/*", in_shader, COPY,
     "apply(x, y) ((x) == 0x80000000u ? 0u : (x))"},
    {"subnormals flush", "map/copy/vulkan/textbook/*", in_shader, COPY,
     "apply(x, y) ((x) < 0x00800000u ? 0u : (x))"},
    {"last vertex missing", "map/*/feedback/tuned/*", drop_last_invocation},
    {"last workgroup missing", "map/*/vulkan/wide/*", drop_last_invocation},
    {"right only the first time", "map/*/vulkan/textbook/*", clobber_input},

    {"one element lost", "reduce/sum/vulkan/textbook/f32/*", in_shader, "i < count ?",
     "i < count && i != 60000 ?"},
    {"tree stops early", "reduce/*/vulkan/textbook/*", in_shader, "width > 0", "width > 1"},
    {"reads past the end", "reduce/sum/fragment/textbook/*", in_shader, "4u * i, count",
     "4u * i, count + 1u"},
    {"NaN wins", "reduce/max/feedback/textbook/f32/*", in_shader, "& is_number", ""},
    {"higher limbs ignored", "reduce/max/scatter/textbook/*", in_shader,
     "if (limb >> LIMB_BITS == 0u)", "limb &= (1u << LIMB_BITS) - 1u;"},
    {"limb loses a bit", "reduce/sum/scatter/textbook/u32/*", in_shader, "(1u << LIMB_BITS) - 1u",
     "(1u << LIMB_BITS) - 2u"},
    {"signed as unsigned", "reduce/min/vulkan/textbook/i32/*", ignore_signs},
    {"last point missing", "reduce/sum/scatter/textbook/f32/*", drop_last_invocation},
    {"float sum in halves", "reduce/sum/scatter/textbook/f32/*", blend_in_halves},
    {"rows overflow", "splat/*/scatter/tiled/*caps=byte*", zero_constant, "replica_cells"},
    {"batches overflow", "reduce/sum/scatter/textbook/u32/*", zero_constant, "replica_cells"},

    {"off by one", "scan/*/fragment/textbook/*", in_shader, "i >= places", "i > places"},
    {"exclusive as inclusive", "scan/*/feedback/textbook/*", zero_constant, "lag"},
    {"stale buffer read back", "scan/*/feedback/textbook/*", read_back_stale_buffer},
    {"stale buffer between passes", "scan/*/fragment/textbook/*", skip_middle_pass},
    {"limbs not cleared", "scan/*/scatter/textbook/*", drop_clear},
    {"look-back states not cleared", "scan/*/vulkan/lookback/*", drop_clear},
    {"window takes one tile too many", "scan/*/vulkan/stalled/*", in_shader, "rank < stop",
     "rank <= stop"},
    {"window takes only its first tile", "scan/*/vulkan/stalled/*", in_shader, "rank < stop",
     "rank < min(stop, 1u)"},
    {"late tile left out", "scan/*/vulkan/stalled/*", in_shader, "uvec2(sum_late_tile(",
     "uvec2(0u * sum_late_tile("},
    {"one dispatch assumed", "scan/*/vulkan/textbook/*", zero_constant, "first_tile"},
    {"tile's sum lacks its last", "scan/*/vulkan/textbook/*", in_shader, "(LANES) - 1u",
     "(LANES) - 2u"},

    {"lower edge left out", "histogram/*/fragment/textbook/*", in_shader, "key >= min_key",
     "key > min_key"},
    {"loop cut short", "histogram/*/feedback/textbook/*", in_shader, "i < chunk_end",
     "i < min(chunk_end, chunk_first + 4096u)"},
    {"inexact division", "histogram/*/vulkan/textbook/f32/*", in_shader,
     "nearest - uint(key < edges_at(nearest))",
     "min(uint(past_first * scale + uintBitsToFloat(bias_bits) - 0.5), last_bin)"},
    {"dropped into the last bin", "histogram/*/scatter/textbook/*", in_shader,
     "if (cell <= last_cell)", "cell = min(cell, last_cell);"},
    {"luma rounds down", "histogram/*/vulkan/textbook/rgba8/*", in_shader, "+ 128u", ""},
    {"counts wrap at 16 bits", "histogram/*/fragment/textbook/*dist=constant*", in_shader,
     "store_word(0u, total)", "store_word(0u, total & 0xFFFFu)"},
    {"bins not cleared", "histogram/*/vulkan/textbook/*", drop_clear},
    {"blending off", "histogram/*/scatter/textbook/*", forget_to_blend},
    {"merge: the search stays near the middle", "splat/nearest/fragment/sorted/*dist=ramp*",
     in_shader, "while (low < high)", "while (max(low, near_low) < min(high, middle + reach))"},
    {"tiles: earlier chunks lost", "splat/nearest/feedback/tiled/*/524355/*", in_shader,
     "= earlier_quad(q)", "= uvec4(0u)"},
    {"tiles: a run's end is passed", "histogram/count/fragment/tiled/*", in_shader,
     "MAX_PACKED_QUADS, end)", "MAX_PACKED_QUADS, end + 1u)"},
    {"tiles: bytes overflow", "splat/nearest/feedback/tiled/*/524355/*", in_shader, "= 63u",
     "= 64u"},
    {"tiles: corners not joined", "splat/bilinear/fragment/tiled/*grid=31x17*", in_shader,
     "shared_edge.x * tiles_at(own - up - left)", "0u"},
    {"packed: tail counted", "histogram/*/fragment/deep/*", in_shader, "4u * q, count)",
     "4u * q, count + 1u)"},
    {"packed: wrong slice", "histogram/*/feedback/deep/*", in_shader, "i % row_slices *", "0u *"},
    {"packed: wrong byte", "histogram/*/feedback/shallow/*", in_shader, "8u, 0x00FF00FFu",
     "8u, 0u"},
    {"packed: carry lost", "histogram/*/fragment/deep/*", in_shader, "high[k].w ^=", ""},
    {"packed: 7-bit counters", "histogram/*/fragment/shallow/*", in_shader, "& 0x00FF00FFu",
     "& 0x007F007Fu"},
    {"packed: sums wrap at 8 bits", "histogram/*/feedback/deep/*", in_shader, "& 0xFFFFu",
     "& 0xFFu"},
    {"packed: last chunk lost", "histogram/*/scatter/deep/*", in_shader, "uint(CHUNKS), chunks)",
     "uint(CHUNKS) - 1u, chunks)"},
    {"packed: blending off", "histogram/*/scatter/deep/*", forget_to_blend},
    {"wide: a copy left out", "histogram/*/vulkan/wide/*", in_shader, "copy = 0u", "copy = 1u"},
    {"wide: tail counted", "histogram/*/vulkan/wide/*", in_shader, "4u * q, count)",
     "4u * q, count + 1u)"},
    {"wide: last bin not flushed", "histogram/*/vulkan/wide/*", in_shader, "bin <= last_cell; bin",
     "bin < last_cell; bin"},
    {"wide: cache misses lost", "histogram/*/vulkan/wide/*", in_shader,
     "atomicAdd(cells[cell], weight)", "atomicAdd(cells[cell], 0u)"},
    {"wide: bins not cleared", "histogram/*/vulkan/wide/*", drop_clear},
    {"red and blue swapped", "histogram/channels/vulkan/textbook/*", in_shader, "(8u * row)",
     "(16u - 8u * row)"},
    {"alpha for luma", "histogram/channels/scatter/textbook/*", in_shader, "row < 3u", "row < 4u"},
    {"dropped into the next row", "histogram/channels/feedback/sorted/*", in_shader,
     "bin <= last_bin ?", "bin <= last_bin + 1u ?"},
    {"every slice counts red", "histogram/channels/fragment/deep/*", in_shader,
     "row = i % slices / row_slices", "row = 0u"},

    {"truncates for floor", "splat/*/vulkan/textbook/*", in_shader, "floor(16.0", "trunc(16.0"},
    {"NaN lands at 0", "splat/*/feedback/textbook/*", in_shader, ": -1024", ": 0"},
    {"weight off by one", "splat/*/fragment/textbook/*", in_shader, "16 - fraction.x",
     "15 - fraction.x"},
    {"rows padded to four", "splat/*/scatter/textbook/*", in_shader, "* size.x +",
     "* ((size.x + 3u) & ~3u) +"},
    {"wraps to the next row", "splat/*/vulkan/textbook/*", in_shader, "lessThan(uvec2(cell), size)",
     "lessThan(uvec2(cell), size + uvec2(1, 0))"},
    {"grid not cleared", "splat/*/scatter/moments/*", drop_clear},

    {"one point lost", "splat/heatmap/vulkan/blurred/*/4097/*", in_shader, "i >= count",
     "i >= count || i == 4000u"},
    {"carry lost", "splat/heatmap/vulkan/textbook/*", in_shader, "carry != 0u", "carry == 1u"},
    {"weights not finite", "splat/heatmap/vulkan/blurred/*", in_shader, " && is_finite", ""},
    {"a dropped weight sets the unit", "splat/heatmap/vulkan/blurred/*", in_shader,
     "abs(point.weight)", "abs(uintBitsToFloat(points[3u * i + 2u] & 0x7EFFFFFFu))"},
    {"blur stops short", "splat/heatmap/feedback/sorted/*", in_shader, "lessThanEqual(abs(",
     "lessThan(abs("},
    {"blur wraps to the next row", "splat/heatmap/fragment/sorted/*", in_shader, "tiles - 1 - here",
     "tiles - here"},
    {"sprite too small", "splat/heatmap/scatter/textbook/*radius=5", in_shader, "2u * radius + 1u",
     "2u * radius - 1u"},
    {"floats blended as they are", "splat/heatmap/scatter/blurred/*dist=constant*", in_shader,
     "vec4(digits.x, (digits.yzw & 255) - 128)", "vec4(0, 0, 0, units)"},
    {"high digit not sorted", "splat/heatmap/fragment/sorted/*grid=257x256*", zero_constant,
     "digit_shift"},
    {"whole blocks left out", "splat/heatmap/fragment/sorted/*dist=constant*", in_shader,
     "(; first < end; first++)", "(first++; first < end; first++)"},
};

// Each test is a process of its own, so it gets a number and not a pointer.
ParameterizedTestParameters(faults, are_caught)
{
    static size_t rows[G_N_ELEMENTS(faults)];
    for (size_t i = 0; i < G_N_ELEMENTS(faults); i++)
        rows[i] = i;
    return cr_make_param_array(size_t, rows, G_N_ELEMENTS(faults));
}

ParameterizedTest(const size_t *row, faults, are_caught)
{
    const Fault *fault = &faults[*row];
    g_autofree char *options = g_strconcat(EVERY_BACKEND " --filter ", fault->cases, NULL);
    g_autoptr(GArray) cases = check_cases(options, LEVEL_DEFAULT);
    unsigned planted = 0;
    for (unsigned i = 0; i < cases->len; i++) {
        const Case *c = case_at(cases, i);
        if (!is_built(c->backend))
            cr_skip_test("%s: this build leaves %s out", fault->name, backend_names[c->backend]);
        g_autoptr(CaseRun) faulty = case_run_new(device_for(c->backend), c, NULL);
        if (!fault->plant(faulty, fault))
            continue;
        planted++;
        if (run_case(faulty) == STATUS_PASS)
            continue;
        // A mutation that does not compile, or a case that fails anyway, would prove nothing.
        g_autoptr(CaseRun) sound = case_run_new(device_for(c->backend), c, NULL);
        cr_expect_eq(faulty->status, STATUS_FAIL, "%s: %s", fault->name, faulty->reason);
        cr_expect_eq(run_case(sound), STATUS_PASS, "%s: %s", fault->name, sound->reason);
        return;
    }
    cr_expect_fail("%s: %s", fault->name,
                   planted ? "no case caught it"
                           : "there is nowhere to plant it; update the fault");
}
