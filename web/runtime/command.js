// The Web Worker that runs a command. As natively, it opens no device, and has children that do.

import { Child } from "./child.js";
import { Clock } from "./clock.js";
import { fromOutputFolder, takeFiles } from "./files.js";
import { loadProgram, runProgram } from "./instance.js";
import { Signal } from "./signal.js";
import { lineReader } from "./terminal.js";
import { zipFolder } from "./zip.js";

/**
 * @typedef {{kind: "start", module: WebAssembly.Module, args: string[],
 *            files: import("./files.js").UserFiles}} Start
 * @typedef {Start | {kind: "stop"} | {kind: "visibility", hidden: boolean}} FromPage
 * @typedef {{kind: "output", text: string, stream: "stdout" | "stderr"}
 *     | {kind: "progress", progress: import("./program.js").Progress}
 *     | {kind: "exit", result: import("./program.js").CommandResult}
 *     | {kind: "crash", message: string}} ToPage
 */

const clock = new Clock(); // paused while the tab is hidden
/** @type {Signal<void>} */
const news = new Signal();
/** @type {Signal<void>} */
const shown = new Signal();
let hidings = 0;
let isStopped = false;

/** @param {ToPage} message */
function tell(message) {
    postMessage(message);
}

/** @param {"stdout" | "stderr"} stream */
function forward(stream) {
    return lineReader(
        (text) => tell({ kind: "output", text, stream }),
        (text) => {
            const [, done = 0, total = 0] = /^\[(\d+)\/(\d+)\]/.exec(text) ?? [];
            tell({ kind: "progress", progress: { text, done: Number(done), total: Number(total) } });
        },
    );
}

async function awaitView() {
    while (clock.isPaused) await shown.next();
    return hidings;
}

/** @param {Start} start */
async function run({ module, args, files }) {
    /** @type {CommandBindings} */
    const command = {
        children: [],
        startChild: () =>
            new Child({
                fs: program.FS,
                module,
                files,
                isHidden: () => clock.isPaused,
                awaitView,
                onNews: () => news.give(),
            }),
        awaitNews: () => news.next(),
        isStopped: () => isStopped,
    };
    const program = await loadProgram({
        module,
        files,
        stdout: forward("stdout"),
        stderr: forward("stderr"),
        onCrash: (cause) => tell({ kind: "crash", message: `gpgpu-bench ended: ${cause}` }),
        bindings: { clock, command },
    });
    const status = await runProgram(program, args);
    const written = takeFiles(program.FS, ["."], files);
    const offered = args[0] === "export" ? await zipFolder(written) : fromOutputFolder(written);
    tell({ kind: "exit", result: { status, files: offered } });
}

onmessage = (/** @type {MessageEvent<FromPage>} */ { data }) => {
    if (data.kind === "start") {
        run(data);
    } else if (data.kind === "stop") {
        isStopped = true;
        news.give();
    } else if (data.hidden) {
        hidings++;
        clock.pause();
    } else {
        clock.resume();
        shown.give();
    }
};
