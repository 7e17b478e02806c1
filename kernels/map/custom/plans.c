// Strings a kernel's passes and reductions together, step after step.
#include "kernels/common/gather/gather.h"
#include "kernels/map/custom/pass.h"

// The bits of a variant's mode.
enum { QUADS = 1, SEPARATE = 2, TRIAL = 4 };

// What a trial's pass writes where the driver ended a loop early. All else is smaller.
#define LOOP_CAP_MARK UINT32_MAX

// Where one step leaves things.
typedef struct {
    Place written[MAX_USER_OUTPUTS];
    ArrayId reduced[MAX_USER_OUTPUTS];
    ArrayId marks; // of a trial, from every loop so far
} StepArrays;

typedef struct {
    const Build *build;
    const UserKernel *kernel;
    ArrayId inputs;
    PingPong targets[MAX_USER_PASSES], marks;
    StepArrays now, before; // `before` is empty in the first step
} Planner;

static bool sums_floats(const UserKernel *kernel, const UserOutput *output)
{
    return output->reduction == &reduce_sum_op && output->type == TYPE_F32 &&
           kernel_reads_back(kernel, output);
}

// A vertex has a high fixed cost on a CPU, which more elements spread.
static Pass plan_pass(const Build *build, unsigned index)
{
    unsigned texels = build->caps->software && runs_on(build->caps, ON_VERTEX) ? MAX_FIELDS : 1;
    return pass_new(build->problem, index, build->variant->mode & QUADS ? texels : 0);
}

static Place output_place(const Planner *planner, const StepArrays *step, const UserOutput *output)
{
    ptrdiff_t index = output - planner->kernel->outputs;
    return output->reduction ? (Place){.array = step->reduced[index]} : step->written[index];
}

static Place read_place(const Planner *planner, const PassRead *read)
{
    if (read->output)
        return output_place(planner, &planner->now, read->output);
    if (read->input->feed && planner->before.written->array)
        return output_place(planner, &planner->before,
                            kernel_output(planner->kernel, read->input->feed));
    return (Place){planner->inputs, kernel_input(planner->build->problem, read->input).offset};
}

// A reduction takes an array of its own, so an output that shares one is copied out first.
static ArrayId add_reduction(const Planner *planner, const UserOutput *output, bool of_magnitudes)
{
    Build tuned = *planner->build;
    tuned.variant = &(Variant){.name = "tuned"};
    size_t n = tuned.problem->n;
    Place place = planner->now.written[output - planner->kernel->outputs];
    if (of_magnitudes || !place_is_dense(place, output->type))
        place.array = add_gather(
            &tuned, (Step){.target = plan_array(tuned.plan, gathered("terms", n, 4)),
                           .bindings = {{"values", place.array}},
                           .shader = "map/custom/extract.glsl",
                           .defines = {{"ELEMENTS", place.elements}, {"STRIDE", place.stride}},
                           .constants = {{"first", (uint32_t)place.first},
                                         {"mask", of_magnitudes ? INT32_MAX : UINT32_MAX}}});
    return build_part(&tuned, output->reduction, (Problem){.type = output->type, .n = n},
                      place.array);
}

// Runs the pass only to see whether its loops finish.
static void add_loop_test(Planner *planner, Step step)
{
    const Build *build = planner->build;
    ArrayId earlier = planner->now.marks;
    ArrayId marks = planner->now.marks = ping_pong_next(build, &planner->marks);
    step.target = earlier ? plan_array(build->plan, planner->marks.shape) : marks;
    add_symbol(step.defines, "CAPPED", 1);
    // A uniform keeps it a loop, and compilers may move a first iteration out of one.
    add_symbol(step.constants, "probe_rounds", 4);
    add_gather(build, step);
    if (earlier)
        add_gather(build, (Step){.target = marks,
                                 .bindings = {{"values", earlier}, {"other", step.target}},
                                 .shader = "map/custom/greater.glsl"});
}

static void add_pass(Planner *planner, unsigned index)
{
    const Build *build = planner->build;
    const UserKernel *kernel = planner->kernel;
    unsigned mode = build->variant->mode;
    Pass pass = plan_pass(build, index);
    for (PassRead *read = pass.reads; read->name; read++)
        read->place = read_place(planner, read);
    Step step = pass_step(build, &pass, planner->inputs);
    if (mode & TRIAL && kernel->passes[index].has_loop)
        add_loop_test(planner, step);
    if (mode & TRIAL && pass.has_fields)
        return;

    // Two arrays take turns only where the next step reads this one's.
    PingPong *targets = &planner->targets[index];
    bool is_fed = false;
    for (unsigned k = 0; k < pass.output_count; k++)
        is_fed |= kernel_feeds(kernel, &pass.outputs[k]);
    targets->shape = pass_target(&pass, mode & SEPARATE);
    step.target = targets->turn == 0 || is_fed ? ping_pong_next(build, targets) : *targets->arrays;
    add_gather(build, step);
    for (unsigned k = 0; k < pass.output_count; k++) {
        ptrdiff_t output = &pass.outputs[k] - kernel->outputs;
        planner->now.written[output] =
            (Place){step.target, pass.firsts[k], pass.elements, pass.group};
        if (pass.outputs[k].reduction)
            planner->now.reduced[output] = add_reduction(planner, &pass.outputs[k], false);
    }
}

// With a readback after each step, the host gets the last pass's outputs.
static void end_step(const Planner *planner)
{
    const UserOutput *first = kernel_pass_outputs(planner->kernel, planner->kernel->pass_count - 1);
    for (const UserOutput *output = first; output->name; output++) {
        ArrayId array = output_place(planner, &planner->now, output).array;
        const UserOutput *earlier = first;
        while (output_place(planner, &planner->now, earlier).array != array)
            earlier++;
        if (output == first ||
            (earlier == output && planner->build->problem->submit == SUBMIT_READBACK))
            end_frame(planner->build, array);
    }
}

// The first step reads the inputs. From the fourth on, each is the same as the one two before it.
static void add_steps(Planner *planner)
{
    Plan *plan = planner->build->plan;
    size_t starts[4] = {0};
    for (uint32_t step = 0; step < problem_steps(planner->build->problem); step++) {
        StepArrays earlier = planner->before;
        planner->before = planner->now;
        if (step >= 3) {
            plan_repeat(plan, starts[2 - step % 2], starts[3 - step % 2], 0, 0);
            planner->now = earlier;
            continue;
        }
        for (unsigned pass = 0; pass < planner->kernel->pass_count; pass++)
            add_pass(planner, pass);
        if (!(planner->build->variant->mode & TRIAL))
            end_step(planner);
        starts[step + 1] = plan->steps->len;
    }
}

static void set_result(const Planner *planner)
{
    const Build *build = planner->build;
    PlanPart parts[MAX_USER_OUTPUTS];
    size_t count = 0;
    for (const UserOutput *output = planner->kernel->outputs; output->name; output++) {
        if (!kernel_reads_back(planner->kernel, output))
            continue;
        Place place = output_place(planner, &planner->now, output);
        PlanPart *part = &parts[count++];
        *part = (PlanPart){place.array, kernel_output_words(build->problem, output)};
        unsigned fields = plan_array_at(build->plan, place.array)->fields;
        if (fields) { // these are the last, and come back in order
            part->words *= fields;
            break;
        }
        if (!place_is_dense(place, output->type))
            *part = (PlanPart){place.array, part->words, (unsigned)place.first,
                               place_run(place, output->type), place.stride};
    }
    plan_output_parts(build->plan, parts, count);
}

// A word for each sum of floats, and then the marks of any loops.
static void set_trial_result(const Planner *planner)
{
    PlanPart parts[MAX_USER_OUTPUTS + 1];
    size_t count = 0;
    for (const UserOutput *output = planner->kernel->outputs; output->name; output++)
        if (sums_floats(planner->kernel, output))
            parts[count++] = (PlanPart){add_reduction(planner, output, true), 1};
    if (planner->now.marks)
        parts[count++] = (PlanPart){planner->now.marks, planner->build->problem->n};
    plan_output_parts(planner->build->plan, parts, count);
}

// Vectors are loaded a texel at a time, and so are words if that serves several elements.
static unsigned input_group(const Build *build)
{
    const UserKernel *kernel = build->problem->kernel;
    for (const UserInput *input = kernel->inputs; input->name; input++)
        if (type_bits(input->type) > 32)
            return 4;
    for (unsigned index = 0; index < kernel->pass_count; index++) {
        Pass pass = plan_pass(build, index);
        for (const PassRead *read = pass.reads; read->input; read++)
            if (read->is_called && !pass_is_in_one_row(&pass))
                return 1;
    }
    return 4;
}

static void build_passes(const Build *given)
{
    Problem problem = *given->problem;
    UserKernel kernel = problem.kernel                 ? *problem.kernel
                        : problem.op == KERNEL_STENCIL ? stencil_kernel(problem.n)
                                                       : *pipeline_kernel();
    problem.kernel = &kernel;
    Build build = *given;
    build.problem = &problem;
    Planner planner = {
        .build = &build,
        .kernel = &kernel,
        .inputs =
            input_array(&build, "inputs", 0, kernel_input_words(&problem), input_group(&build)),
        .marks.shape = gathered("marks", problem.n, 1),
    };
    add_steps(&planner);
    (build.variant->mode & TRIAL ? set_trial_result : set_result)(&planner);
}

bool kernel_needs_trial(const UserKernel *kernel, const Caps *caps)
{
    bool needed = false;
    for (const UserOutput *output = kernel->outputs; output->name; output++)
        needed |= kernel->passes[output->pass].has_loop || sums_floats(kernel, output);
    return needed && runs_on(caps, ON_GPU);
}

Plan *kernel_trial_plan(const Problem *problem, const Caps *caps)
{
    Choice trial = choice_of(&(Variant){.build = build_passes, .mode = TRIAL});
    return choice_plan(&trial, problem, caps);
}

KernelTrial kernel_trial_read(const UserKernel *kernel, const Plan *plan, const uint32_t *output)
{
    KernelTrial trial = {0};
    size_t read = 0;
    for (size_t k = 0; kernel->outputs[k].name; k++)
        if (sums_floats(kernel, &kernel->outputs[k]))
            trial.magnitudes[k] = word_to_float(output[read++]);
    while (read < plan->output_words)
        trial.is_capped |= output[read++] == LOOP_CAP_MARK;
    return trial;
}

const Variant kernel_variants[] = {
    VARIANT(.name = "tuned", .backends = ON_CPU, .build = kernel_plan_cpu,
            .description = "The user's own C, from --cpu."),
    VARIANT(.name = "textbook", .backends = ON_GPU & ~ON_FEEDBACK, .build = build_passes,
            .description = "One element an invocation, or two for an f16 output."),
    VARIANT(.name = "quads", .backends = ON_GPU & ~ON_FEEDBACK, .suits = SUITS_BOTH,
            .build = build_passes, .mode = QUADS,
            .description = "As many elements an invocation as fill a texel of each output, unless "
                           "the pass has a loop. On a CPU a vertex fills four of a lone output."),
    VARIANT(.name = "textbook", .backends = ON_FEEDBACK, .build = build_passes,
            .description = "One element a vertex, or two for an f16 output, with the outputs "
                           "interleaved."),
    VARIANT(.name = "interleaved", .backends = ON_FEEDBACK, .build = build_passes, .mode = QUADS,
            .description = "As many elements a vertex as fill a vector, or on a CPU four of a lone "
                           "output, unless the pass has a "
                           "loop. One buffer captures every output, and the readback sorts them.",
            .shown = true),
    VARIANT(.name = "separate", .backends = ON_FEEDBACK, .suits = SUITS_BOTH, .build = build_passes,
            .mode = QUADS | SEPARATE,
            .description = "As many elements a vertex as fill a vector, or on a CPU four of a lone "
                           "output, unless the pass has a "
                           "loop. Each 32-bit output that only the host reads has its own buffer.",
            .shown = true),
    {0},
};
