// Buttons that copy a command or a shader.
/* exported copyButton, addCopyButtons */

/**
 * @param {Element} source
 * @returns {Promise<boolean>} if not, the text is left selected
 */
async function copyText(source) {
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    return true;
  } catch {
    // There is no clipboard object over plain HTTP, and a frame may be refused its use.
    getSelection()?.selectAllChildren(source);
    document.addEventListener("copy", (event) => {
      event.clipboardData?.setData("text/plain", source.textContent ?? "");
      event.preventDefault();
    }, { once: true });
    return document.execCommand("copy");
  }
}

/** @param {Element} source */
function copyButton(source) {
  const button = make("button", { className: "copy", ariaLive: "polite" }, "Copy");
  button.onclick = async () => {
    button.textContent = (await copyText(source)) ? "Copied" : "Selected";
  };
  button.onblur = () => (button.textContent = "Copy");
  return button;
}

/** @param {ParentNode} root */
function addCopyButtons(root) {
  for (const command of all("pre.command", HTMLElement, root)) {
    const row = make("div", { className: "copyable" });
    command.replaceWith(row);
    row.append(command, copyButton(command));
  }
}
