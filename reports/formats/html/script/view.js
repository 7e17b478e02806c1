// Keeps what the reader has chosen in the address, as in #cases?backend=vulkan&sort=-n. Before the
// "?" is the id of an element, which is scrolled to and unfolded. After it come the named controls
// that differ from their defaults, the other open folds, and the choices of the other scripts.
/* exported view, go, onViewChange, startView */

const CONTROLS = "input[name], select[name]";

/** @param {string} fragment with its "#" */
function parseFragment(fragment) {
  const [anchor, ...query] = fragment.slice(1).split("?");
  return { anchor, choices: new URLSearchParams(query.join("?")) };
}

const view = parseFragment(location.hash);
/** @type {(() => void)[]} */
const viewListeners = [];
/** @type {Element | null} the text box that made the last change, if one did */
let typingIn = null;

/** @param {() => void} listener is called once the controls are up to date */
function onViewChange(listener) {
  viewListeners.push(listener);
}

function linkedElement() {
  return document.getElementById(view.anchor);
}

/** @param {Element} element */
function sectionOf(element) {
  return element.closest("section")?.id ?? "";
}

/** @param {HTMLDetailsElement} fold */
function shouldBeOpen(fold) {
  return fold.contains(linkedElement()) || view.choices.getAll("open").includes(fold.id);
}

/** @typedef {HTMLInputElement | HTMLSelectElement} Control */

/**
 * The values that a control can take, with its default first. A text box takes others too.
 * @param {Control} control
 */
function valuesOf(control) {
  if (control instanceof HTMLSelectElement) {
    return [...control.options].sort((a, b) => +b.defaultSelected - +a.defaultSelected)
      .map((option) => option.value);
  }
  if (control.type === "checkbox") return control.defaultChecked ? ["on", "off"] : ["off", "on"];
  if (control.type !== "radio") return [control.defaultValue];
  return all(CONTROLS, HTMLInputElement).filter((button) => button.name === control.name)
    .sort((a, b) => +b.defaultChecked - +a.defaultChecked).map((button) => button.value);
}

/** @param {Control} control */
function showControl(control) {
  const values = valuesOf(control);
  const chosen = view.choices.get(control.name) ?? values[0];
  const valid = values.includes(chosen) ? chosen : values[0];
  // Else the browser would restore its own idea of the value after Back or a reload.
  control.autocomplete = "off";
  if (control instanceof HTMLSelectElement) control.value = valid;
  else if (control.type === "checkbox") control.checked = valid === "on";
  else if (control.type === "radio") control.checked = control.value === valid;
  else control.value = chosen;
}

function showView() {
  [...all(CONTROLS, HTMLInputElement), ...all(CONTROLS, HTMLSelectElement)].forEach(showControl);
  for (const listener of viewListeners) listener();
  for (const fold of all("details", HTMLDetailsElement)) fold.open = shouldBeOpen(fold);
  document.querySelector(".linked")?.classList.remove("linked");
  linkedElement()?.classList.add("linked");
}

/** @param {"pushState" | "replaceState"} method */
function saveView(method) {
  const query = String(view.choices).replace(/%2F|%3A/g, decodeURIComponent);
  // A bare fragment would be taken against the parent's address in a frame's srcdoc.
  const address = `${location.href.split("#")[0]}#${view.anchor}${query && "?"}${query}`;
  try {
    history[method]("seen", "", address);
  } catch {
    // A sandbox may forbid it, and the page then works without links.
  }
}

/**
 * @param {string} anchor
 * @param {Record<string, string>} changes an empty value takes a choice away
 * @param {Element | null} textBox keystrokes in one box share an entry of the history
 */
function go(anchor, changes = {}, textBox = null) {
  view.anchor = anchor;
  view.choices.delete("open");
  for (const [name, value] of Object.entries(changes)) {
    if (value) view.choices.set(name, value);
    else view.choices.delete(name);
  }
  for (const fold of all("details[open]", HTMLDetailsElement)) {
    if (!fold.contains(linkedElement())) view.choices.append("open", fold.id);
  }
  saveView(textBox && textBox === typingIn ? "replaceState" : "pushState");
  typingIn = textBox;
  showView();
}

/** @param {Event} event */
function onControl({ target: control }) {
  if (!(control instanceof HTMLInputElement || control instanceof HTMLSelectElement)) return;
  if (!control.name) return;
  const value = control.type !== "checkbox" ? control.value
    : control.matches(":checked") ? "on" : "off";
  go(sectionOf(control), { [control.name]: value === valuesOf(control)[0] ? "" : value },
     control.type === "search" ? control : null);
}

// Also fires for the folds that showView() opened, which are as they should be.
function onFold() {
  const changed = all("details", HTMLDetailsElement)
    .filter((fold) => fold.open !== shouldBeOpen(fold));
  if (changed.length === 0) return;
  const hidesAnchor = changed.find((fold) => fold.contains(linkedElement()));
  go(changed.find((fold) => fold.open)?.id ?? (hidesAnchor ? sectionOf(hidesAnchor) : view.anchor));
}

/**
 * A link within the page keeps the choices that it does not name.
 * @param {MouseEvent} event
 */
function onLink(event) {
  const link = event.target instanceof Element && event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { anchor, choices } = parseFragment(link.getAttribute("href") ?? "");
  go(anchor || view.anchor, Object.fromEntries(choices));
  const target = anchor ? linkedElement() : null;
  if (!target) return;
  target.scrollIntoView();
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

// The browser itself scrolls back to where a reader was in an entry that they have seen.
function onAddress() {
  Object.assign(view, parseFragment(location.hash));
  typingIn = null;
  showView();
  if (history.state) return;
  linkedElement()?.scrollIntoView();
  saveView("replaceState");
}

function startView() {
  for (const section of all("section", HTMLElement)) {
    all("details:not([id])", HTMLDetailsElement, section).forEach((fold, index) => {
      fold.id = `${section.id}-fold-${index + 1}`;
    });
  }
  document.addEventListener("input", onControl);
  document.addEventListener("toggle", onFold, { capture: true });
  document.addEventListener("click", onLink);
  addEventListener("popstate", onAddress);
  onAddress();
}
