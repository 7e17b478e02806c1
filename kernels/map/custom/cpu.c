// Runs a user's C over the kernel's arrays, as the cpu backend's plan and as the reference.
#include "kernels/common/arrays.h"
#include "kernels/map/custom/custom.h"

enum { ALIGNED_WORDS = 16, NOT_ZERO = 0x7F };

typedef struct {
    Problem problem;
    // Inputs and then outputs. Those that are fed, reduced or not read back lie in scratch memory.
    struct {
        size_t offset, words, scratch;
    } arrays[MAX_USER_ARRAYS];
    size_t result_words, scratch_words;
    // Outputs start at zero, and an input that is fed may be written. Both cost time in every run,
    // so the first finds out whether the C makes use of them.
    bool is_tried, clears, copies;
} CpuRun;

static void add_array(CpuRun *run, size_t index, size_t offset, uint64_t words, bool in_scratch)
{
    run->arrays[index].offset = offset;
    run->arrays[index].words = (size_t)words;
    run->arrays[index].scratch = run->scratch_words;
    run->scratch_words += in_scratch ? round_up((size_t)words, ALIGNED_WORDS) : 0;
}

static bool is_in_result(const UserKernel *kernel, const UserOutput *output)
{
    return kernel_reads_back(kernel, output) && !output->reduction;
}

static CpuRun run_new(const Problem *given)
{
    const UserKernel *kernel = given->kernel;
    CpuRun run = {.problem = *given, .clears = true, .copies = true};
    const Problem *problem = &run.problem;
    run.problem.n = shape_count(kernel_shape(given)); // the C may go by the sides
    run.result_words = kernel_result_offset(problem, NULL);
    size_t index = 0;
    for (const UserInput *input = kernel->inputs; input->name; input++)
        add_array(&run, index++, kernel_input(problem, input).offset,
                  type_words(input->type, problem->n), input->feed != NULL);
    for (const UserOutput *output = kernel->outputs; output->name; output++)
        add_array(&run, index++, kernel_result_offset(problem, output),
                  type_words(output->type, problem->n), !is_in_result(kernel, output));
    return run;
}

static void run_once(const CpuRun *run, const uint32_t *inputs, uint32_t *result, uint32_t *scratch)
{
    const UserKernel *kernel = run->problem.kernel;
    void *arrays[MAX_USER_ARRAYS];
    size_t count = 0;
    for (; kernel->inputs[count].name; count++) {
        arrays[count] = (void *)(inputs + run->arrays[count].offset);
        if (kernel->inputs[count].feed && run->copies)
            arrays[count] = memcpy(scratch + run->arrays[count].scratch, arrays[count],
                                   run->arrays[count].words * sizeof *inputs);
    }
    for (size_t k = 0, i = count; kernel->outputs[k].name; k++, i++) {
        arrays[i] = is_in_result(kernel, &kernel->outputs[k]) ? result + run->arrays[i].offset
                                                              : scratch + run->arrays[i].scratch;
        if (run->clears || kernel->outputs[k].reduction)
            memset(arrays[i], 0, (run->clears ? run->arrays[i].words : 1) * sizeof *result);
    }
    UserShape shape = kernel_shape(&run->problem);
    kernel->cpu.entry(arrays, shape.sides, (int)problem_steps(&run->problem));
    for (size_t k = 0, i = count; kernel->outputs[k].name; k++, i++)
        if (kernel->outputs[k].reduction && kernel_reads_back(kernel, &kernel->outputs[k]))
            result[run->arrays[i].offset] = scratch[run->arrays[i].scratch];
}

static bool wrote_inputs(const CpuRun *run, const uint32_t *inputs, const uint32_t *scratch)
{
    const UserKernel *kernel = run->problem.kernel;
    for (size_t i = 0; kernel->inputs[i].name; i++)
        if (kernel->inputs[i].feed &&
            memcmp(scratch + run->arrays[i].scratch, inputs + run->arrays[i].offset,
                   run->arrays[i].words * sizeof *inputs) != 0)
            return true;
    return false;
}

// Runs it on outputs that hold something else, and then on zeros.
static void try_out(CpuRun *run, const uint32_t *inputs, uint32_t *result, uint32_t *scratch)
{
    size_t bytes = run->result_words * sizeof *result;
    g_autofree uint32_t *uncleared = memset(g_malloc(bytes), NOT_ZERO, bytes);
    memset(scratch, NOT_ZERO, run->scratch_words * sizeof *scratch);
    run->clears = false;
    run_once(run, inputs, uncleared, scratch);
    run->clears = true;
    run_once(run, inputs, result, scratch);
    run->clears = memcmp(uncleared, result, bytes) != 0;
    run->copies = wrote_inputs(run, inputs, scratch);
    run->is_tried = true;
}

static void run_step(const HostCall *call)
{
    CpuRun *run = (CpuRun *)call->context;
    if (run->is_tried)
        run_once(run, call->arrays[0], call->arrays[1], call->arrays[2]);
    else
        try_out(run, call->arrays[0], call->arrays[1], call->arrays[2]);
}

void kernel_plan_cpu(const Build *build)
{
    CpuRun run = run_new(build->problem);
    ArrayId inputs = input_array(build, "inputs", 0, kernel_input_words(&run.problem), 0);
    ArrayId result = scratch_array(build, "outputs", run.result_words, 0);
    ArrayId scratch = scratch_array(build, "scratch", MAX(run.scratch_words, 1), 0);
    PLAN_ADD(build->plan, .kind = STEP_HOST, .function = run_step,
             .bindings = {{"inputs", inputs}, {"outputs", result}, {"scratch", scratch}},
             .context = plan_keep(build->plan, &run, sizeof run),
             .work = 16 * (uint64_t)run.problem.n * problem_steps(&run.problem));
    plan_output(build->plan, result, run.result_words);
    build->plan->uses_threads = true;
}

typedef struct {
    CpuRun run;
    const uint32_t *inputs;
} ReferenceTask;

static void run_reference(const void *data, uint32_t *result)
{
    const ReferenceTask *task = data;
    // It is never freed: the process ends, and the C may have written past an array's end.
    run_once(&task->run, task->inputs, result, g_new(uint32_t, task->run.scratch_words + 1));
}

char *kernel_cpu_result(const Problem *problem, const uint32_t *inputs, uint32_t *result)
{
    const CpuVersion *cpu = &problem->kernel->cpu;
    ReferenceTask task = {.run = run_new(problem), .inputs = inputs};
    g_autofree char *failure = cpu->isolate(run_reference, &task, result, task.run.result_words);
    return failure ? g_strdup_printf("%s: run() %s", cpu->path, failure) : NULL;
}
