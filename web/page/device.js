// Shows what `gpgpu-bench devices --json` finds.

import { browserName, startCommand } from "./runtime/program.js";
import { byId, make } from "./dom.js";

/**
 * @typedef {object} Device
 * @property {string} api
 * @property {string} name
 * @property {string} driver
 * @property {string} kind
 * @property {Record<string, number>} [capabilities]
 *
 * @typedef {{devices: Device[], missing: Record<string, string>}} Inventory
 */

const APIS = [
  { api: "gles", title: "WebGL 2", runs: "Fragment shaders, transform feedback and blended points" },
  { api: "webgpu", title: "WebGPU", runs: "Compute shaders" },
];

const NEEDS_HTTPS = "browsers offer WebGPU only over HTTPS or from localhost, and this page came " +
  "over plain HTTP. Put its folder on any HTTPS host, or forward its port to this device's " +
  "localhost, as adb reverse does";
const SOFTWARE = "This browser draws with a software driver, on the CPU. Checks still count, but " +
  "the timings do not carry over to a GPU.";
const CANNOT_START = "The program did not start. It needs WebAssembly SIMD and module workers, " +
  "as in Chrome 91, Firefox 114 or Safari 17.";

/** @returns {Promise<Inventory>} */
async function takeInventory() {
  const printed = { stdout: "", stderr: "" };
  const onOutput = (/** @type {string} */ text, /** @type {"stdout" | "stderr"} */ stream) => {
    printed[stream] += text;
  };
  await startCommand({ args: ["devices", "--json"], onOutput }).done;
  if (!printed.stdout) throw new Error(printed.stderr);
  return JSON.parse(printed.stdout);
}

/** @param {Device} device */
function capabilityList({ name, driver, capabilities = {} }) {
  const rows = Object.entries(capabilities).flatMap(([capability, value]) => [
    make("dt", {}, capability),
    make("dd", {}, ["no", "yes"][value] ?? value.toLocaleString("en")),
  ]);
  return make("details", {}, make("summary", {}, "Features and limits"),
              make("p", { className: "note" }, `${name}; ${driver}`), make("dl", {}, ...rows));
}

/**
 * @param {(typeof APIS)[number]} row
 * @param {Inventory} inventory
 */
function apiRow({ api, title, runs }, { devices, missing }) {
  const device = devices.find((found) => found.api === api);
  const absence = api === "webgpu" && !isSecureContext ? NEEDS_HTTPS : missing[api];
  return make("li", { id: `api-${api}`, className: device ? "has" : "lacks" },
              make("h3", {}, title, " ", make("span", {}, device ? "available" : "not available")),
              make("p", {}, device ? `${runs}.` : `${runs} cannot run: ${absence}.`),
              ...(device ? [capabilityList(device)] : []));
}

export async function showDevice() {
  const facts = byId("device-facts", HTMLElement);
  facts.replaceChildren(make("p", { className: "note" }, "Looking for the GPU…"));
  try {
    const inventory = await takeInventory();
    const { devices } = inventory;
    facts.replaceChildren(make("p", { id: "device-name" }, devices[0]?.name ?? "No GPU is in reach"),
                          make("p", { id: "browser-name", className: "note" }, browserName()),
                          make("ul", {}, ...APIS.map((row) => apiRow(row, inventory))));
    if (devices.some(({ kind }) => kind === "software")) {
      facts.append(make("p", { className: "warning" }, SOFTWARE));
    }
  } catch (error) {
    facts.replaceChildren(make("p", { className: "problem" }, `${CANNOT_START}\n${error}`));
  }
}
