// Hands the calls of backends/webgpu/imports.h to webgpu.js. A size_t comes as a signed number.

mergeInto(LibraryManager.library, {
    gpu_find_adapter: function () {
        return Asyncify.handleAsync(Module.webgpu.findAdapter);
    },
    gpu_adapter_info: function (name) {
        return allocateUTF8(Module.webgpu.adapterInfo(UTF8ToString(name)));
    },
    gpu_adapter_limit: function (name) {
        return Module.webgpu.adapterLimit(UTF8ToString(name));
    },
    gpu_require_limit: function (name, value) {
        Module.webgpu.requireLimit(UTF8ToString(name), value >>> 0);
    },
    gpu_open: function () {
        return Asyncify.handleAsync(() => Module.webgpu.open().then(allocateUTF8));
    },
    gpu_close: function () {
        Module.webgpu.close();
    },

    gpu_translate: function (glsl, outcome) {
        return Asyncify.handleAsync(async () => {
            const result = await Module.webgpu.translate(UTF8ToString(glsl));
            HEAPU32[outcome / 4] = result.outcome;
            return allocateUTF8(result.text);
        });
    },
    gpu_create_pipeline: function (wgsl, count, writable, pipeline) {
        return Asyncify.handleAsync(async () => {
            const result = await Module.webgpu.createPipeline(UTF8ToString(wgsl), count, writable);
            HEAPU32[pipeline / 4] = result.handle;
            return allocateUTF8(result.failure);
        });
    },
    gpu_create_buffer: function (bytes, usage) {
        return Module.webgpu.createBuffer(bytes >>> 0, usage);
    },
    gpu_create_bind_group: function (pipeline, ranges, count) {
        const words = new Uint32Array(HEAPU8.buffer, ranges, 3 * count);
        return Module.webgpu.createBindGroup(pipeline, words);
    },
    gpu_release: function (handle) {
        Module.webgpu.release(handle);
    },

    gpu_clear: function (buffer) {
        Module.webgpu.clear(buffer);
    },
    gpu_copy: function (from, offset, to, bytes) {
        Module.webgpu.copy(from, offset >>> 0, to, bytes >>> 0);
    },
    gpu_bind: function (pipeline, group) {
        Module.webgpu.bind(pipeline, group);
    },
    gpu_dispatch: function (workgroups) {
        Module.webgpu.dispatch(workgroups >>> 0);
    },
    gpu_dispatch_indirect: function (buffer) {
        Module.webgpu.dispatchIndirect(buffer);
    },
    gpu_submit: function () {
        Module.webgpu.submit();
    },

    gpu_write: function (buffer, offset, data, bytes) {
        Module.webgpu.write(buffer, offset >>> 0, HEAPU8.subarray(data, data + bytes));
    },
    gpu_read: function (buffer, data, bytes, defers) {
        return Asyncify.handleAsync(() =>
            Module.webgpu
                .read(buffer, bytes, (read) => HEAPU8.set(read, data), Boolean(defers))
                .then(allocateUTF8),
        );
    },
    gpu_finish: function (defers) {
        return Asyncify.handleAsync(() => Module.webgpu.finish(Boolean(defers)).then(allocateUTF8));
    },
});
