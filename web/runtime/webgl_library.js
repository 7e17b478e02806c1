// The functions that backends/gles/browser/context.c declares. See system_library.js.

mergeInto(LibraryManager.library, {
    webgl_open__deps: ["$GL"],
    webgl_open: function () {
        const context = Module.webgl.open();
        return !!context && GL.makeContextCurrent(GL.registerContext(context, { majorVersion: 2 }));
    },
    webgl_is_slow: function () {
        return Module.webgl.isSlow;
    },
    webgl_renderer: function () {
        return allocateUTF8(Module.webgl.renderer() || "");
    },
    webgl_enable: function (extension) {
        return !!GLctx.getExtension(UTF8ToString(extension));
    },
});
