// One plan on the WebGPU device.
#pragma once

#include "backends/webgpu/programs.h"

// What a step that has a shader runs with.
typedef struct {
    const WebgpuProgram *program;
    Handle bind_group;
} WebgpuStep;

typedef struct {
    Job base;
    Handle *arrays; // by ArrayId
    WebgpuStep *steps;
    Handle constants; // those of every step
    Handle download;  // a buffer that shaders use cannot be mapped, so reads go through this one
    size_t download_bytes;
    uint32_t *read_back; // where STEP_READBACK puts its array
} WebgpuJob;

// buffers.c
// Also makes the bind groups, so the steps must have their programs.
bool webgpu_buffers_create(WebgpuJob *job, GError **error);

// transfer.c
bool webgpu_upload(Job *base, const uint32_t *const *inputs, GError **error);
bool webgpu_poison(Job *base, ArrayId id, uint32_t word, GError **error);
bool webgpu_read(Job *base, ArrayId id, uint32_t *output, size_t words, GError **error);
bool webgpu_readback(Job *base, uint32_t *output, GError **error);

// dispatch.c
bool webgpu_dispatch(Job *base, Dispatch *dispatch, GError **error);

// export.c
bool webgpu_export(Job *base, Export *export, GError **error);
