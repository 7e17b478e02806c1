// Light or dark. The report keeps its choice under the same key, so that the two always agree.

import { byId } from "./dom.js";

const KEY = "gpgpu-bench-theme";
const root = document.documentElement;
const button = byId("theme", HTMLButtonElement);
const preference = matchMedia("(prefers-color-scheme: dark)");

/** A browser that blocks cookies throws at the mention of storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

function show(theme = storage()?.getItem(KEY) ?? (preference.matches ? "dark" : "light")) {
  root.dataset.theme = theme;
  button.textContent = theme === "dark" ? "Light" : "Dark";
}

export function addThemeSwitch() {
  preference.onchange = onstorage = () => show();
  button.onclick = () => {
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    show(theme);
    storage()?.setItem(KEY, theme);
  };
  show();
}
