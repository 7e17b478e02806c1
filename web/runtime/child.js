// The command's end of one Web Worker that runs worker.js: what a child process is natively.

import { listFolder, TEMPORARY_FOLDER, writeFiles } from "./files.js";

// As ChildState in backends/browser/imports.h.
const IDLE = 0;
const AWAITED = 1;
const TIMED_OUT = 2;

const MAX_LOG = 4096;
const MAX_TICK_MS = 1000;

/**
 * @typedef {object} Parent
 * @property {import("./gpgpu-bench.js").FileSystem} fs
 * @property {WebAssembly.Module} module
 * @property {import("./files.js").UserFiles} files
 * @property {() => boolean} isHidden
 * @property {() => Promise<number>} awaitView gives how often the tab has been hidden
 * @property {() => void} onNews
 */

export class Child {
    state = IDLE;
    /** @type {string | undefined} why it died */
    end;
    /** @type {string | undefined} */
    #reply;
    #log = "";
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    #timer;
    #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    #parent;

    /** @param {Parent} parent */
    constructor(parent) {
        this.#parent = parent;
        this.#worker.onmessage = ({ data }) => this.#receive(data);
        this.#worker.onerror = (event) => {
            event.preventDefault(); // or it would end the command too
            this.#die(event.message || "it did not load");
        };
        this.#post({ kind: "start", module: parent.module, files: parent.files });
    }

    /**
     * @param {string} line
     * @param {number} timeoutS
     */
    send(line, timeoutS) {
        if (this.end) return;
        this.state = AWAITED;
        this.#post({ kind: "request", line, folders: listFolder(this.#parent.fs, TEMPORARY_FOLDER) });
        this.#expireAfter(1000 * timeoutS);
    }

    takeReply() {
        const reply = this.#reply;
        this.#reply = undefined;
        return reply;
    }

    takeLog() {
        const log = this.#log.trimEnd();
        this.#log = "";
        return log;
    }

    kill() {
        clearTimeout(this.#timer);
        this.#worker.onmessage = null;
        this.#worker.terminate();
    }

    /** @param {import("./worker.js").ToWorker} message */
    #post(message) {
        this.#worker.postMessage(message);
    }

    /**
     * Counts in ticks, so that no time passes while the tab is hidden or the device sleeps.
     * @param {number} ms
     */
    #expireAfter(ms) {
        const tick = Math.min(ms, MAX_TICK_MS);
        this.#timer = setTimeout(() => {
            const left = this.#parent.isHidden() ? ms : ms - tick;
            if (left > 0) this.#expireAfter(left);
            else this.#settle(TIMED_OUT);
        }, tick);
    }

    /** @param {number} state */
    #settle(state) {
        clearTimeout(this.#timer);
        if (this.state === AWAITED) this.state = state;
        this.#parent.onNews();
    }

    /** @param {string} cause */
    #die(cause) {
        const last = this.#log.trimEnd().split("\n").at(-1);
        this.end ??= `the worker ended: ${cause}${last ? `; its last words: ${last}` : ""}`;
        this.kill();
        this.#settle(IDLE);
    }

    /** @param {import("./worker.js").FromWorker} message */
    async #receive(message) {
        if (message.kind === "log") {
            this.#log = (this.#log + message.text).slice(-MAX_LOG);
        } else if (message.kind === "await view") {
            this.#post({ kind: "in view", hidings: await this.#parent.awaitView() });
        } else if (message.kind === "crash") {
            this.#die(message.cause);
        } else if (this.state === AWAITED) {
            writeFiles(this.#parent.fs, message.files);
            this.#reply = message.line;
            this.#settle(IDLE);
        }
    }
}
