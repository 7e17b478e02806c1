#include "backends/gles/vertices.h"

#include "backends/gles/layout.h"

enum { MAX_DRAW_VERTICES = 1 << 20, TEST_VERTICES = 1 << 14, MIN_DRAW_VERTICES = 64 };

// softpipe restarts gl_VertexID part-way through a long draw, with no error. So one long draw
// finds how far it counts, and later draws are no longer. Each technique measures for itself, at
// its first plan, so that a crash in one costs no other. If this draw fails, the cases will say
// why.
static void measure_vertex_ids(GlesDevice *device, BackendId backend)
{
    device->max_draw_vertices[backend] = MAX_DRAW_VERTICES;
    g_autoptr(Plan) plan = plan_new();
    ArrayId ids = plan_array(plan, (PlanArray){.name = "ids", .words = TEST_VERTICES, .group = 1});
    plan_add(plan,
             &(Step){.kind = STEP_GATHER, .target = ids, .shader = "gles/shaders/vertex_id.glsl"});
    plan_output(plan, ids, TEST_VERTICES);

    const Api *api = device->base.api;
    Caps caps = api->caps(&device->base, backend);
    caps.software = false; // hardware gets the longest draws
    g_autofree uint32_t *seen = g_new0(uint32_t, TEST_VERTICES);
    g_autoptr(Job) job = api->prepare(&device->base, &caps, plan, NULL);
    if (!job || !api->poison(job, ids, 0, NULL) || !api->dispatch(job, &(Dispatch){0}, NULL) ||
        !api->readback(job, seen, NULL))
        return;
    unsigned right = 1;
    while (right < TEST_VERTICES && seen[right] == right)
        right++;
    if (right < TEST_VERTICES && right >= MIN_DRAW_VERTICES)
        device->max_draw_vertices[backend] = 1U << (g_bit_storage(right) - 1);
}

void gles_limit_draws(GlesDevice *device, BackendId backend, Plan *plan)
{
    if (plan_passes(plan) == 0)
        return;
    if (!device->max_draw_vertices[backend])
        measure_vertex_ids(device, backend);
    if (device->max_draw_vertices[backend] < MAX_DRAW_VERTICES) {
        g_autofree char *choice =
            g_strdup_printf("draws of %u vertices", device->max_draw_vertices[backend]);
        plan_note_path(plan, choice);
    }
}

size_t gles_max_vertices(const GlesJob *job, size_t work)
{
    return MIN(job->device->max_draw_vertices[job->backend], div_up(SUBMISSION_WORK, work));
}

GLuint gles_bind_vertices(const GlesPass *pass, size_t first)
{
    GLuint location = 0;
    for (size_t i = 0; i < MAX_BINDINGS && pass->step->bindings[i].array; i++) {
        const Binding *binding = &pass->step->bindings[i];
        size_t stride = binding->stream * sizeof(uint32_t);
        for (size_t k = 0; k < gles_attribute_count(pass->job, pass->step, i); k++) {
            uintptr_t offset = first * stride + k * 4 * sizeof(uint32_t);
            glBindBuffer(GL_ARRAY_BUFFER, pass->job->arrays[binding->array].buffer);
            glVertexAttribIPointer(location, (GLint)MIN(binding->stream, 4), GL_UNSIGNED_INT,
                                   (GLsizei)stride,
                                   (const void *)offset); // NOLINT(performance-no-int-to-ptr)
            glEnableVertexAttribArray(location++);
        }
    }
    glUniform1ui(pass->program->first, (GLuint)first);
    return location;
}

// A buffer left bound here would make it an error to capture into it later.
void gles_unbind_vertices(GLuint count)
{
    for (GLuint location = 0; location < count; location++) {
        glDisableVertexAttribArray(location);
        glBindVertexBuffer(location, 0, 0, 0);
    }
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}
