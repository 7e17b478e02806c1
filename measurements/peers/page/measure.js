// Measures one row of the table. Each library's settings, and our techniques, first take turns
// against each other. The fastest of each then take the turns that are reported.

import { generate, openOurs } from "./ours.js";
import { openKernel } from "./peer.js";

const TURN_MS = 120;
const TRIAL_TURNS = 3;
const TRIAL_TURN_MS = 40;
// A setting gets no more trials once it is this many times slower than the best, unless it is cheap.
const HOPELESS = 1.5;
const CHEAP_MS = 200;
const ROW_MS = 12000; // no reported turn starts after this, once there are three
const ONCE_MS = 20000; // a first run as long as this is a side's only one

/** @type {{name: string, file: string, webgl?: string[], webgpu?: string[]}[]} with their ops */
const PEERS = [
    {
        name: "TensorFlow.js",
        file: "./tensorflow.js",
        webgl: ["axpy", "sum", "inclusive"],
        webgpu: ["axpy", "sum", "inclusive", "count"],
    },
    { name: "gpu.js", file: "./gpujs.js", webgl: ["axpy"] },
    { name: "deck.gl", file: "./deckgl.js", webgl: ["count", "nearest", "heatmap"] },
    { name: "Gridwise", file: "./gridwise.js", webgpu: ["sum", "inclusive"] },
];

/** @param {number[]} values */
function median(values) {
    const sorted = values.toSorted((a, b) => a - b);
    return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * @param {(typeof PEERS)[number]} peer
 * @param {Task} task
 * @param {Data} data
 * @param {string[]} trials gets a line for each setting that fails
 */
async function openPeer({ name, file }, task, data, trials) {
    /** @type {Kernels} */
    const kernels = await (await import(file)).kernels(task, data);
    /** @type {Side[]} */
    const sides = [];
    for (const [setting, create] of Object.entries(kernels)) {
        try {
            sides.push({ name, setting, ...(await openKernel(await create(), task, data)) });
        } catch (error) {
            trials.push(`${name}, ${setting}: ${error}`);
        }
    }
    return sides;
}

/**
 * @param {Side[]} sides
 * @param {string[]} trials gets a line for each
 */
async function fastest(sides, trials) {
    if (sides.length === 0) throw new Error(`a side had no setting that works: ${trials.join("; ")}`);
    const tried = sides.map((side) => ({ side, ms: Infinity }));
    let left = tried;
    for (let turn = 0; turn < TRIAL_TURNS && left.length > 1; turn++) {
        for (const each of left) each.ms = Math.min(each.ms, median(await each.side.turn(TRIAL_TURN_MS)));
        const [best] = left.sort((a, b) => a.ms - b.ms);
        left = left.filter(({ ms }) => ms < Math.max(HOPELESS * best.ms, CHEAP_MS));
    }
    for (const { side, ms } of tried.length > 1 ? tried : []) {
        trials.push(`${side.name}, ${side.setting}: ${ms.toPrecision(4)} ms`);
    }
    return left[0].side;
}

/**
 * @param {Side[]} sides
 * @param {number} turns
 * @returns {Promise<number[][]>} each side's median in each turn
 */
async function takeTurns(sides, turns) {
    const times = sides.map(({ firstMs }) => (firstMs > ONCE_MS ? [firstMs] : []));
    const order = [...sides.keys()].filter((i) => times[i].length === 0);
    const end = performance.now() + ROW_MS;
    for (let turn = 0; turn < turns && (turn < 3 || performance.now() < end); turn++) {
        for (const i of order.reverse()) times[i].push(median(await sides[i].turn(TURN_MS)));
    }
    return times;
}

/** @param {Task} task */
export async function measure(task) {
    /** @type {string[]} */
    const trials = [];
    const data = await generate(task);
    const ours = await openOurs(task, data, trials);
    const sides = [await fastest(ours.sides, trials)];
    for (const peer of PEERS) {
        if (!peer[task.api]?.includes(task.op) || (peer.name === "Gridwise" && !task.hasGridwise)) continue;
        sides.push(await fastest(await openPeer(peer, task, data, trials), trials));
    }
    const times = await takeTurns(sides, task.turns);
    for (const side of sides) await side.finish();
    const browser = /Chrome\/\d+/.exec(navigator.userAgent);
    return {
        sides: sides.map(({ name, setting }, i) => ({ name, setting, ms: times[i] })),
        device: `${browser} on ${ours.device}`,
        trials,
    };
}
