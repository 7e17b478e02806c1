#include "kernels/map/custom/pass.h"

#include "backends/glsl/intern.h"
#include "kernels/common/gather/gather.h"
#include "kernels/map/custom/front_end/stages.h"

enum { TEXEL_BITS = 128, MAX_SHORT_BRACKETS = 24 };

static const char *const binding_names[] = {"values", "other", "third"};

static void add_read(Pass *pass, size_t *count, PassRead read)
{
    g_autofree char *call = g_strdup_printf("\\b%s\\s*\\(", name_with_prefix(read.name));
    read.is_called =
        g_regex_match_simple(call, pass->problem->kernel->passes[pass->index].glsl, G_REGEX_RAW, 0);
    read.binding = binding_names[0];
    pass->reads[(*count)++] = read;
}

static void list_reads(Pass *pass)
{
    const Problem *problem = pass->problem;
    size_t count = 0;
    for (const UserInput *input = problem->kernel->inputs; input->name; input++)
        add_read(pass, &count,
                 (PassRead){input->name, input->type, kernel_input(problem, input).shape,
                            .input = input});
    for (const UserOutput *output = problem->kernel->outputs; output < pass->outputs; output++)
        add_read(pass, &count,
                 (PassRead){output->name, output->type, kernel_output_shape(problem, output),
                            .output = output});
}

// Enough for the narrowest output to fill a texel, within the render targets that are promised, or
// else to fill a word.
static unsigned elements_each(const Pass *pass, bool fills_texels)
{
    unsigned bits = 0;
    unsigned narrowest = TEXEL_BITS;
    for (unsigned k = 0; k < pass->output_count; k++) {
        bits += type_bits(pass->outputs[k].type);
        narrowest = MIN(narrowest, type_bits(pass->outputs[k].type));
    }
    unsigned elements = TEXEL_BITS / narrowest;
    while (elements > 1 && elements * narrowest > 32 &&
           (!fills_texels || elements * bits > MAX_FIELDS * TEXEL_BITS))
        elements /= 2;
    return elements;
}

// By its calls and branches. Each element is a copy of the code, and long code compiles slowly.
static bool is_short(const char *glsl)
{
    size_t brackets = 0;
    for (; *glsl; glsl++)
        brackets += *glsl == '(';
    return brackets <= MAX_SHORT_BRACKETS;
}

// Where rows are whole quads, an invocation stays in one, since it then loads each quad once.
static unsigned texels_each(const Problem *problem, unsigned texels)
{
    size_t width = kernel_shape(problem).sides[0];
    while (texels > 1 && width % 4 == 0 && width / 4 % texels != 0)
        texels /= 2;
    return texels;
}

// The widest outputs come first, so that none straddles a texel.
static void lay_out(Pass *pass)
{
    unsigned words = 0;
    for (unsigned bits = TEXEL_BITS; bits > 0; bits /= 2) {
        for (unsigned k = 0; k < pass->output_count; k++) {
            if (type_bits(pass->outputs[k].type) != bits)
                continue;
            pass->firsts[k] = words;
            words += pass->elements * bits / 32;
        }
    }
    pass->group = pass->has_fields || words == 1 ? words : MAX(1U << g_bit_storage(words - 1), 4);
}

Pass pass_new(const Problem *problem, unsigned index, unsigned texels)
{
    const UserKernel *kernel = problem->kernel;
    Pass pass = {.problem = problem,
                 .index = index,
                 .outputs = kernel_pass_outputs(kernel, index),
                 .has_fields = index == kernel->pass_count - 1};
    pass.output_count = (unsigned)(kernel_pass_outputs(kernel, index + 1) - pass.outputs);
    for (const UserOutput *output = pass.outputs; output < pass.outputs + pass.output_count;
         output++)
        pass.has_fields &=
            type_bits(output->type) == 32 && !output->reduction && !kernel_feeds(kernel, output);
    // Drivers that cap loops count every iteration of an invocation, and a loop is work enough.
    pass.elements = elements_each(&pass, texels > 0 && !kernel->passes[index].has_loop);
    if (pass.output_count == 1 && pass.elements == 4 && is_short(kernel->passes[index].glsl))
        pass.elements *= texels_each(problem, texels);
    pass.has_fields &= pass.elements <= 4;
    lay_out(&pass);
    list_reads(&pass);
    return pass;
}

PlanArray pass_target(const Pass *pass, bool separate)
{
    g_autofree char *name = g_strconcat(pass->outputs[0].name,
                                        pass->output_count > 1 ? "_and_others" : "_values", NULL);
    return (PlanArray){.name = intern(name),
                       .words = div_up(pass->problem->n, pass->elements) * pass->group,
                       .group = pass->group,
                       .fields = pass->has_fields ? pass->output_count : 0,
                       .separate = pass->has_fields && separate};
}

// Fills `arrays` with those that the pass reads, each once, and returns how many there are.
static size_t list_arrays(Pass *pass, ArrayId *arrays)
{
    size_t count = 0;
    for (PassRead *read = pass->reads; read->name; read++) {
        if (!read->is_called)
            continue;
        size_t i = 0;
        while (i < count && arrays[i] != read->place.array)
            i++;
        arrays[i] = read->place.array;
        count = MAX(count, i + 1);
        read->binding = i < G_N_ELEMENTS(binding_names) ? binding_names[i] : NULL;
    }
    return count;
}

// Copies two arrays into one, and has the pass read that.
static void join(const Build *build, Pass *pass, ArrayId first, ArrayId second)
{
    size_t offset = round_up(array_words(build, first), 4);
    PlanArray both = gathered("joined", offset + array_words(build, second), 4);
    ArrayId joined = add_gather(build, (Step){.target = plan_array(build->plan, both),
                                              .bindings = {{"values", first}, {"other", second}},
                                              .shader = "map/custom/join.glsl",
                                              .constants = {{"split", (uint32_t)(offset / 4)}}});
    for (PassRead *read = pass->reads; read->name; read++) {
        if (read->place.array == second)
            read->place.first += offset;
        if (read->place.array == first || read->place.array == second)
            read->place.array = joined;
    }
    plan_note_path(build->plan, "arrays joined, as a pass binds three");
}

// Brings the shortest of the arrays to the end of their list.
static ArrayId take_shortest(const Build *build, ArrayId *arrays, size_t count)
{
    for (size_t i = 0; i + 1 < count; i++) {
        ArrayId array = arrays[i];
        if (array_words(build, array) < array_words(build, arrays[count - 1])) {
            arrays[i] = arrays[count - 1];
            arrays[count - 1] = array;
        }
    }
    return arrays[count - 1];
}

bool pass_is_in_one_row(const Pass *pass)
{
    return pass->elements % 4 == 0 && pass->problem->n % pass->elements == 0 &&
           kernel_shape(pass->problem).sides[0] % pass->elements == 0;
}

// Whether a quad of a row is one texel. A compute shader loads each word by itself.
static bool has_whole_quads(const Build *build, const PassRead *read)
{
    Place place = read->place;
    return !runs_compute(build->caps) && type_bits(read->type) == 32 &&
           read->shape.sides[0] % 4 == 0 && place.first % 4 == 0 && place.elements % 4 == 0 &&
           plan_array_at(build->plan, place.array)->group % 4 == 0;
}

Step pass_step(const Build *build, Pass *pass, ArrayId inputs)
{
    ArrayId arrays[MAX_USER_ARRAYS] = {inputs};
    size_t count = list_arrays(pass, arrays);
    for (; count > G_N_ELEMENTS(binding_names); count = list_arrays(pass, arrays)) {
        ArrayId shortest = take_shortest(build, arrays, count);
        join(build, pass, take_shortest(build, arrays, count - 1), shortest);
    }
    if (!runs_compute(build->caps) && pass->group > build->caps->max_group)
        plan_lacks(build->plan,
                   "with an f16 output an invocation writes two elements, here %u words, and this "
                   "device allows %u",
                   pass->group, build->caps->max_group);

    for (PassRead *read = pass->reads; read->name; read++)
        read->by_quads =
            read->is_called && pass_is_in_one_row(pass) && has_whole_quads(build, read);

    // On garbage, a loop may never end, and an index may be far outside its array.
    const UserPass *own = &pass->problem->kernel->passes[pass->index];
    bool needs_inputs = own->has_loop || strchr(own->glsl, '[');
    unsigned run = pass->has_fields ? pass->elements : MIN(pass->group, 4);
    g_autofree char *body = pass_source(pass, "map/custom/kernel.glsl");
    Step step = {.shader = "map/custom/kernel.glsl",
                 .origin = own->path,
                 .defines = {{"ELEMENTS", pass->elements},
                             {"IN_ONE_ROW", pass_is_in_one_row(pass)},
                             {"KERNEL_WORDS", pass->group},
                             {"TEXELS", pass->group / run},
                             {"FIELDS", pass->has_fields},
                             {"NEEDS_INPUTS", needs_inputs}},
                 .body = intern(body),
                 .work = 16 * (uint64_t)pass->problem->n};
    for (size_t i = 0; i < MAX(count, 1); i++)
        step.bindings[i] = (Binding){binding_names[i], arrays[i]};
    if (needs_inputs)
        add_symbol(step.constants, "inputs_ready", 1);
    return step;
}
