// A context with no window. context.c makes one of GLES 3.1 with EGL, which no other file uses, and
// browser/context.c one of WebGL 2.
#pragma once

#include "backends/api.h"

#include <GLES3/gl31.h>
// After the core header, whose types it needs.
#include <GLES2/gl2ext.h>

typedef struct {
    void *display, *context;
} GlesContext;

typedef void (*GlesFunction)(void);

// Appends a DeviceInfo for each display that has a driver; its `index` is the display's number.
void gles_enumerate(GArray *devices);
// Makes the context current. It must be closed even if this fails.
bool gles_context_open(GlesContext *context, unsigned display, bool debug, DeviceInfo *info,
                       GError **error);
void gles_context_close(GlesContext *context);
// `name` lacks its GL_ prefix.
bool gles_has_extension(const char *name);
GlesFunction gles_function(const char *name);
// Text for the end of each shader, which keeps a cache from serving another worker's program.
const char *gles_shader_suffix(void);
