// One plan on a GLES device, and the function table through which a technique runs it.
#pragma once

#include "backends/gles/arrays.h"
#include "backends/gles/programs.h"

typedef struct {
    Job base;
    GlesDevice *device;
    BackendId backend;
    const GlesTechnique *technique;
    void *technique_data;
    bool software;
    GlesArray *arrays;      // by ArrayId
    GlesProgram **programs; // by step
    GLuint pack_buffer;     // 0 unless the plan asks for TRANSFER_PACK_BUFFER
    uint32_t *read_back;    // where STEP_READBACK puts its array
    size_t unflushed_work, unflushed_points;
} GlesJob;

// One run of a step that has a shader.
typedef struct {
    GlesJob *job;
    size_t index; // of the step
    const Step *step;
    const GlesProgram *program;
    GlesArray *target;
    size_t extent; // the step's, or 1 for the run that finishes compiling
} GlesPass;

// Each folder beside this file defines one, and api.c lists them.
struct GlesTechnique {
    // For layout.c and wrapper.c: the stage that runs the kernel, and whether a pass writes to
    // buffers and not to render targets.
    GLenum kernel_stage;
    bool writes_buffers;

    Caps (*caps)(const GlesDevice *device);
    bool (*create_arrays)(GlesJob *job, const Caps *caps, GError **error);
    // All that differs between two programs made from one shader file. The caller frees it.
    char *(*defines)(const GlesJob *job, const Step *step);
    // Gives a new program its stages, and links it.
    bool (*link)(const GlesJob *job, const Step *step, const char *defines, GlesProgram *program,
                 GError **error);
    void (*pass)(const GlesPass *pass);

    // The rest may be NULL.
    void *(*open)(GlesDevice *device, const DeviceOptions *options); // gives its technique_data
    void (*before_prepare)(GlesDevice *device, BackendId backend, Plan *plan); // is not timed
    void (*clear)(const GlesJob *job, const GlesArray *array); // in place of gles_fill
    void (*release)(GlesJob *job);                             // frees the job's technique_data
};
