// Connects the page's parts, and starts the command that the address asks for.

import { showDevice } from "./device.js";
import { byId } from "./dom.js";
import { setUpExport } from "./export.js";
import { runJob } from "./job.js";
import { clockStepMs } from "./runtime/program.js";
import { addThemeSwitch } from "./theme.js";
import { commandBox, setCommand, setUpWorkspace } from "./workspace.js";

// A sample spans 100 steps of the clock, so a coarse clock leaves time for fewer cases.
const COARSE_STEP_MS = 0.2;
const BENCHMARK = "run --variant textbook,tuned --max-time 30";
const BRIEF_BENCHMARK = "run --size 2^20 --variant tuned --sample-time 0.03 --max-time 40";

/** @type {Record<string, () => string>} by the id of the button that starts it */
const COMMANDS = {
  benchmark: () => (clockStepMs() > COARSE_STEP_MS ? BRIEF_BENCHMARK : BENCHMARK),
  check: () => "check --level quick",
  run: () => commandBox.value,
  options: () => "run --help",
};

/** @param {boolean} allowed */
function allowStarting(allowed) {
  for (const id of [...Object.keys(COMMANDS), "export"]) byId(id, HTMLButtonElement).disabled = !allowed;
}

/** @param {string} command */
async function start(command) {
  allowStarting(false);
  await runJob(command);
  allowStarting(true);
}

addThemeSwitch();
setUpWorkspace();
setUpExport(start);
for (const [id, command] of Object.entries(COMMANDS)) {
  byId(id, HTMLButtonElement).onclick = () => start(command());
}
commandBox.onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey) return;
  event.preventDefault();
  byId("run", HTMLButtonElement).click();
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
