#include "backends/passes.h"

PlanPart result_part(const Plan *plan, size_t index)
{
    if (index < plan->part_count)
        return plan->parts[index];
    return (PlanPart){.array = index == 0 ? plan->output : 0, .words = plan->output_words};
}

void describe_constants(const Step *step, GString *text)
{
    for (size_t i = 0; step->constants[i].name; i++)
        g_string_append_printf(text, "      byte %zu: uint %s = %u\n", i * sizeof(uint32_t),
                               step->constants[i].name, step->constants[i].value);
}

static void describe_array(Export *export, const Plan *plan, ArrayId id)
{
    const PlanArray *array = plan_array_at(plan, id);
    GString *text = export->passes;
    g_string_append_printf(text, "  %s: %zu bytes; ", export_array_name(plan, id),
                           array_bytes(plan, id));
    if (array->role == ARRAY_INPUT)
        g_string_append_printf(text, "starts with the first %zu words of input %u\n", array->words,
                               array->input);
    else if (array->role == ARRAY_TABLE)
        g_string_append_printf(text, "starts with %s\n", export_table(export, plan, id));
    else
        g_string_append(text, "may start as anything\n");
}

static void describe_launch(const Plan *plan, size_t index, GString *text)
{
    const Step *step = plan_step_at(plan, index);
    if (step->kind != STEP_COMPUTE)
        g_string_append_printf(text, "    %zu invocations\n", step->extent);
    else if (!step->extent_from)
        g_string_append_printf(text, "    dispatch %zu x 1 x 1 workgroups\n", step->extent);
    else if (plan_knows_extent(plan, index))
        g_string_append_printf(
            text, "    dispatch N x 1 x 1 workgroups: N is the first word just read, %zu at most\n",
            step->extent);
    else
        g_string_append_printf(text, "    dispatch indirectly, by the first three words of %s\n",
                               export_array_name(plan, step->extent_from));
}

static void describe_step(Export *export, const Plan *plan, Job *job, size_t index)
{
    const Step *step = plan_step_at(plan, index);
    const char *target = step->target ? export_array_name(plan, step->target) : "";
    GString *text = export->passes;
    g_string_append_printf(text, "  %zu. %s", index + 1, step_kind_name(step->kind));
    if (step->shader && job)
        g_string_append_printf(text, " with %s%s.*, made from %s",
                               export->target == EXPORT_PASSES ? "" : "shaders/",
                               export_program(export, job, index), step->shader);
    else if (step->shader)
        g_string_append_printf(text, " with %s", step->shader);
    else if (step->kind == STEP_CLEAR)
        g_string_append_printf(text, " %s to zeros", target);
    else if (step->kind == STEP_COPY)
        g_string_append_printf(text, " %s to all of %s",
                               export_array_name(plan, step->bindings[0].array), target);
    else if (step->kind == STEP_READBACK)
        g_string_append_printf(text, " of %s: the host waits for it", target);
    for (size_t i = 0; step->function && i < MAX_BINDINGS && step->bindings[i].array; i++)
        g_string_append_printf(text, "%s %s", i ? "," : " code on",
                               export_array_name(plan, step->bindings[i].array));
    g_string_append_c(text, '\n');
}

void export_passes(Export *export, const Plan *plan, Job *job, StepDescriber *describe)
{
    GString *text = export->passes;
    g_string_append(text, "Arrays, of little-endian 32-bit words\n");
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        describe_array(export, plan, id);

    g_string_append(text, "\nSteps\n");
    for (size_t i = 0; i < plan->steps->len; i++) {
        describe_step(export, plan, job, i);
        if (plan_step_at(plan, i)->shader && describe)
            describe(job, i, text);
        if (plan_step_at(plan, i)->shader)
            describe_launch(plan, i, text);
    }

    g_string_append(text, "\nResult\n");
    PlanPart part;
    for (size_t i = 0; (part = result_part(plan, i)).array; i++) {
        g_string_append_printf(text, "  %s%zu words of %s", i ? "then " : "", part.words,
                               export_array_name(plan, part.array));
        if (part.stride)
            g_string_append_printf(text, ": %u of every %u, from word %u\n", part.run, part.stride,
                                   part.first);
        else
            g_string_append(text, ", from its start\n");
    }
}

ComputeNeeds compute_needs(const Plan *plan)
{
    ComputeNeeds needs = {0};
    for (ArrayId id = 1; id <= plan->arrays->len; id++)
        needs.array_bytes = MAX(needs.array_bytes, array_bytes(plan, id));
    for (size_t i = 0; i < plan->steps->len; i++) {
        const Step *step = plan_step_at(plan, i);
        if (!step->shader)
            continue;
        needs.workgroups = MAX(needs.workgroups, step->extent);
        for (size_t b = 0; b < MAX_BINDINGS && step->bindings[b].array; b++) {
            View view = step->bindings[b].view;
            size_t bytes = binding_bytes(plan, &step->bindings[b]);
            size_t texel_bytes = view_texel_words(view) * sizeof(uint32_t);
            if (view == VIEW_BUFFER)
                needs.buffer_range = MAX(needs.buffer_range, bytes);
            else
                needs.view_texels = MAX(needs.view_texels, bytes / texel_bytes);
        }
    }
    return needs;
}
