// A worker's one WebGL 2 context.

/** @param {boolean} failIfMajorPerformanceCaveat */
function createContext(failIfMajorPerformanceCaveat) {
    if (typeof OffscreenCanvas === "undefined") return null;
    return new OffscreenCanvas(1, 1).getContext("webgl2", {
        powerPreference: "high-performance",
        failIfMajorPerformanceCaveat,
        antialias: false,
        depth: false,
    });
}

export class WebGl {
    /** @type {WebGL2RenderingContext | null} */
    context = null;
    isSlow = false;

    open() {
        const fast = createContext(true);
        this.isSlow = !fast;
        this.context = fast ?? createContext(false);
        return this.context;
    }

    /** @returns {string} */
    renderer() {
        const info = this.context?.getExtension("WEBGL_debug_renderer_info");
        return this.context?.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? this.context.RENDERER);
    }
}
