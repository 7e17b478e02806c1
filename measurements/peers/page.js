// Runs in the browser, after the peers' bundles: builds one contender's inputs on the device,
// times its kernel and checks the result.

/**
 * @typedef {object} Kernel
 * @property {WebGL2RenderingContext} gl
 * @property {() => any} submit  queues the work and returns its output, still on the device
 * @property {(output: any) => ArrayLike<number>} read
 * @property {(output: any) => void} release
 */

const WARM_UP_RUNS = 2;
const MIN_SAMPLES = 3;
const MIN_SAMPLING_MS = 700;

// The bound that gpgpu-bench holds its own f32 sums to, relative to the sum of the magnitudes.
const SUM_TOLERANCE = 2 ** -14;
// One unit in the last place for each of the two operations.
const AXPY_TOLERANCE = 2 ** -22;

/**
 * Returns n values in [0, 1), the same for a given seed everywhere.
 * @param {number} n
 * @param {number} seed
 */
function uniformValues(n, seed) {
  let state = seed;
  return Float32Array.from({ length: n }, () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) / 2 ** 24;
  });
}

/**
 * @param {Contender} contender
 * @param {number} side
 * @param {Float32Array} x
 * @param {Float32Array} y
 * @returns {Promise<Kernel>}
 */
async function tensorflowKernel({ workload, shape }, side, x, y) {
  tf.env().set("WEBGL_CPU_FORWARD", false);
  if (!(await tf.setBackend("webgl"))) {
    throw new Error("TensorFlow.js could not start its WebGL backend");
  }
  tf.enableProdMode();

  // A tensor moves to the device at its first use, in the warm-up, and stays there.
  const dimensions = shape === "square" ? [side, side] : [side * side];
  const xs = tf.tensor(x, dimensions);
  const ys = tf.tensor(y, dimensions);
  const three = tf.scalar(3);
  /** @type {Record<string, () => unknown>} */
  const operations = {
    map: () => tf.add(tf.mul(xs, three), ys),
    reduce: () => tf.sum(xs),
    scan: () => tf.cumsum(xs),
  };
  return {
    gl: tf.backend().getGPGPUContext().gl,
    submit: () => tf.tidy(operations[workload]),
    read: (output) => output.dataSync(),
    release: (output) => output.dispose(),
  };
}

/**
 * @param {Contender} contender
 * @param {number} side
 * @param {Float32Array} x
 * @param {Float32Array} y
 * @returns {Kernel}
 */
function gpujsKernel({ settings }, side, x, y) {
  const gpu = new GPU.GPU({ mode: "webgl2" });
  const create = (/** @type {Function} */ source) =>
    gpu.createKernel(source, {
      output: [side, side],
      pipeline: true,
      precision: "single",
      tactic: "precision",
      ...settings,
    });
  // Only a kernel's output stays on the device, so each input passes through a copy kernel.
  const [xs, ys] = [x, y].map((values) =>
    create(/** @this {any} @param {number[][]} source */ function (source) {
      return source[this.thread.y][this.thread.x];
    })(GPU.input(values, [side, side])),
  );
  const axpy = create(/** @this {any} @param {number[][]} a @param {number[][]} b */ function (a, b) {
    return 3 * a[this.thread.y][this.thread.x] + b[this.thread.y][this.thread.x];
  });
  return {
    gl: gpu.context,
    submit: () => axpy(xs, ys),
    read: (output) => {
      const values = new Float32Array(side * side);
      for (const [i, row] of output.toArray().entries()) values.set(row, i * side);
      return values;
    },
    release: () => {}, // the kernel owns its output texture and reuses it
  };
}

/**
 * Returns a function that blocks until the queued work is done. Chromium's finish() only flushes
 * and its fences signal between tasks, so this reads one pixel of whatever was drawn last.
 * @param {WebGL2RenderingContext} gl
 */
function completionWaiter(gl) {
  const pixel = new Float32Array(4);
  return () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, pixel);
}

/**
 * Throws unless every element is within the tolerance of a double-precision reference.
 * @param {string} workload
 * @param {ArrayLike<number>} actual
 * @param {Float32Array} x
 * @param {Float32Array} y
 */
function check(workload, actual, x, y) {
  /** @type {(i: number, expected: number, tolerance: number) => void} */
  const expectClose = (i, expected, tolerance) => {
    if (!(Math.abs(actual[i] - expected) <= tolerance * expected)) {
      throw new Error(`element ${i} is ${actual[i]}, expected ${expected}`);
    }
  };
  let sum = 0;
  for (let i = 0; i < x.length; i++) {
    sum += x[i];
    if (workload === "map") expectClose(i, 3 * x[i] + y[i], AXPY_TOLERANCE);
    if (workload === "scan") expectClose(i, sum, SUM_TOLERANCE);
  }
  if (workload === "reduce") expectClose(0, sum, SUM_TOLERANCE);
}

/**
 * Times one contender on side × side elements, from its first GL call to completion.
 * @param {Contender} contender
 * @param {number} side
 */
globalThis.measure = async (contender, side) => {
  const x = uniformValues(side * side, 1);
  const y = uniformValues(side * side, 2);
  const createKernel = { "TensorFlow.js": tensorflowKernel, "gpu.js": gpujsKernel }[contender.peer];
  const { gl, submit, read, release } = await createKernel(contender, side, x, y);
  const wait = completionWaiter(gl);

  /** @type {unknown} */
  let output;
  const run = () => {
    if (output) release(output);
    const start = performance.now();
    output = submit();
    wait();
    return performance.now() - start;
  };

  for (let i = 0; i < WARM_UP_RUNS; i++) run();
  const samplesMs = [];
  const deadline = performance.now() + MIN_SAMPLING_MS;
  while (samplesMs.length < MIN_SAMPLES || performance.now() < deadline) samplesMs.push(run());

  // A read that failed would have returned without waiting.
  const error = gl.getError();
  if (error !== gl.NO_ERROR) throw new Error(`WebGL error 0x${error.toString(16)}`);
  check(contender.workload, read(output), x, y);

  const unmasked = gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL;
  return { samplesMs, renderer: gl.getParameter(unmasked ?? gl.RENDERER) };
};
