// What a command wrote: its report in a frame, and its files as downloads.

import { byId, make } from "./dom.js";
import { offerExport } from "./export.js";

/** @typedef {Map<string, Uint8Array<ArrayBuffer>>} Files by name */

const REPORT_HASH = "#report";
const view = byId("results", HTMLElement);
/** @type {BroadcastChannel | undefined} */
let channel;

/**
 * The record and its tables come first, where a phone shows them.
 * @param {string} name
 */
function rank(name) {
  return -[".csv", ".json"].findIndex((ending) => name.endsWith(ending));
}

/**
 * Frees the files that the links there held before.
 * @param {HTMLElement} place
 * @param {Files} files
 */
export function offerDownloads(place, files) {
  for (const link of place.querySelectorAll("a")) URL.revokeObjectURL(link.href);
  place.replaceChildren();
  for (const [name, bytes] of [...files].sort(([a], [b]) => rank(a) - rank(b))) {
    const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    place.append(make("a", { href, download: name, className: "button download" }, name));
  }
}

/** The report is a place of its own, so that the browser's Back button leaves it. */
function showView() {
  const frame = view.querySelector("iframe");
  view.hidden = !frame || location.hash !== REPORT_HASH;
  byId("home", HTMLElement).hidden = !view.hidden;
  byId(view.hidden ? "show-report" : "back", HTMLElement).focus();
}

/**
 * frame.js is the other end.
 * @param {string} html
 */
function reportFrame(html) {
  const query = `?${Date.now()}`;
  channel?.close();
  channel = new BroadcastChannel(query);
  channel.onmessage = () => channel?.postMessage(html);
  return make("iframe", { src: `frame.html${query}`, title: "Report" });
}

/**
 * Says whether the files hold a report.
 * @param {Files} files
 */
export function showReport(files) {
  const report = [...files.keys()].find((name) => name.endsWith(".html"));
  if (!report) return false;
  offerDownloads(byId("downloads", HTMLElement), files);
  offerExport(files.get("results.json"));
  view.querySelector("iframe")?.remove();
  view.append(reportFrame(new TextDecoder().decode(files.get(report))));
  byId("show-report", HTMLElement).hidden = false;
  onhashchange = showView;
  location.hash = REPORT_HASH;
  showView();
  return true;
}
