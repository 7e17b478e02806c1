// deck.gl's WebGLAggregator and HeatmapLayer. Each goes on to find the range of its result, for
// colouring. gpgpu-bench does not, so that pass is left out here.

import { expectNoError, loadScripts, waitForPixel } from "./peer.js";

const PIXELS_A_CELL = 2; // HeatmapLayer's own
const CHECKED_CELLS = 16;
// The rasteriser snaps each sprite, and a cell adds up to half a million of them in f32.
const HEAT_TOLERANCE = 0.01;

/** @typedef {{handle: WebGLFramebuffer, width: number, height: number}} Framebuffer */

/**
 * @param {WebGL2RenderingContext} gl
 * @param {Framebuffer} target
 * @param {() => void} draw
 * @param {number} channel of the target, that has the result
 * @returns {Kernel}
 */
function drawingKernel(gl, { handle, width, height }, draw, channel) {
    return {
        run() {
            draw();
            gl.bindFramebuffer(gl.READ_FRAMEBUFFER, handle);
            waitForPixel(gl);
        },
        read() {
            const texels = new Float32Array(4 * width * height);
            gl.bindFramebuffer(gl.READ_FRAMEBUFFER, handle);
            gl.readPixels(0, 0, width, height, gl.RGBA, gl.FLOAT, texels);
            expectNoError(gl);
            return texels.filter((_, i) => i % 4 === channel);
        },
    };
}

/**
 * @param {object} props
 * @returns {Promise<any>} a Deck that has drawn its layers once
 */
function startDeck(props) {
    return new Promise((resolve, onError) => {
        const onAfterRender = () => {
            started.animationLoop.stop();
            resolve(started);
        };
        const started = new deck.Deck({ ...props, onError, onAfterRender });
    });
}

/**
 * @param {Task} task
 * @param {Data} data
 */
async function aggregator({ n, parameters: { bins, grid } }, { inputs: [values] }) {
    const { device } = await startDeck({ width: 1, height: 1 });
    const [format, input, bin] = grid ? ["float32x2", "vec2", "ivec2"] : ["sint32", "int", "int"];
    const buffer = device.createBuffer({ data: values });
    const { binSorter } = new deck.WebGLAggregator(device, {
        dimensions: grid ? 2 : 1,
        channelCount: 1,
        bufferLayout: [{ name: "value", format, stepMode: "vertex" }],
        vs: `in ${input} value;
             void getBin(out ${bin} id) { id = ${bin}(${grid ? "floor(value)" : "value"}); }
             void getValue(out float weight) { weight = 1.0; }`,
        pointCount: n,
        binIdRange: (grid ?? [bins]).map((/** @type {number} */ end) => [0, end]),
        attributes: { value: { getValue: () => ({ value: buffer }) } },
    });
    return drawingKernel(device.gl, binSorter.binsFBO, () => binSorter.update(["SUM"]), 3);
}

/**
 * The layer's Gaussian is narrower than gpgpu-bench's, and is centred on the point and not on its
 * cell. So cells along the diagonal are held to the layer's own formula, summed in doubles.
 * @param {ArrayLike<number>} cells
 * @param {Task} task
 * @param {Data} data
 */
function checkHeat(cells, { parameters: { grid, radius } }, { inputs: [points] }) {
    for (let k = 0; k < CHECKED_CELLS; k++) {
        const [x, y] = [k, CHECKED_CELLS - 1 - k].map((at) => Math.round((at * (grid[0] - 1)) / (CHECKED_CELLS - 1)));
        let sum = 0;
        for (let i = 0; i < points.length; i += 3) {
            const square = ((points[i] - x - 0.5) ** 2 + (points[i + 1] - y - 0.5) ** 2) / radius ** 2;
            if (square <= 1) sum += (points[i + 2] * Math.exp(-square / 0.05555)) / (1.77245385 * 0.166666);
        }
        const cell = cells[y * grid[0] + x];
        if (!(Math.abs(cell - sum) <= HEAT_TOLERANCE * sum)) {
            throw new Error(`cell (${x}, ${y}) is ${cell}, and should be ${sum}`);
        }
    }
}

/**
 * @param {Task} task
 * @param {Data} data
 * @returns {Promise<Kernel>}
 */
async function heatmap({ n, parameters: { grid: [side], radius } }, { inputs: [points] }) {
    class HeatmapOnDemand extends deck.HeatmapLayer {
        static layerName = "HeatmapOnDemand";
        _updateWeightmap() {}
        _updateMaxWeightValue() {}
        addPoints() {
            super._updateWeightmap();
        }
    }
    const positions = points.map((value, i) => (i % 3 === 2 ? 0 : value));
    const weights = Float32Array.from({ length: n }, (_, i) => points[3 * i + 2]);
    const layer = Reflect.construct(HeatmapOnDemand, [{
        data: { length: n, attributes: { getPosition: { value: positions, size: 3 }, getWeight: weights } },
        radiusPixels: PIXELS_A_CELL * radius,
        weightsTextureSize: side,
    }]);
    const { device } = await startDeck({
        width: PIXELS_A_CELL * side,
        height: PIXELS_A_CELL * side,
        views: new deck.OrthographicView({ flipY: false }),
        initialViewState: { target: [side / 2, side / 2, 0], zoom: Math.log2(PIXELS_A_CELL) },
        layers: [layer],
    });
    const target = layer.state.weightsTransform.bindings[0].framebuffer;
    return { ...drawingKernel(device.gl, target, () => layer.addPoints(), 0), check: checkHeat };
}

/**
 * @param {Task} task
 * @param {Data} data
 * @returns {Promise<Kernels>}
 */
export async function kernels(task, data) {
    await loadScripts(...["core", "layers", "aggregation-layers"].map((name) => `@deck.gl/${name}/dist.min.js`));
    if (task.op === "heatmap") return { HeatmapLayer: () => heatmap(task, data) };
    return { WebGLAggregator: () => aggregator(task, data) };
}
