// For the techniques that run the kernel in the vertex shader: the attributes of a draw, and how
// many vertices it may have.
#include "backends/gles/draw.h"

enum { MAX_DRAW_VERTICES = 1 << 20, TEST_VERTICES = 1 << 14, MIN_DRAW_VERTICES = 64 };
enum { CACHED_POINTS = 2048, MAX_LIGHT_VERTEX_WORDS = 32 };

// softpipe restarts gl_VertexID part-way through a long draw, with no error. So one long draw
// finds how far it counts, and later draws are no longer. Each technique measures for itself, at
// its first plan, so that a crash in one costs no other. If this draw fails, the cases will say
// why.
static void measure_vertex_ids(GlesDevice *device, BackendId backend)
{
    device->max_draw_vertices[backend] = MAX_DRAW_VERTICES;
    g_autoptr(Plan) plan = plan_new();
    ArrayId ids = PLAN_ARRAY(plan, .name = "ids", .words = TEST_VERTICES, .group = 1);
    PLAN_ADD(plan, .kind = STEP_GATHER, .target = ids, .shader = "gles/shaders/vertex_id.glsl");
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

// Makes vertex 0 of the next draw invocation `first`. Returns how many attributes it enabled.
static GLuint bind_vertices(const GlesPass *pass, size_t first)
{
    GLuint location = 0;
    for (size_t i = 0; i < MAX_BINDINGS && pass->step->bindings[i].array; i++) {
        const Binding *binding = &pass->step->bindings[i];
        size_t stride = binding->stream * sizeof(uint32_t);
        for (size_t k = 0; k < gles_attribute_count(pass->job, pass->step, i); k++) {
            uintptr_t offset = first * stride + k * 4 * sizeof(uint32_t);
            glBindBuffer(GL_ARRAY_BUFFER, pass->job->arrays[binding->array].buffers[0]);
            glVertexAttribIPointer(location, (GLint)MIN(binding->stream, 4), GL_UNSIGNED_INT,
                                   (GLsizei)stride,
                                   (const void *)offset); // NOLINT(performance-no-int-to-ptr)
            glEnableVertexAttribArray(location++);
        }
    }
    glUniform1ui(pass->program->first, (GLuint)first);
    return location;
}

// Tiling GPUs hold all the geometry of a render pass in a bounded buffer. A software rasteriser
// can start on a few points while the next are set up, and they stay in its cache. But on several
// cores each submission wakes its threads, so points with few outputs come in greater numbers.
static size_t max_points(const GlesPass *pass)
{
    const Caps *caps = &pass->job->caps;
    if (!caps->software)
        return MAX_DRAW_VERTICES;
    return caps->threads > 1 ? MAX(4 * CACHED_POINTS / pass->target->outputs, CACHED_POINTS)
                             : CACHED_POINTS;
}

void gles_draw_points(const GlesPass *pass, size_t first, size_t end, GlesDraw *draw)
{
    GlesJob *job = pass->job;
    bool rasterised = !job->technique->writes_buffers;
    uint64_t work = gles_invocation_work(pass);
    size_t max_count =
        MIN(job->device->max_draw_vertices[job->caps.backend], gles_submission_count(job, work));
    if (rasterised)
        max_count = MIN(max_count, max_points(pass));
    // llvmpipe allocates room for 4,096 vertices at a time. Past 1 MB, Chromium's allocator maps
    // fresh pages for each such request.
    if (job->caps.software && (IN_BROWSER || job->caps.for_webgl) &&
        pass->target->spec->group > MAX_LIGHT_VERTEX_WORDS)
        max_count = MIN(max_count, CACHED_POINTS);
    GLuint attributes = 0;
    for (; first < end; first += max_count) {
        size_t count = MIN(max_count, end - first);
        gles_flush_if_full(job, count * work,
                           rasterised ? (double)count / (double)max_points(pass) : 0);
        attributes = bind_vertices(pass, first);
        draw(pass, first, count);
    }
    // A buffer left bound here would make it an error to capture into it later.
    for (GLuint location = 0; location < attributes; location++) {
        glDisableVertexAttribArray(location);
        gles_release_attribute(location);
    }
    glBindBuffer(GL_ARRAY_BUFFER, 0);
}
