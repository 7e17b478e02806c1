// TensorFlow.js, on either API. A tensor moves to the device at its first use, in the layout that
// use wants, and stays there.

import { expectNoError, loadScripts, waitForPixel } from "./peer.js";

/**
 * @typedef {object} Setting
 * @property {number[]} shape of the inputs
 * @property {(...inputs: any[]) => any} work
 */

/**
 * @param {Task} task
 * @returns {Record<string, Setting>}
 */
function settings({ op, n, parameters: { bins } }) {
    const [flat, square] = [[n], [Math.sqrt(n), Math.sqrt(n)]];
    const [zero, one, three] = [0, 1, 3].map((value) => tf.tensor([[[[value]]]]));
    const [factor, noWeights] = [tf.scalar(3), tf.tensor([])];
    /** @type {Setting["work"]} */
    const axpy = (x, y) => tf.add(tf.mul(x, factor), y);
    /** @type {Setting["work"]} */
    const byRows = (x) => tf.sum(tf.sum(x, 1));
    /** @type {Record<string, Record<string, Setting>>} */
    const byOp = {
        axpy: {
            "mul and add, flat": { shape: flat, work: axpy },
            "mul and add, square": { shape: square, work: axpy },
            batchNorm: { shape: [1, 1, ...square], work: (x, y) => tf.batchNorm(x, zero, one, y, three, 0) },
        },
        sum: {
            sum: { shape: flat, work: tf.sum },
            "sum of 16 rows": { shape: [16, n / 16], work: byRows },
            "sum of a square's rows": { shape: square, work: byRows },
        },
        inclusive: { cumsum: { shape: flat, work: tf.cumsum } },
        count: { bincount: { shape: flat, work: (x) => tf.bincount(x, noWeights, bins) } },
    };
    return byOp[op];
}

/**
 * @param {Task} task
 * @param {Data} data
 * @param {Setting} setting
 * @returns {Kernel}
 */
function kernel({ api, type }, { inputs }, { shape, work }) {
    const tensors = inputs.map((values) => tf.tensor(type === "f32" ? values : new Int32Array(values), shape));
    const backend = tf.backend();
    /** @type {any} */
    let output;
    return {
        run() {
            output?.dispose();
            output = tf.tidy(() => work(...tensors));
            if (api === "webgl") return waitForPixel(backend.gpgpu.gl);
            backend.ensureCommandEncoderReady();
            backend.endComputePassEncoder();
            backend.submitQueue();
            return backend.queue.onSubmittedWorkDone();
        },
        read() {
            if (api === "webgl") expectNoError(backend.gpgpu.gl);
            return output.data();
        },
    };
}

/**
 * @param {Task} task
 * @param {Data} data
 * @returns {Promise<Kernels>}
 */
export async function kernels(task, data) {
    const { api } = task;
    await loadScripts(
        "@tensorflow/tfjs-core/dist/tf-core.es2017.min.js",
        `@tensorflow/tfjs-backend-${api}/dist/tf-backend-${api}.es2017.min.js`,
    );
    tf.enableProdMode();
    tf.env().set(`${api.toUpperCase()}_CPU_FORWARD`, false);
    if (!(await tf.setBackend(api))) throw new Error(`TensorFlow.js could not start on ${api}`);
    const all = Object.entries(settings(task));
    return Object.fromEntries(all.map(([name, setting]) => [name, () => kernel(task, data, setting)]));
}
