// Connects the page's parts, and starts the command that the address asks for.

import { showDevice } from "./device.js";
import { byId } from "./dom.js";
import { runJob } from "./job.js";
import { addThemeSwitch } from "./theme.js";
import { commandBox, setCommand, setUpWorkspace } from "./workspace.js";

const runButton = byId("run", HTMLButtonElement);
const presets = [...document.querySelectorAll("button")].filter(({ dataset }) => dataset.starts);

/** @param {boolean} allowed */
function allowStarting(allowed) {
  for (const button of [runButton, ...presets]) button.disabled = !allowed;
}

/** @param {string} command */
async function start(command) {
  allowStarting(false);
  await runJob(command);
  allowStarting(true);
}

addThemeSwitch();
setUpWorkspace();
for (const button of presets) button.onclick = () => start(button.dataset.starts ?? "");
runButton.onclick = () => start(commandBox.value);
commandBox.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  runButton.click();
};
byId("close", HTMLButtonElement).onclick = () => {
  byId("job", HTMLElement).hidden = true;
  commandBox.focus({ preventScroll: true });
};

await showDevice();
allowStarting(true);
const asked = new URLSearchParams(location.search).get("args");
if (asked) {
  setCommand(asked);
  await start(asked);
}
