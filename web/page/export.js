// The Export button: lets the user choose a case of the last report, and downloads its code.

import { byId, make } from "./dom.js";
import { quoted, splitWords } from "./words.js";

/**
 * @typedef {{id: string, workload: string, op: string, backend: string, n: number, status: string,
 *            reproduce: string}} Case
 */

const button = byId("export", HTMLButtonElement);
const dialog = byId("export-dialog", HTMLDialogElement);
const choice = byId("export-case", HTMLSelectElement);

/** @type {Case[]} */
let cases = [];

/** @param {Uint8Array | undefined} record */
export function offerExport(record) {
  /** @type {Case[]} */
  const all = record ? JSON.parse(new TextDecoder().decode(record)).cases : [];
  cases = all.filter(({ status, backend }) => ["pass", "unchecked"].includes(status) && backend !== "cpu");
  button.hidden = cases.length === 0;
  choice.replaceChildren(...cases.map(({ id }) => make("option", {}, id)));
}

/** The case that the reader has gone to in the report, and else the first card's last winner. */
function suggestCase() {
  const report = document.querySelector("iframe")?.contentDocument;
  const rows = [...report?.querySelectorAll(".verdict:first-child tr") ?? []];
  const winner = rows.filter((row) => row.getClientRects().length)
    .flatMap((row) => row.querySelector(".winner") ?? []).at(-1);
  for (const anchor of [winner?.getAttribute("href"), report?.querySelector(".linked")?.id]) {
    const index = cases.findIndex(({ id }) => id === decodeURIComponent(anchor ?? "").replace(/^#?case-/, ""));
    if (index >= 0) choice.selectedIndex = index;
  }
}

/**
 * The case's own command, without the two options that only shape its timing.
 * @param {Case} chosen
 */
function exportCommand({ workload, op, backend, n, reproduce }) {
  const words = splitWords(reproduce.replace(/ --cache \w+$/, ""));
  const selection = words.slice(words.indexOf("--workload")).filter((word) => !/^--fps=\d+$/.test(word));
  const folder = `${workload}-${op}-${backend}-${n}-web`;
  return ["export", ...selection, "--to", "web", "-o", folder].map(quoted).join(" ");
}

/** @param {(command: string) => Promise<void>} start */
export function setUpExport(start) {
  button.onclick = () => {
    suggestCase();
    dialog.showModal();
  };
  byId("export-cancel", HTMLButtonElement).onclick = () => dialog.close();
  byId("export-start", HTMLButtonElement).onclick = async () => {
    dialog.close();
    byId("back", HTMLAnchorElement).click();
    await start(exportCommand(cases[choice.selectedIndex]));
    byId("job-files", HTMLElement).querySelector("a")?.click();
  };
}
