// Commands to start from. They only fill in the command box: the program judges what is in it.

import { quoted } from "./words.js";

/** @typedef {{label: string, command: string}} Suggestion */

/** @type {(Suggestion | {label: string, kernel: string})[]} a kernel is one of examples/kernels */
export const EXAMPLES = [
  { label: "Kernel: dot product", kernel: "dot.glsl" },
  { label: "Kernel: blur in two passes", kernel: "blur_rows.glsl" },
  { label: "Kernel: Jacobi iteration", kernel: "jacobi.glsl" },
  { label: "Kernel: N-body", kernel: "nbody.glsl" },
  { label: "Kernel: half-float tone mapping", kernel: "tone_map.glsl" },
  { label: "Heat map of 100,000 points", command: "run --op heatmap --size 100000" },
  { label: "Colour histograms of video", command: "run --op channels --fps 30" },
  { label: "Thousands of checks", command: "check" },
];

export const FIRST_COMMAND = "run --workload scan --size 2^16,2^20";

export const NEW_KERNEL = `// Runs once for each element p.
void thread(ivec3 p)
{
    result = 2.0 * a(p) + 1.0;
}
`;

/**
 * An example's opening comment has its command, indented. Only the native program compiles C.
 * @param {string} text
 */
export function exampleCommand(text) {
  const lines = [...text.matchAll(/^\/\/ {3,}(.*)/gm)].map(([, line]) => line);
  return lines.join(" ").replace("gpgpu-bench ", "").replace(/ --cpu \S+/, "");
}

/** @param {string} name */
export function isKernel(name) {
  return /\.glsl$/i.test(name);
}

/**
 * What a file of that name is most likely for comes first.
 * @param {string} name
 * @returns {Suggestion[]}
 */
export function suggestionsFor(name) {
  const file = quoted(name);
  const run = (/** @type {string} */ label, /** @type {string} */ options) =>
    ({ label, command: `run ${options} --input ${file}` });
  const histogram = run("Histogram", "--workload histogram");
  const heatMap = run("Heat map", "--op heatmap --extent auto");
  if (isKernel(name)) return [];
  if (/\.json$/i.test(name)) return [{ label: "Report", command: `report ${file} -o report` }];
  if (/\.(png|jpe?g)$/i.test(name)) {
    return [run("Colour histogram", "--op channels"), { ...histogram, label: "Luma histogram" }];
  }
  if (/\.(csv|tsv|txt)$/i.test(name)) return [heatMap, histogram];
  return [histogram, run("Sum", "--workload reduce"), run("Prefix sum", "--workload scan"), heatMap];
}

/**
 * Gives a kernel the user's last image or array, or else generated values.
 * @param {string} kernel
 * @param {string[]} names of the user's files
 */
export function kernelCommand(kernel, names) {
  const data = names.findLast((name) => /\.(png|jpe?g|npy)$/i.test(name));
  const input = data ? `a:f32=${quoted(data)}` : "a:f32 --size 2^16,2^20";
  return `run --input ${input} ${passOptions(kernel, "result")}`;
}

/**
 * @param {string} kernel
 * @param {string} output
 */
export function passOptions(kernel, output) {
  return `--kernel ${quoted(kernel)} --output ${output}:f32`;
}
