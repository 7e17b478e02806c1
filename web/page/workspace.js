// The user's files and kernels, and the command that names them.

import { byId, make } from "./dom.js";
import { KernelEditor } from "./editor.js";
import {
  EXAMPLES, FIRST_COMMAND, NEW_KERNEL, exampleCommand, isKernel, kernelCommand, passOptions,
  suggestionsFor,
} from "./suggestions.js";

/** @type {Map<string, {content: Blob, row: HTMLElement, editor?: KernelEditor}>} */
const entries = new Map();

export const commandBox = byId("command", HTMLTextAreaElement);
let suggested = "";

/** @param {string} command */
export function setCommand(command) {
  commandBox.value = suggested = command;
}

/** @param {number} bytes */
function sizeText(bytes) {
  const unit = bytes < 1e6 ? "kilobyte" : "megabyte";
  return (bytes / (bytes < 1e6 ? 1e3 : 1e6))
    .toLocaleString("en", { style: "unit", unit, maximumSignificantDigits: 3 });
}

/**
 * Unlike Blob.text(), this follows a UTF-16 byte-order mark.
 * @param {Blob} content
 * @returns {Promise<string>}
 */
function readText(content) {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(String(reader.result ?? ""));
    reader.readAsText(content);
  });
}

/** @param {string} name */
function remove(name) {
  entries.get(name)?.row.remove();
  entries.delete(name);
}

/** @param {File} file */
function fileRow({ name, size }) {
  const uses = suggestionsFor(name).map(({ label, command }) =>
    make("button", { className: "chip", onclick: () => setCommand(command) }, label));
  const onclick = () => {
    remove(name);
    byId("pick", HTMLInputElement).focus();
  };
  const heading = make("div", { className: "row" },
    make("code", {}, name),
    make("span", { className: "note" }, isKernel(name) ? "" : sizeText(size)),
    make("span", { className: "row" }, ...uses),
    make("button", { className: "chip remove", ariaLabel: `Remove ${name}`, onclick }, "Remove"));
  return make("li", {}, heading);
}

/**
 * Replaces any file of the same name. The program gets a kernel's own bytes until it is edited.
 * @param {File} file
 */
async function add(file) {
  const onEdit = (/** @type {string} */ text) => (entry.content = new File([text], file.name));
  const editor = isKernel(file.name)
    ? new KernelEditor(file.name, await readText(file), onEdit) : undefined;
  const entry = { content: file, row: fileRow(file), editor };
  if (editor) entry.row.append(editor.element);
  remove(file.name);
  entries.set(file.name, entry);
  byId("files", HTMLElement).append(entry.row);
}

/**
 * Leaves a command that the user has written, or that has the file already.
 * @param {File[]} files
 */
async function addDropped(files) {
  const first = files.find(({ name }) => isKernel(name)) ?? files[0];
  if (!first) return;
  const isNew = !entries.has(first.name);
  for (const file of files) await add(file);
  if (isNew && [suggested, ""].includes(commandBox.value)) {
    setCommand(suggestionsFor(first.name)[0]?.command ?? kernelCommand(first.name, [...entries.keys()]));
  }
  entries.get(first.name)?.row.scrollIntoView({ block: "center" });
}

/** The first kernel gets a command of its own, and each later one becomes a pass of that. */
async function addNewKernel() {
  let number = 1;
  while (entries.has(`kernel${number}.glsl`)) number++;
  const name = `kernel${number}.glsl`;
  const earlier = [...commandBox.value.matchAll(/--output[ =](\w+)/g)].at(-1)?.[1];
  const output = earlier ? `result${number}` : "result";
  const text = NEW_KERNEL.replace("result", output).replace("a(p)", `${earlier ?? "a"}(p)`);
  await add(new File([text], name));
  if (earlier) commandBox.value += ` ${passOptions(name, output)}`;
  else setCommand(kernelCommand(name, [...entries.keys()]));
  entries.get(name)?.editor?.area.focus();
}

/**
 * Keeps a file of that name, which may hold the user's edits.
 * @param {string} name
 */
async function addExampleKernel(name) {
  const response = await fetch(`examples/${name}`);
  if (!response.ok) throw new Error(`examples/${name} did not load (HTTP status ${response.status})`);
  const text = await response.text();
  if (!entries.has(name)) await add(new File([text], name));
  return text;
}

/** @param {(typeof EXAMPLES)[number]} example */
async function loadExample(example) {
  const command = "kernel" in example
    ? exampleCommand(await addExampleKernel(example.kernel)) : example.command;
  for (const [, name] of command.matchAll(/--kernel (\S+)/g)) await addExampleKernel(name);
  setCommand(command);
}

export function setUpWorkspace() {
  const pick = byId("pick", HTMLInputElement);
  pick.onchange = async () => {
    await addDropped([...pick.files ?? []]);
    pick.value = "";
  };
  // Anywhere on the page, since a file dropped beside the target would replace the page.
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      byId("drop", HTMLElement).classList.toggle("over", type === "dragover");
      if (type === "drop") addDropped([...event.dataTransfer.files]);
    });
  }
  byId("new-kernel", HTMLButtonElement).onclick = addNewKernel;
  const examples = byId("examples", HTMLSelectElement);
  examples.append(...EXAMPLES.map(({ label }) => new Option(label)));
  examples.onchange = () => examples.selectedIndex && loadExample(EXAMPLES[examples.selectedIndex - 1]);
  setCommand(FIRST_COMMAND);
}

export function userFiles() {
  return Object.fromEntries([...entries].map(([name, { content }]) => [name, content]));
}

/** @param {string} output of the program; each editor picks out its own errors */
export function showKernelErrors(output) {
  for (const { editor } of entries.values()) editor?.showErrors(output);
}
