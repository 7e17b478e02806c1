// Runs gpgpu-bench's tuned fragment kernels and reads their times from its results.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Parses RFC 4180 text into one object a row, keyed by the header. */
function parseCsv(text) {
  const rows = [[]];
  const fields = /(?:"((?:[^"]|"")*)"|([^,\r\n]*))(,|\r?\n)/gy;
  for (const [, quoted, plain, separator] of `${text.trimEnd()}\n`.matchAll(fields)) {
    rows.at(-1).push(plain ?? quoted.replaceAll('""', '"'));
    if (separator !== ",") rows.push([]);
  }
  const [header = [], ...records] = rows.slice(0, -1);
  return records.map((record) => Object.fromEntries(header.map((name, i) => [name, record[i]])));
}

/**
 * Runs the binary once, and throws unless the workload passed its check.
 * @returns {{device: string, ms: number}}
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
    if (error) throw new Error(`cannot run ${binary}: ${error.code}`);
    if (status !== 0) {
      throw new Error(`${binary} ended with ${signal ?? `status ${status}`}\n${stdout}${stderr}`);
    }

    const [row] = parseCsv(readFileSync(join(folder, "results.csv"), "utf8"));
    if (!row) throw new Error(`${binary} gave no result for ${workload}`);
    if (row.status !== "pass") throw new Error(`${row.id}: ${row.status}: ${row.reason}`);
    return { device: row.device, ms: Number(row.dispatch_ms) };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
