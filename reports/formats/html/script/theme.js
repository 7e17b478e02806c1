// The theme is the reader's own, so it is stored and is no part of a link.
/* exported addThemeSwitch */

const THEME_KEY = "gpgpu-bench-theme";

function addThemeSwitch() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const button = make("button", { id: "theme" });
  /** @type {string | null} */
  let chosen = null;
  const isDark = () => (chosen ? chosen === "dark" : system.matches);
  const show = () => {
    document.documentElement.dataset.theme = isDark() ? "dark" : "light";
    button.textContent = isDark() ? "Light" : "Dark";
  };
  const exchangeWithStorage = () => {
    try {
      if (chosen) localStorage.setItem(THEME_KEY, chosen);
      chosen = localStorage.getItem(THEME_KEY);
    } catch {
      // A sandbox has no storage, and the choice then lasts as long as the page.
    }
    show();
  };
  button.onclick = () => {
    chosen = isDark() ? "light" : "dark";
    exchangeWithStorage();
  };
  system.onchange = show;
  exchangeWithStorage();
  document.querySelector("header")?.append(button);
}
