// One plan on a GLES device, and the function table through which a technique runs it.
#pragma once

#include "backends/gles/programs.h"

typedef struct GlesTechnique GlesTechnique;

typedef struct {
    Job base;
    GlesDevice *device;
    Caps caps; // which the plan was made for
    const GlesTechnique *technique;
    void *technique_data;
    GlesArray *arrays;      // by ArrayId
    GlesProgram **programs; // by step
    GLuint pack_buffer;     // 0 unless the plan asks for TRANSFER_PACK_BUFFER
    GLuint staging;         // 0 if buffers are mapped to be read
    uint32_t *read_back;    // where STEP_READBACK puts its array
    uint64_t unflushed_work;
    double unflushed_geometry;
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
    bool (*create_arrays)(GlesJob *job, GError **error);
    // All that differs between two programs made from one shader file. The caller frees it.
    char *(*defines)(const GlesJob *job, const Step *step);
    // Gives a new program its stages, and links it.
    bool (*link)(const GlesJob *job, const Step *step, const char *defines, GlesProgram *program,
                 GError **error);
    void (*pass)(const GlesPass *pass);

    // The rest may be NULL.
    void *(*open)(GlesDevice *device); // gives its technique_data
    void (*before_prepare)(GlesDevice *device, BackendId backend, Plan *plan); // is not timed
    void (*clear)(const GlesJob *job, const GlesArray *array); // in place of gles_fill
    void (*release)(GlesJob *job);                             // frees the job's technique_data
};

// api.c
// With no arrays or programs yet.
GlesJob *gles_job_new(GlesDevice *device, const Caps *caps, Plan *plan);
bool gles_job_allocate(GlesJob *job, GError **error);

// export/export.c
bool gles_export(Job *job, Export *export, GError **error);

// transfer.c
bool gles_upload(Job *base, const uint32_t *const *inputs, GError **error);
bool gles_poison(Job *base, ArrayId id, uint32_t word, GError **error);
void gles_fill(const GlesArray *array, uint32_t word);
// Copies the array's buffer to its texture, if that is stale.
void gles_refresh_texture(GlesArray *array);
void gles_copy_bytes(GLuint source, size_t from, GLuint target, size_t to, size_t bytes);

// readback.c
// Makes the buffer through which the job's buffers are read, if it needs one.
bool gles_create_staging(GlesJob *job, GError **error);
bool gles_readback(Job *base, uint32_t *output, GError **error);
void gles_read(const GlesJob *job, const GlesArray *array, uint32_t *output, size_t words);

// dispatch.c
bool gles_dispatch(Job *base, Dispatch *dispatch, GError **error);
// A program that has not yet run gets one invocation.
void gles_issue(GlesJob *job, size_t step_index);
// Call it before each draw or dispatch, with its size. Flushes if enough has piled up before it.
// `geometry` is its share of the points that one submission may rasterise.
void gles_flush_if_full(GlesJob *job, uint64_t work, double geometry);
