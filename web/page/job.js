// Runs one command, in a panel that shows its progress and its output.

import { startCommand } from "./runtime/program.js";
import { byId } from "./dom.js";
import { offerDownloads, showReport } from "./results.js";
import { splitWords } from "./words.js";
import { showKernelErrors, userFiles } from "./workspace.js";

/** @typedef {import("./results.js").Files} Files */
/** @typedef {{status: number, files: Files, stdout: string, stderr: string}} Ending */

const EXIT_USAGE = 2;
const STATES = ["Finished", "Finished, with failures", "Ended with an error", "Nothing could be judged"];

const panel = byId("job", HTMLElement);
const state = byId("job-state", HTMLElement);
const stop = byId("stop", HTMLButtonElement);
const bar = byId("progress", HTMLProgressElement);
const log = byId("log", HTMLElement);
const downloads = byId("job-files", HTMLElement);
const output = byId("job-output", HTMLDetailsElement);

/** @param {Record<string, string>} texts by the id of their element */
function setTexts(texts) {
  for (const [id, text] of Object.entries(texts)) byId(id, HTMLElement).textContent = text;
}

/** @param {import("./runtime/program.js").Progress} progress */
function showProgress({ text, done, total }) {
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
  setTexts({ "job-progress": text });
}

/** @param {boolean} running */
function showRunning(running) {
  panel.hidden = stop.disabled = false;
  stop.hidden = bar.hidden = !running;
  byId("close", HTMLElement).hidden = running;
  bar.removeAttribute("value");
  offerDownloads(downloads, new Map());
  setTexts({ "job-progress": "", "job-error": "" });
}

/**
 * @param {string} line
 * @returns {Promise<Ending>}
 */
async function execute(line) {
  const printed = { stdout: "", stderr: "" };
  const command = startCommand({
    args: splitWords(line),
    files: userFiles(),
    onOutput: (text, stream) => {
      printed[stream] += text;
      log.append(text);
    },
    onProgress: showProgress,
  });
  stop.onclick = () => {
    state.textContent = "Stopping…";
    state.focus();
    stop.disabled = true;
    command.stop();
  };
  return { ...await command.done, ...printed };
}

/** @param {Ending} ending */
function showEnding({ status, files, stdout, stderr }) {
  showRunning(false);
  state.textContent = STATES[status] ?? (files.size ? "Stopped; what was measured is kept" : "Stopped");
  state.focus();
  output.open = files.size === 0 && stdout !== "";
  const isRefused = status === EXIT_USAGE || (status !== 0 && files.size === 0);
  if (isRefused) setTexts({ "job-error": stderr });
  showKernelErrors(stderr + stdout);
  if (!showReport(files) && !isRefused) offerDownloads(downloads, files);

  const record = files.get("results.json");
  Object.assign(window, {
    gpgpuResults: record && JSON.parse(new TextDecoder().decode(record)),
    gpgpuExit: { status, stdout, stderr },
  });
}

/** @param {string} line */
export async function runJob(line) {
  Object.assign(window, { gpgpuResults: undefined, gpgpuExit: undefined });
  showRunning(true);
  setTexts({ "job-state": "Running. Timing pauses while this tab is hidden.", "job-command": line, log: "" });
  output.open = false;
  stop.focus();
  // A phone that locked its screen would hide the tab. Not every browser grants this.
  const awake = navigator.wakeLock?.request().catch(() => undefined);
  showEnding(await execute(line).catch((error) =>
    ({ status: EXIT_USAGE, files: new Map(), stdout: "", stderr: String(error.message) })));
  awake?.then((lock) => lock?.release());
}
