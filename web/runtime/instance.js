// Runs the compiled program in this Web Worker.

import { browserName, clockStepMs } from "./browser.js";
import { WORKING_FOLDER, writeFiles } from "./files.js";
import createProgram from "./gpgpu-bench.js";

/**
 * @typedef {object} Setup
 * @property {WebAssembly.Module} module
 * @property {import("./files.js").UserFiles} files
 * @property {(byte: number) => void} stdout
 * @property {(byte: number) => void} stderr
 * @property {(message: string) => void} onCrash
 * @property {Partial<Bindings>} bindings what the *_library.js files call
 */

/** @param {unknown} error */
function describe(error) {
    return error instanceof Error ? error.message : String(error);
}

/**
 * @param {Setup} setup
 * @returns {Promise<import("./gpgpu-bench.js").Program>}
 */
export async function loadProgram({ module, files, stdout, stderr, onCrash, bindings }) {
    // A trap, or a throw from a binding, ends up here too.
    addEventListener("unhandledrejection", (event) => onCrash(describe(event.reason)));
    const program = await createProgram({
        ...bindings,
        browser: { browserName, clockStepMs },
        stdout,
        stderr,
        onAbort: () => onCrash("it aborted"),
        instantiateWasm(imports, receive) {
            WebAssembly.instantiate(module, imports).then(receive);
            return {};
        },
    });
    program.FS.mkdir(WORKING_FOLDER);
    program.FS.chdir(WORKING_FOLDER);
    for (const [path, blob] of Object.entries(files)) {
        writeFiles(program.FS, new Map([[path, new Uint8Array(await blob.arrayBuffer())]]));
    }
    return program;
}

/**
 * @param {import("./gpgpu-bench.js").Program} program
 * @param {string[]} args
 * @returns {Promise<number>} the exit status
 */
export async function runProgram(program, args) {
    const words = ["gpgpu-bench", ...args].map((word) => program.allocateUTF8(word));
    const argv = new Uint8Array(Uint32Array.of(...words, 0).buffer);
    try {
        return await program.ccall("main", "number", ["number", "array"], [words.length, argv], {
            async: true,
        });
    } catch (thrown) {
        const { name, status } = Object(thrown);
        if (name === "ExitStatus") return status; // from exit()
        throw thrown;
    }
}
