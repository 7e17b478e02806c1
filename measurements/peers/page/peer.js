// What the peers share: loading, waiting, checking and timing.

// One unit in the last place for each of the two operations.
const AXPY_TOLERANCE = 2 ** -22;

/** @param {string[]} paths of scripts in node_modules, in the order that they must run */
export async function loadScripts(...paths) {
    for (const path of paths) {
        await new Promise((onload, reject) => {
            const onerror = () => reject(new Error(`${path} did not load`));
            const script = Object.assign(document.createElement("script"), { onload, onerror });
            script.src = `../node_modules/${path}`;
            document.head.append(script);
        });
    }
}

const pixel = new Float32Array(4);

/**
 * Waits as gpgpu-bench does, by reading one pixel of the result, whose framebuffer is bound.
 * @param {WebGL2RenderingContext} gl
 */
export function waitForPixel(gl) {
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, pixel);
}

/**
 * A read that failed would have returned without waiting.
 * @param {WebGL2RenderingContext} gl
 */
export function expectNoError(gl) {
    const error = gl.getError();
    if (error !== gl.NO_ERROR) throw new Error(`WebGL error 0x${error.toString(16)}`);
}

/**
 * @param {ArrayLike<number>} values
 * @param {Task} task
 * @param {Data} data
 */
function checkAgainstReference(values, { op }, { inputs: [x, y], reference }) {
    for (let i = 0; i < reference.length; i++) {
        const bound = op === "axpy" ? AXPY_TOLERANCE * (3 * Math.abs(x[i]) + Math.abs(y[i])) : 0;
        if (!(Math.abs(values[i] - reference[i]) <= bound)) {
            throw new Error(`element ${i} is ${values[i]}, and should be ${reference[i]}`);
        }
    }
}

/**
 * @param {Kernel} kernel
 * @param {Task} task
 * @param {Data} data
 * @returns {Promise<Omit<Side, "name" | "setting">>}
 */
export async function openKernel(kernel, task, data) {
    const turn = async (/** @type {number} */ ms) => {
        const times = [];
        const end = performance.now() + ms;
        do {
            const start = performance.now();
            await kernel.run();
            times.push(performance.now() - start);
        } while (performance.now() < end);
        return times;
    };
    const finish = async () => (kernel.check ?? checkAgainstReference)(await kernel.read(), task, data);
    const [firstMs] = await turn(0);
    await finish();
    return { firstMs, turn, finish };
}
