// The shapes of a kernel's arrays at one size, and their places among the words that go to a device
// and come back.
#include "kernels/map/custom/custom.h"

#include <math.h>

bool kernel_generates(const UserKernel *kernel)
{
    for (const UserInput *input = kernel->inputs; input->name; input++)
        if (input->is_generated)
            return true;
    return false;
}

bool kernel_feeds(const UserKernel *kernel, const UserOutput *output)
{
    for (const UserInput *input = kernel->inputs; input->name; input++)
        if (input->feed && (!output || g_str_equal(input->feed, output->name)))
            return true;
    return false;
}

const UserOutput *kernel_output(const UserKernel *kernel, const char *name)
{
    const UserOutput *output = kernel->outputs;
    while (output->name && g_strcmp0(output->name, name) != 0)
        output++;
    return output;
}

const UserOutput *kernel_pass_outputs(const UserKernel *kernel, unsigned pass)
{
    const UserOutput *output = kernel->outputs;
    while (output->name && output->pass < pass)
        output++;
    return output;
}

UserShape kernel_shape(const Problem *problem)
{
    UserShape shape = problem->kernel->shape;
    double rest = (double)problem->n;
    unsigned open = 0;
    for (size_t axis = 0; axis < MAX_RANK; axis++) {
        rest /= (double)MAX(shape.sides[axis], 1);
        open += shape.sides[axis] == 0;
    }
    // A whole root may come out a little too large.
    for (size_t axis = 0; axis < MAX_RANK; axis++)
        if (shape.sides[axis] == 0)
            shape.sides[axis] = (size_t)ceil(pow(rest, 1.0 / open) - 1e-9);
    return shape;
}

UserShape kernel_output_shape(const Problem *problem, const UserOutput *output)
{
    return output->reduction ? (UserShape){.sides = {1, 1, 1}, .rank = 1} : kernel_shape(problem);
}

// Generated inputs follow the files', each in whole quads. `end` may be NULL.
static size_t generated_offset(const Problem *problem, const UserInput *end)
{
    size_t offset = problem->kernel->word_count;
    size_t count = shape_count(kernel_shape(problem));
    for (const UserInput *input = problem->kernel->inputs; input->name && input != end; input++)
        if (input->is_generated)
            offset = round_up(offset, 4) + (size_t)type_words(input->type, count);
    return end ? round_up(offset, 4) : offset;
}

UserInput kernel_input(const Problem *problem, const UserInput *input)
{
    UserInput placed = *input;
    if (input->is_generated) {
        placed.shape = kernel_shape(problem);
        placed.offset = generated_offset(problem, input);
    }
    return placed;
}

size_t kernel_input_words(const Problem *problem)
{
    return generated_offset(problem, NULL);
}

size_t kernel_output_words(const Problem *problem, const UserOutput *output)
{
    return (size_t)type_words(output->type, output->reduction ? 1 : problem->n);
}

size_t kernel_result_offset(const Problem *problem, const UserOutput *output)
{
    size_t offset = 0;
    for (const UserOutput *before = problem->kernel->outputs; before->name && before != output;
         before++)
        if (kernel_reads_back(problem->kernel, before))
            offset += kernel_output_words(problem, before);
    return offset;
}
