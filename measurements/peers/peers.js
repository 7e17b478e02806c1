// The peers' kernels, and the browser that runs them.

import { accessSync, constants } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

/**
 * Each peer in the fastest settings we found for it. Where that depends on the size there is
 * more than one entry, each with its row in the report.
 * @type {Contender[]}
 */
export const CONTENDERS = [
  { workload: "map", peer: "TensorFlow.js", label: "square", shape: "square" },
  { workload: "map", peer: "gpu.js", label: "packed", settings: { optimizeFloatMemory: true } },
  { workload: "reduce", peer: "TensorFlow.js", label: "square", shape: "square" },
  { workload: "reduce", peer: "TensorFlow.js", label: "flat", shape: "flat" },
  { workload: "scan", peer: "TensorFlow.js", label: "flat", shape: "flat" },
];

const BUNDLES = {
  "TensorFlow.js": [
    "node_modules/@tensorflow/tfjs-core/dist/tf-core.es2017.min.js",
    "node_modules/@tensorflow/tfjs-backend-webgl/dist/tf-backend-webgl.es2017.min.js",
  ],
  "gpu.js": ["node_modules/gpu.js/dist/gpu-browser.js"],
};

// These take WebGL to the system's GLES driver, the one gpgpu-bench uses, instead of SwiftShader.
const DRIVER_FLAGS = ["--use-gl=angle", "--use-angle=gles-egl", "--ignore-gpu-blocklist"];
// Nothing here needs a network, so the browser's own background requests resolve nowhere.
const OFFLINE_FLAG = "--host-resolver-rules=MAP * ~NOTFOUND";

/** @param {string} path */
function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

function findChromium() {
  const path = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")])
    .find(isExecutable);
  if (!path) throw new Error("chromium is not on PATH");
  return path;
}

/**
 * Times and checks one contender in a browser process of its own.
 * @param {Contender} contender
 * @param {number} side
 * @returns {Promise<{samplesMs: number[], renderer: string}>}
 */
export async function measurePeer(contender, side) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: [...DRIVER_FLAGS, OFFLINE_FLAG],
    chromiumSandbox: process.getuid?.() !== 0, // Chromium refuses to sandbox itself as root
  });
  try {
    const page = await browser.newPage();
    for (const script of [...BUNDLES[contender.peer], "page.js"]) {
      await page.addScriptTag({ path: fileURLToPath(new URL(script, import.meta.url)) });
    }
    const inPage = (/** @type {[Contender, number]} */ args) => globalThis.measure(...args);
    return await page.evaluate(inPage, [contender, side]);
  } catch (cause) {
    throw new Error(`${contender.peer} ${contender.workload}: ${cause}`, { cause });
  } finally {
    await browser.close();
  }
}
