// Translates a compute shader from GLSL to WGSL: glslang makes SPIR-V of it, which Tint reads.
// web/translators.sh puts both in translator/, and they load with this module.

/** Translation, in backends/webgpu/imports.h. */
const TRANSLATED = 0;
const INVALID_GLSL = 1;
const BEYOND_WGSL = 2;

/**
 * @typedef {{compileGLSL(source: string, stage: string): Uint32Array}} Glslang
 * @typedef {object} Tint
 * @property {Uint8Array} HEAPU8
 * @property {(bytes: number) => number} _malloc
 * @property {(address: number) => void} _free
 * @property {(address: number, bytes: number) => void} _spirv_to_wgsl
 * @property {(address: number, bytes: number) => void} _return_string_callback
 */

/** @type {string[]} Both print their errors. */
let log = [];

/**
 * Starts an Emscripten module. It comes back in a list, as a promise would wait for its `then`.
 * @template Module
 * @param {string} name
 * @returns {Promise<[Module]>}
 */
async function load(name) {
    const address = new URL(`translator/${name}`, import.meta.url);
    const [script, code] = await Promise.all([import(`${address}.js`), fetch(`${address}.wasm`)]);
    const wasmBinary = await code.arrayBuffer();
    /** @param {string} line */
    const print = (line) => line.trim() && log.push(line);
    return new Promise((resolve, onAbort) => {
        script.default({
            wasmBinary,
            print,
            printErr: print,
            onAbort,
            /** @this {Module} */
            onRuntimeInitialized() {
                resolve([this]);
            },
        });
    });
}

const [[glslang], [tint]] = await Promise.all([
    /** @type {Promise<[Glslang]>} */ (load("glslang")),
    /** @type {Promise<[Tint]>} */ (load("twgsl")),
]);

/** @param {Uint32Array} spirv */
function spirvToWgsl(spirv) {
    let wgsl = "";
    tint._return_string_callback = (address, bytes) => {
        wgsl = new TextDecoder().decode(tint.HEAPU8.subarray(address, address + bytes));
    };
    const address = tint._malloc(spirv.byteLength);
    tint.HEAPU8.set(new Uint8Array(spirv.buffer), address);
    tint._spirv_to_wgsl(address, spirv.byteLength);
    tint._free(address);
    return wgsl;
}

/**
 * @param {string} glsl
 * @returns {{outcome: number, text: string}} The WGSL, or else what the translator printed.
 */
export function translate(glsl) {
    log = [];
    let spirv;
    try {
        spirv = glslang.compileGLSL(glsl, "compute");
    } catch (error) {
        return { outcome: INVALID_GLSL, text: log.join("\n") || String(error) };
    }
    log = [];
    // Tint returns as much as it made, even after an error.
    const text = spirvToWgsl(spirv);
    return log.length ? { outcome: BEYOND_WGSL, text: log[0] } : { outcome: TRANSLATED, text };
}
