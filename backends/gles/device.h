// An open GLES device: what it can do, and its errors.
#pragma once

#include "backends/gles/context.h"

enum { MAX_PLANES = 8 }; // the render targets that one pass may use

typedef struct {
    Device base;
    GlesContext context;
    // These two are indexed by BackendId.
    void *technique_data[BACKEND_COUNT];       // from its `open`; freed with g_free
    unsigned max_draw_vertices[BACKEND_COUNT]; // 0 until gles_limit_draws has measured it

    Caps caps; // for the techniques that draw, which each add their max_group
    unsigned max_layers, max_draw_buffers, max_feedback_words, max_attributes;
    bool stages_reads; // working buffers are never mapped
    PFNGLGETQUERYOBJECTUI64VEXTPROC get_query;
    GLuint timer;
    GLuint no_target;     // a complete framebuffer for passes that rasterise nothing
    GHashTable *programs; // GlesProgram by layout and source

    bool has_debug_output;
    char *debug_message; // the first fault since the last check
    GPtrArray *notes;    // see gles_collect_notes
} GlesDevice;

// device.c
// Makes the context, reads the limits that techniques share, and sets the state that never changes.
bool gles_device_open(GlesDevice *device, GError **error);
// For a technique that draws into render targets.
Caps gles_render_caps(const GlesDevice *device);

// debug.c
bool gles_debug_open(GlesDevice *device, GError **error);
// Adds a copy of each of the driver's notifications to `notes`, until it is called with NULL.
void gles_collect_notes(GlesDevice *device, GPtrArray *notes);
// Fails if GL or its debug output reported anything since the last call.
bool gles_check(GlesDevice *device, const char *doing, GError **error);
