// The calls into the browser's WebGPU, which web/runtime/webgpu.js makes. A worker has one device.
// The caller frees every string. A call marked "waits" lets the browser run, and if it returns a
// Failure, that is the first of any since the last such call.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// What went wrong, in the browser's words; empty if nothing did.
typedef char *Failure;
// A buffer, a pipeline or a bind group; 0 is none.
typedef uint32_t Handle;

// Waits. False if the browser has no WebGPU, or offers no adapter.
bool gpu_find_adapter(void);
// A member of GPUAdapterInfo, as text.
char *gpu_adapter_info(const char *name);
size_t gpu_adapter_limit(const char *name);
void gpu_require_limit(const char *name, size_t value);
// Waits.
Failure gpu_open(void);
void gpu_close(void);

typedef enum { TRANSLATED, INVALID_GLSL, BEYOND_WGSL } Translation;
// Waits, and the first time loads the translators. Returns the WGSL, or else a translator's log.
char *gpu_translate(const char *glsl, Translation *outcome);

// Waits. Binding `count` is a uniform buffer, and those before it are storage buffers, with a bit
// in `writable` for each that is not read-only.
Failure gpu_create_pipeline(const char *wgsl, unsigned count, unsigned writable, Handle *pipeline);

// GPUBufferUsage.
enum {
    USAGE_MAP_READ = 0x1,
    USAGE_COPY_SRC = 0x4,
    USAGE_COPY_DST = 0x8,
    USAGE_UNIFORM = 0x40,
    USAGE_STORAGE = 0x80,
    USAGE_INDIRECT = 0x100,
};
Handle gpu_create_buffer(size_t bytes, unsigned usage);

typedef struct {
    Handle buffer;
    uint32_t offset, bytes;
} BufferRange;
Handle gpu_create_bind_group(Handle pipeline, const BufferRange *ranges, size_t count);
void gpu_release(Handle handle);

// These record commands...
void gpu_clear(Handle buffer);
void gpu_copy(Handle from, size_t offset, Handle to, size_t bytes);
void gpu_bind(Handle pipeline, Handle bind_group);
void gpu_dispatch(size_t workgroups);
void gpu_dispatch_indirect(Handle buffer);
// ...which this hands to the device, as do the two that wait.
void gpu_submit(void);

void gpu_write(Handle buffer, size_t offset, const void *data, size_t bytes);
// Waits until the device has finished all that it was given. For `defers_errors`, see Job.
Failure gpu_finish(bool defers_errors);
// The same, and reads the start of a buffer that has USAGE_MAP_READ.
Failure gpu_read(Handle buffer, void *data, size_t bytes, bool defers_errors);
