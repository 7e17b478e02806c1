// From a step's GLSL, through WGSL, to a pipeline. The device keeps each for later cases.
#pragma once

#include "backends/webgpu/device.h"

typedef struct {
    char *glsl, *wgsl;
    unsigned writable; // a bit for each binding that is not read-only
    Handle pipeline;
    double compile_ms; // without translating, which an application would do ahead of time
} WebgpuProgram;

// The step's bindings keep their numbers, and its constants come next, in a uniform buffer.
unsigned webgpu_binding_count(const Step *step);
const WebgpuProgram *webgpu_program(WebgpuDevice *device, const Step *step, GError **error);
void webgpu_program_free(void *data);
