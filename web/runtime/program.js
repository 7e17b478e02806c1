// Runs gpgpu-bench's commands in Web Workers. This is all that a page needs to import.

export { browserName, clockStepMs } from "./browser.js";

/**
 * @typedef {object} Progress
 * @property {string} text the line that a terminal would show; empty when it is cleared
 * @property {number} done cases, of `total`; both are 0 if the line counts none
 * @property {number} total
 */

/**
 * @typedef {object} CommandOptions
 * @property {string[]} args as on the command line, after the program's name
 * @property {Record<string, Blob>} [files] by the relative paths that `args` give them
 * @property {(text: string, stream: "stdout" | "stderr") => void} [onOutput] gets whole lines
 * @property {(progress: Progress) => void} [onProgress]
 */

/**
 * @typedef {object} CommandResult
 * @property {number} status the exit status
 * @property {import("./files.js").Files} files those that it wrote, by path from its output folder;
 *     for `export`, that folder as one zip file
 */

/**
 * @typedef {object} Command
 * @property {() => void} stop ends it as Ctrl-C does, with a record and a report of what is done
 * @property {Promise<CommandResult>} done rejects if the program cannot be loaded, or crashes
 */

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

// Not compileStreaming, which needs the host to know the file's media type.
async function compile() {
    const response = await fetch(new URL("gpgpu-bench.wasm", import.meta.url));
    if (!response.ok) {
        throw new Error(`gpgpu-bench.wasm did not load (HTTP status ${response.status})`);
    }
    return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @param {Worker} worker
 * @param {CommandOptions} options
 * @returns {Promise<CommandResult>}
 */
function run(worker, { args, files = {}, onOutput, onProgress }) {
    return new Promise((resolve, reject) => {
        worker.onerror = (event) => reject(new Error(event.message || "a worker did not load"));
        worker.onmessage = (/** @type {MessageEvent<import("./command.js").ToPage>} */ { data }) => {
            if (data.kind === "output") onOutput?.(data.text, data.stream);
            else if (data.kind === "progress") onProgress?.(data.progress);
            else if (data.kind === "exit") resolve(data.result);
            else reject(new Error(data.message));
        };
        compiled ??= compile();
        compiled.then(
            (module) => worker.postMessage({ kind: "start", module, args, files }),
            (error) => {
                compiled = undefined;
                reject(error);
            },
        );
    });
}

/**
 * A command that times anything pauses while the tab is hidden.
 * @param {CommandOptions} options
 * @returns {Command}
 */
export function startCommand(options) {
    const worker = new Worker(new URL("command.js", import.meta.url), { type: "module" });
    const tellVisibility = () =>
        worker.postMessage({ kind: "visibility", hidden: document.hidden });
    if (options.args[0] !== "check") {
        document.addEventListener("visibilitychange", tellVisibility);
        tellVisibility();
    }
    return {
        stop: () => worker.postMessage({ kind: "stop" }),
        done: run(worker, options).finally(() => {
            document.removeEventListener("visibilitychange", tellVisibility);
            worker.terminate();
        }),
    };
}
