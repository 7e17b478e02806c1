// The arrays of a case as the caller of an exported kernel knows them, and the example's data.
#include "bench/export/parts.h"
#include "kernels/map/custom/custom.h"

#include <math.h>

// A vector counts as its floats, and a pixel as its bytes.
static void add_array(GArray *arrays, ExportArray array, ElementType type, size_t elements)
{
    static const struct {
        const char *c_type, *js_type;
        unsigned bytes;
    } numbers[] = {
        [TYPE_U32] = {"uint32_t", "Uint32Array", 4}, [TYPE_I32] = {"int32_t", "Int32Array", 4},
        [TYPE_F32] = {"float", "Float32Array", 4},   [TYPE_RGBA8] = {"uint8_t", "Uint8Array", 1},
        [TYPE_F16] = {"uint16_t", "Uint16Array", 2},
    };
    array.words = (size_t)type_words(type, elements);
    type = type_bits(type) > 32 ? TYPE_F32 : type;
    array.c_type = numbers[type].c_type;
    array.js_type = numbers[type].js_type;
    array.bytes = type == TYPE_F16 ? 2 * elements : array.words * sizeof(uint32_t);
    array.count = array.bytes / numbers[type].bytes;
    array.type = type;
    g_array_append_val(arrays, array);
}

static void list_kernel_arrays(Export *export, const Problem *problem)
{
    const UserKernel *kernel = problem->kernel;
    for (const UserInput *given = kernel->inputs; given->name; given++) {
        UserInput input = kernel_input(problem, given);
        add_array(export->inputs, (ExportArray){.name = input.name, .offset = input.offset},
                  input.type, shape_count(input.shape));
    }
    for (const UserOutput *output = kernel->outputs; output->name; output++)
        if (kernel_reads_back(kernel, output))
            add_array(export->outputs,
                      (ExportArray){.name = output->name,
                                    .offset = kernel_result_offset(problem, output)},
                      output->type, shape_count(kernel_output_shape(problem, output)));
}

bool are_packed(const ExportedCase *exported)
{
    return exported->run->c.problem.kernel != NULL;
}

// The same on every backend, unlike the plan's, so that exports can stand in for each other.
static const char *input_name(const Case *c, Shapes shapes, unsigned input)
{
    if (shapes.inputs > 1)
        return input ? "y" : "x";
    return op_takes_points(c->op) ? "points" : c->problem.type == TYPE_RGBA8 ? "pixels" : "values";
}

void list_caller_arrays(const ExportedCase *exported)
{
    Export *export = exported->export;
    const CaseRun *run = exported->run;
    const Problem *problem = &run->c.problem;
    Shapes shapes = run->c.op->shapes(problem);
    GString *parameters = g_string_new(NULL);
    for (unsigned i = 0; i < shapes.inputs; i++) {
        g_string_append_printf(parameters, ", const void *%s", export_input_name(run->plan, i));
        const char *name = input_name(&run->c, shapes, i);
        if (!are_packed(exported))
            add_array(export->inputs, (ExportArray){.name = name, .input = i}, problem->type,
                      shapes_input_words(shapes, problem->n));
    }
    export->upload_parameters = g_string_free(parameters, false);
    if (are_packed(exported))
        list_kernel_arrays(export, problem);
    else
        add_array(export->outputs, (ExportArray){.name = "result"}, shapes.output_type,
                  shapes_output_words(shapes));
}

static void add_file(const ExportedCase *exported, const ExportArray *array, const char *suffix,
                     const void *data, size_t bytes)
{
    export_add(exported->export, arena_printf(exported->arena, "data/%s%s", array->name, suffix),
               data, bytes);
}

static void add_expected(const ExportedCase *exported, const ExportArray *array,
                         const Reference *reference)
{
    g_autofree uint32_t *words = reference_words(reference);
    if (array->type == TYPE_F16)
        floats_to_halves(words, array->count, words);
    add_file(exported, array, ".bin", words, array->bytes);
    if (!reference->reals && array->type != TYPE_RGBA8)
        return;
    // The file holds the nearest float to each value, which may be that much further off.
    g_autofree float *tolerances = g_new(float, array->count);
    for (size_t i = 0; !reference->reals && i < array->count; i++)
        tolerances[i] = 1;
    for (Reals block = {0}; reference_next_reals(reference, &block);) {
        for (size_t i = 0; i < block.count; i++) {
            double value = block.values[i];
            double rounding = isfinite(value) ? fabs(value - (double)(float)value) : 0;
            tolerances[block.first + i] = (float)(block.tolerances[i] + rounding);
        }
    }
    add_file(exported, array, ".tolerance.bin", tolerances, array->count * sizeof *tolerances);
}

void add_data(const ExportedCase *exported)
{
    const Export *export = exported->export;
    const CaseRun *run = exported->run;
    for (unsigned i = 0; i < export->inputs->len; i++) {
        const ExportArray *array = export_array_at(export->inputs, i);
        add_file(exported, array, ".bin", run->dataset->inputs.words[array->input] + array->offset,
                 array->bytes);
    }
    // A user's kernel may have no reference, and is then held to what it gave here.
    const Reference *reference = &run->dataset->reference;
    Reference own = {0};
    if (!reference_is_whole(reference)) {
        kernel_reference(&run->c.problem, run->output, &own);
        kernel_allow_for_sums(run->c.problem.kernel, run->trial.magnitudes, &own);
        reference = &own;
    }
    for (unsigned i = 0; i < export->outputs->len; i++)
        add_expected(exported, export_array_at(export->outputs, i),
                     reference->parts ? &reference->parts[i] : reference);
    reference_clear(&own);
}
