// Writes a job's WGSL, and says in words how to run it.
#include "backends/passes.h"
#include "backends/webgpu/job.h"

static void describe_step(Job *base, size_t index, GString *text)
{
    const Step *step = plan_step_at(base->plan, index);
    const WebgpuProgram *program = ((WebgpuJob *)base)->steps[index].program;
    unsigned count = webgpu_binding_count(step);
    for (unsigned i = 0; i < count; i++) {
        const Binding *binding = &step->bindings[i];
        g_string_append_printf(text, "    binding %u: %s buffer, %zu bytes of %s from byte %zu\n",
                               i, program->writable >> i & 1 ? "storage" : "read-only-storage",
                               binding_bytes(base->plan, binding),
                               export_array_name(base->plan, binding->array),
                               binding->offset * sizeof(uint32_t));
    }
    if (step->constants->name)
        g_string_append_printf(text, "    binding %u: uniform buffer, %zu bytes\n", count,
                               MAX_SYMBOLS * sizeof(uint32_t));
    describe_constants(step, text);
}

static void list_needs(const WebgpuJob *job, GString *text)
{
    ComputeNeeds needs = compute_needs(job->base.plan);
    const Caps *caps = &((const WebgpuDevice *)job->base.device)->caps;
    g_string_append_printf(
        text,
        "WebGPU, with no optional feature. Nothing here checks these limits, so ask "
        "`requestDevice` for any\nthat is past its default:\n\n"
        "- `maxBufferSize` of %zu\n- `maxStorageBufferBindingSize` of %zu\n"
        "- `maxComputeWorkgroupsPerDimension` of %zu\n"
        "- `maxComputeInvocationsPerWorkgroup` and `maxComputeWorkgroupSizeX` of each shader's\n"
        "  `@workgroup_size`, which is %u at most\n",
        needs.array_bytes, needs.buffer_range, needs.workgroups, caps->max_invocations);
}

bool webgpu_export(Job *base, Export *export, GError **error)
{
    if (export->target == EXPORT_C)
        return backend_fail(error, BACKEND_ERROR_UNSUPPORTED, "webgpu exports only with --to web");
    g_string_append(
        export->passes,
        "Each array is a buffer for STORAGE, COPY_SRC and COPY_DST, and for INDIRECT if a step is\n"
        "dispatched by it. Each pipeline is a .wgsl file's `main`, with one bind group, number 0.\n"
        "Give it a layout of the bindings below, since \"auto\" leaves out any that go "
        "unused.\n\n");
    export_passes(export, base->plan, base, describe_step);
    list_needs((WebgpuJob *)base, export->needs);
    g_string_append(
        export->usage,
        "There is no host code for WebGPU: make the buffers, bind groups and dispatches "
        "of `passes.txt`.\nEach `.wgsl` file is translated from the `.comp` beside it, "
        "which has the comments.\n");
    return true;
}
