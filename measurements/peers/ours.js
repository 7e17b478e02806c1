// Runs gpgpu-bench's tuned fragment kernels and reads their times from its results.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/**
 * Runs the binary once, and throws unless the workload passed its check.
 * @param {string} binary
 * @param {string} workload
 * @param {number} n
 * @returns {{device: string, samplesMs: number[]}}
 */
export function measureOurs(binary, workload, n) {
  const folder = mkdtempSync(join(tmpdir(), "gpgpu-bench-peers-"));
  try {
    const selection = ["--backend", "fragment", "--variant", "tuned", "--type", "f32"];
    const { error, status, signal, stdout, stderr } = spawnSync(
      binary,
      ["run", "--workload", workload, ...selection, "--size", String(n), "-o", folder],
      { encoding: "utf8" },
    );
    if (error) throw new Error(`cannot run ${binary}: ${error.message}`);
    if (status !== 0) {
      throw new Error(`${binary} ended with ${signal ?? `status ${status}`}\n${stdout}${stderr}`);
    }

    const { cases, devices } = JSON.parse(readFileSync(join(folder, "results.json"), "utf8"));
    const [ran] = cases;
    if (ran.status !== "pass") throw new Error(`${ran.id}: ${ran.status}: ${ran.reason}`);
    return { device: devices[ran.device].name, samplesMs: ran.rounds[0].dispatch_ms };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
