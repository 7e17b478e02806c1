// Times TensorFlow.js and gpu.js in Chromium, in rounds interleaved with gpgpu-bench.

import { parseArgs } from "node:util";
import { measureOurs } from "./ours.js";
import { CONTENDERS, measurePeer } from "./peers.js";

const WORKLOADS = ["map", "reduce", "scan"];

const USAGE = `usage: node run.js [options] [path/to/gpgpu-bench]

Times the peers with inputs resident, from submit to completion, and checks their results.
Given the binary, also times its tuned fragment kernels and prints the ratios.

  --size N         elements, a square number written as 1048576 or 2^20 (default 2^24)
  --rounds N       processes for each contender (default 5)
  --workload LIST  any of ${WORKLOADS.join()} (default all)`;

/**
 * @param {string} name
 * @param {string} text
 */
function parseCount(name, text) {
  const match = /^(2\^)?(\d+)$/.exec(text);
  const count = match?.[1] ? 2 ** Number(match[2]) : Number(match?.[2]);
  if (!Number.isSafeInteger(count) || count < 1) {
    throw new Error(`--${name} takes a positive whole number, not "${text}"`);
  }
  return count;
}

function parseOptions() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      size: { type: "string", default: "2^24" },
      rounds: { type: "string", default: "5" },
      workload: { type: "string", default: WORKLOADS.join() },
      help: { type: "boolean", short: "h" },
    },
  });
  const n = parseCount("size", values.size);
  if (!Number.isInteger(Math.sqrt(n))) throw new Error(`--size ${n} is not a square number`);
  const workloads = [...new Set(values.workload.split(","))];
  const unknown = workloads.find((workload) => !WORKLOADS.includes(workload));
  if (unknown !== undefined) throw new Error(`unknown workload "${unknown}"`);
  if (positionals.length > 1) throw new Error(`unexpected argument "${positionals[1]}"`);
  const rounds = parseCount("rounds", values.rounds);
  return { n, rounds, workloads, binary: positionals[0], help: values.help };
}

/** @param {number[]} values */
function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Returns each contender's time in every round, ours beside it, and the devices seen. A machine's
 * speed drifts, so within a round the rivals on one workload run back to back.
 * @param {ReturnType<typeof parseOptions>} options
 */
async function measureRounds({ n, rounds, workloads, binary }) {
  /** @type {{contender: Contender, peerMs: number[], oursMs: number[]}[]} */
  const series = CONTENDERS.filter(({ workload }) => workloads.includes(workload)).map(
    (contender) => ({ contender, peerMs: [], oursMs: [] }),
  );
  const devices = new Set();
  for (let round = 1; round <= rounds; round++) {
    for (const workload of workloads) {
      console.error(`round ${round} of ${rounds}: ${workload}`);
      const ours = binary && measureOurs(binary, workload, n);
      if (ours) devices.add(`gpgpu-bench: ${ours.device}`);
      for (const { contender, peerMs, oursMs } of series) {
        if (contender.workload !== workload) continue;
        const { samplesMs, renderer } = await measurePeer(contender, Math.sqrt(n));
        devices.add(`Chromium: ${renderer}`);
        peerMs.push(median(samplesMs));
        if (ours) oursMs.push(median(ours.samplesMs));
      }
    }
  }
  return { series, devices };
}

/**
 * Formats the median of the values, and their range.
 * @param {number[]} values
 */
function spread(values) {
  const [middle, low, high] = [median(values), Math.min(...values), Math.max(...values)].map(
    (value) => value.toPrecision(3),
  );
  return `${middle} (${low} to ${high})`;
}

/**
 * @param {string[]} header
 * @param {string[][]} rows
 */
function printMarkdownTable(header, rows) {
  const widths = header.map((name, i) => Math.max(name.length, ...rows.map((r) => r[i].length)));
  for (const row of [header, widths.map((width) => "-".repeat(width)), ...rows]) {
    console.log(`| ${row.map((cell, i) => cell.padEnd(widths[i])).join(" | ")} |`);
  }
}

/**
 * @param {Awaited<ReturnType<typeof measureRounds>>} measured
 * @param {ReturnType<typeof parseOptions>} options
 */
function printReport({ series, devices }, { n, rounds, binary }) {
  const rates = (/** @type {number[]} */ times) => spread(times.map((ms) => n / ms / 1e6));
  const header = ["workload", "peer", "peer Gelem/s"];
  if (binary) header.push("ours Gelem/s", "ours / peer");
  const rows = series.map(({ contender, peerMs, oursMs }) => {
    const row = [contender.workload, `${contender.peer}, ${contender.label}`, rates(peerMs)];
    if (binary) row.push(rates(oursMs), spread(peerMs.map((ms, round) => ms / oursMs[round])));
    return row;
  });
  console.log([...devices, `n = ${n}, rounds = ${rounds}: median (range)`, ""].join("\n"));
  printMarkdownTable(header, rows);
}

async function main() {
  let options;
  try {
    options = parseOptions();
  } catch (error) {
    console.error(`${/** @type {Error} */ (error).message}\n\n${USAGE}`);
    return 2;
  }
  if (options.help) {
    console.log(USAGE);
    return 0;
  }
  try {
    printReport(await measureRounds(options), options);
    return 0;
  } catch (error) {
    console.error(/** @type {Error} */ (error).message);
    return 1;
  }
}

process.exitCode = await main();
