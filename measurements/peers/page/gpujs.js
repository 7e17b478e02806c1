// gpu.js's map. It compiles a function's source text, so those below can share nothing.

import { expectNoError, loadScripts, waitForPixel } from "./peer.js";

/** @typedef {{thread: {x: number, y: number}}} Thread */

const SCALARS = {
    /** @this {Thread} @param {number[][]} a */
    copy: function (a) {
        return a[this.thread.y][this.thread.x];
    },
    /** @this {Thread} @param {number[][]} a @param {number[][]} b */
    axpy: function (a, b) {
        return 3 * a[this.thread.y][this.thread.x] + b[this.thread.y][this.thread.x];
    },
};

const VECTORS = {
    /** @this {Thread} @param {number[][]} a */
    copy: function (a) {
        const x = 4 * this.thread.x;
        const y = this.thread.y;
        return [a[y][x], a[y][x + 1], a[y][x + 2], a[y][x + 3]];
    },
    /** @this {Thread} @param {number[][][]} a @param {number[][][]} b */
    axpy: function (a, b) {
        const x = a[this.thread.y][this.thread.x];
        const y = b[this.thread.y][this.thread.x];
        return [3 * x[0] + y[0], 3 * x[1] + y[1], 3 * x[2] + y[2], 3 * x[3] + y[3]];
    },
};

/**
 * @param {Data} data
 * @param {number} side
 * @param {{copy: Function, axpy: Function}} sources
 * @param {object} settings
 * @returns {Kernel}
 */
function kernel({ inputs }, side, sources, settings) {
    const gpu = new GPU.GPU({ mode: "webgl2" });
    const create = (/** @type {Function} */ source) =>
        gpu.createKernel(source, { pipeline: true, precision: "single", tactic: "precision", ...settings });
    // Only a kernel's output stays on the device, so each input passes through a copy.
    const [x, y] = inputs.map((values) => create(sources.copy)(GPU.input(values, [side, side])));
    const axpy = create(sources.axpy);
    /** @type {any} */
    let output;
    return {
        run() {
            output = axpy(x, y);
            waitForPixel(gpu.context);
        },
        read() {
            expectNoError(gpu.context);
            return output.renderRawOutput();
        },
    };
}

/**
 * @param {Task} task
 * @param {Data} data
 * @returns {Promise<Kernels>}
 */
export async function kernels({ n }, data) {
    await loadScripts("gpu.js/dist/gpu-browser.js");
    const side = Math.sqrt(n);
    return {
        optimizeFloatMemory: () => kernel(data, side, SCALARS, { output: [side, side], optimizeFloatMemory: true }),
        "arrays of 4": () => kernel(data, side, VECTORS, { output: [side / 4, side] }),
    };
}
