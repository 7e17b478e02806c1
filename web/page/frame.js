// Asks the page for the report that the address names, and becomes it. A link into the report
// therefore opens in a new tab too.

const PATIENCE_MS = 1500;
const channel = new BroadcastChannel(location.search);
const apology = document.querySelector("p");

channel.onmessage = (/** @type {MessageEvent<string>} */ { data: html }) => {
  if (!html) return;
  channel.close();
  document.open();
  document.write(html);
  document.close();
};
channel.postMessage("");
setTimeout(() => apology?.removeAttribute("hidden"), PATIENCE_MS);
