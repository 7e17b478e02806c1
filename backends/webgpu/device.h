// The browser's WebGPU device.
#pragma once

#include "backends/api.h"
#include "backends/webgpu/imports.h"

typedef struct {
    Device base;
    Caps caps;
    size_t max_buffer_bytes;
    GHashTable *programs; // WebgpuProgram by its GLSL
} WebgpuDevice;

void webgpu_enumerate(GArray *devices);
bool webgpu_device_open(WebgpuDevice *device, GError **error);

// Takes the result of a call that waits. If it failed, sets the error and returns false.
bool webgpu_check(Failure failure, const char *doing, GError **error);
