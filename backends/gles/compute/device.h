// What a GLES device's compute shaders can do.
#pragma once

#include "backends/gles/device.h"

typedef struct {
    Caps caps;
    const char *preamble; // the version and the extensions, for each shader; interned
    PFNGLTEXBUFFERRANGEEXTPROC view_range;
} GlesCompute;

// Returns a new GlesCompute.
void *gles_compute_open(GlesDevice *device, const DeviceOptions *options);

static inline const GlesCompute *gles_compute(const GlesDevice *device)
{
    return device->technique_data[BACKEND_GLES_COMPUTE];
}
