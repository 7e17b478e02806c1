// A Web Worker that runs the program's `worker` command, and so holds a device. child.js drives it.

import { Clock } from "./clock.js";
import { makeFolder, takeFiles, TEMPORARY_FOLDER } from "./files.js";
import { loadProgram, runProgram } from "./instance.js";
import { Signal } from "./signal.js";
import { lineReader } from "./terminal.js";
import { WebGl } from "./webgl.js";
import * as webgpu from "./webgpu.js";

/**
 * @typedef {import("./files.js").Files} Files
 * @typedef {import("./files.js").UserFiles} UserFiles
 * @typedef {{kind: "start", module: WebAssembly.Module, files: UserFiles}} Start
 * @typedef {{kind: "request", line: string, folders: string[]}} Request
 * @typedef {Start | Request | {kind: "in view", hidings: number}} ToWorker
 * @typedef {{kind: "reply", line: string, files: Files} | {kind: "log", text: string}
 *     | {kind: "await view"} | {kind: "crash", cause: string}} FromWorker
 */

const CONTEXT_LOST = "the WebGL context was lost";

const clock = new Clock();
const webgl = new WebGl();
/** @type {Signal<Request>} */
const requests = new Signal();
/** @type {Signal<number>} */
const inView = new Signal();
let nextRequest = requests.next();
let knownHidings = 0;

/** @param {FromWorker} message */
function tell(message) {
    postMessage(message);
}

// On a lost context every call fails in some way of its own, or seems to succeed at once.
/** @param {string} cause */
function crash(cause) {
    tell({ kind: "crash", cause: webgl.context?.isContextLost() ? CONTEXT_LOST : cause });
}

// This worker hears nothing while it computes, so it asks afterwards.
async function wasHidden() {
    const before = knownHidings;
    clock.pause();
    tell({ kind: "await view" });
    knownHidings = await inView.next();
    clock.resume();
    return knownHidings !== before;
}

// A browser may notice that the context is lost only between tasks.
function nextTask() {
    const { port1, port2 } = new MessageChannel();
    port1.postMessage(null);
    return new Promise((resolve) => (port2.onmessage = resolve)).then(() => port2.close());
}

/**
 * @param {import("./gpgpu-bench.js").FileSystem} fs
 * @param {UserFiles} given
 * @param {string | undefined} reply
 */
async function exchange(fs, given, reply) {
    if (reply !== undefined) {
        await nextTask();
        if (webgl.context?.isContextLost()) throw new Error(CONTEXT_LOST);
        tell({ kind: "reply", line: reply, files: takeFiles(fs, [".", TEMPORARY_FOLDER], given) });
    }
    const { line, folders } = await nextRequest;
    nextRequest = requests.next();
    for (const folder of folders) makeFolder(fs, folder);
    return line;
}

/** @param {Start} start */
async function run({ module, files }) {
    const log = lineReader((text) => tell({ kind: "log", text }));
    /** @type {WorkerBindings} */
    const worker = { wasHidden, exchange: (reply) => exchange(program.FS, files, reply) };
    const program = await loadProgram({
        module,
        files,
        stdout: log,
        stderr: log,
        onCrash: crash,
        bindings: { clock, worker, webgl, webgpu },
    });
    await runProgram(program, ["worker"]);
}

onmessage = (/** @type {MessageEvent<ToWorker>} */ { data }) => {
    if (data.kind === "start") run(data);
    else if (data.kind === "request") requests.give(data);
    else inView.give(data.hidings);
};
