#include "bench/execute/kernel_dump.h"

#include "bench/input/arrays/array_file.h"

static bool save(const char *folder, const char *name, ElementType type, UserShape shape,
                 const uint32_t *words, GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%s.npy", folder, name);
    const size_t axes[] = {shape.sides[2], shape.sides[1], shape.sides[0]};
    return npy_save(path, type, words, axes + MAX_RANK - shape.rank, shape.rank, error);
}

bool kernel_dump_inputs(const Problem *problem, const uint32_t *words, const char *folder,
                        GError **error)
{
    for (const UserInput *given = problem->kernel->inputs; given->name; given++) {
        UserInput input = kernel_input(problem, given);
        if (input.is_generated &&
            !save(folder, input.name, input.type, input.shape, words + input.offset, error))
            return false;
    }
    return true;
}

bool kernel_dump_outputs(const Problem *problem, const uint32_t *result, const char *folder,
                         GError **error)
{
    for (const UserOutput *output = problem->kernel->outputs; output->name; output++)
        if (kernel_reads_back(problem->kernel, output) &&
            !save(folder, output->name, output->type, kernel_output_shape(problem, output),
                  result + kernel_result_offset(problem, output), error))
            return false;
    return true;
}
