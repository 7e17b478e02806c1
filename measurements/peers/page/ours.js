// Drives the site's workers by the protocol of bench/worker/protocol.h, as a command would.

const RUNTIME = "/site/runtime";
const TECHNIQUES = { webgl: ["fragment", "feedback", "scatter"], webgpu: ["webgpu"] };

const module = await WebAssembly.compileStreaming(fetch(`${RUNTIME}/gpgpu-bench.wasm`));

/** @param {string} api */
async function startWorker(api) {
    const worker = new Worker(`${RUNTIME}/worker.js`, { type: "module" });
    worker.postMessage({ kind: "start", module, files: {} });

    /**
     * @param {object} request
     * @returns {Promise<any>} the reply, with the files that the worker wrote
     */
    async function ask(request) {
        const line = JSON.stringify({ protocol: 1, ...request });
        worker.postMessage({ kind: "request", line, folders: [] });
        const reply = await new Promise((resolve, reject) => {
            worker.onerror = () => reject(new Error("our worker did not load"));
            worker.onmessage = ({ data }) => {
                if (data.kind === "reply") resolve({ ...JSON.parse(data.line), files: data.files });
                if (data.kind === "crash") reject(new Error(`our worker ended: ${data.cause}`));
                if (data.kind === "await view") worker.postMessage({ kind: "in view", hidings: 0 });
            };
        });
        if (reply.error) throw new Error(reply.error);
        return reply;
    }
    const { device } = await ask({ do: "open", api });
    return { ask, device, end: () => worker.terminate() };
}

/**
 * @param {Task} task
 * @param {string} backend
 */
function beginning({ workload, op, type, n, parameters }, backend) {
    const key = { id: op, workload, op, backend, variant: "tuned", type, n, parameters };
    return { do: "begin", handle: backend, case: key };
}

/**
 * @param {string} backend
 * @param {{status: string, reason: string}} outcome
 */
function expectPass(backend, { status, reason }) {
    if (status !== "pass") throw new Error(`${backend}: ${status}: ${reason}`);
}

/**
 * Takes the arrays from a dump of the task on `cpu`.
 * @param {Task} task
 * @returns {Promise<Data>}
 */
export async function generate(task) {
    const worker = await startWorker("cpu");
    const { outcome, files } = await worker.ask({ ...beginning(task, "cpu"), dump: "dump" });
    worker.end();
    expectPass("cpu", outcome);
    const arrays = (/** @type {RegExp} */ name) =>
        [...files.keys()].filter((path) => name.test(path)).sort().map((path) => npyValues(files.get(path)));
    const [reference] = arrays(/reference\.npy$/);
    return { inputs: arrays(/input\d\.npy$/), reference, hash: outcome.input_hash };
}

/** @param {Uint8Array<ArrayBuffer>} file */
function npyValues(file) {
    const start = 10 + file[8] + 256 * file[9];
    const isFloat = new TextDecoder().decode(file.subarray(10, start)).includes("<f4");
    return new (isFloat ? Float32Array : Uint32Array)(file.buffer, file.byteOffset + start);
}

/**
 * Begins `tuned` on each technique of the task's API. The worker checks each result itself.
 * @param {Task} task
 * @param {Data} data
 * @param {string[]} trials gets a line for each technique that cannot take the task
 */
export async function openOurs(task, data, trials) {
    const { ask, device } = await startWorker(task.api === "webgl" ? "gles" : "webgpu");
    /** @type {Side[]} */
    const sides = [];
    for (const handle of TECHNIQUES[task.api]) {
        const begun = await ask({ ...beginning(task, handle), timing: { dispatch_only: true } });
        if (begun.outcome?.status === "unsupported") {
            trials.push(`gpgpu-bench, ${handle}: unsupported: ${begun.outcome.reason}`);
            continue;
        }
        if (begun.outcome) expectPass(handle, begun.outcome);
        const finish = async () => {
            const { outcome } = await ask({ do: "end", handle });
            expectPass(handle, outcome);
            if (outcome.input_hash !== data.hash) throw new Error(`${handle} had other inputs`);
            side.setting = `${handle} ${outcome.algorithm}`;
        };
        const turn = async (/** @type {number} */ ms) => {
            const reply = await ask({ do: "repeat", handle, phase: "dispatch", turn_ms: ms });
            if (!reply.ms?.length) await finish(); // it has stopped, and this says why
            return reply.ms;
        };
        const side = { name: "gpgpu-bench", setting: handle, firstMs: begun.ms[0], turn, finish };
        sides.push(side);
    }
    return { sides, device: device.name };
}
