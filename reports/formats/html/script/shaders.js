// Joins whole shaders from the pieces that shaders.c wrote, and shows one at a time.
/* exported addShaderLinks, addShaderDialog */

/** @type {Record<string, string>} */
const STAGE_NAMES = { vert: "vertex", frag: "fragment", comp: "compute", wgsl: "WGSL" };

/** @param {string} key */
function findShader(key) {
  const { file, stage = "", pieces = "" } = document.getElementById(`source-${key}`)?.dataset ?? {};
  return file === undefined ? undefined : { key, file, stage: STAGE_NAMES[stage] ?? stage, pieces };
}

/**
 * A line for each file. One that was compiled with several sets of macros has a link for each.
 * @param {ParentNode} root
 */
function addShaderLinks(root) {
  for (const list of all("[data-shaders]", HTMLElement, root)) {
    const shaders = (list.dataset.shaders ?? "").split(" ").flatMap((key) => findShader(key) ?? []);
    list.append("Whole shaders");
    for (const file of new Set(shaders.map((shader) => shader.file))) {
      const own = shaders.filter((shader) => shader.file === file);
      const links = own.map(({ key, stage }, index) => {
        const earlier = own.slice(0, index).filter((other) => other.stage === stage).length;
        const href = `#?${new URLSearchParams({ shader: key })}`;
        return make("a", { href }, earlier ? `${stage} ${earlier + 1}` : stage);
      });
      list.append(make("div", {}, make("code", {}, file), ...links));
    }
  }
}

/** @param {string} text */
function withMutedComments(text) {
  return text.split(/(\/\/.*)/).map((part, index) =>
    index % 2 ? make("span", { className: "muted" }, part) : part);
}

/** @param {string} base64 */
async function inflatePieces(base64) {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const stream = new Response(bytes).body?.pipeThrough(new DecompressionStream("deflate"));
  return (await new Response(stream).text()).split("\0");
}

function addShaderDialog() {
  const deflated = document.getElementById("shader-pieces")?.textContent;
  if (!deflated) return;
  const inflated = inflatePieces(deflated);
  const heading = make("h3", { id: "shader-name" });
  const code = make("pre", { className: "source", tabIndex: 0 });
  const close = make("button", { onclick: () => dialog.close() }, "Close");
  const bar = make("div", { className: "controls" }, heading, copyButton(code), close);
  const dialog = make("dialog", { id: "shader" }, bar, code);
  dialog.setAttribute("aria-labelledby", heading.id);
  const chosen = () => findShader(view.choices.get("shader") ?? "");
  dialog.onclose = () => !dialog.open && chosen() && go(view.anchor, { shader: "" });
  document.body.append(dialog);
  onViewChange(async () => {
    const pieces = await inflated;
    const shader = chosen();
    if (!shader) return dialog.close();
    const text = shader.pieces.split(" ").map((at) => pieces[Number(at)]).join("");
    const about = `${shader.stage} shader, whole: ${text.trimEnd().split("\n").length} lines`;
    heading.replaceChildren(shader.file, " ", make("small", {}, about));
    code.replaceChildren(...withMutedComments(text));
    if (!dialog.open) dialog.showModal();
    code.scrollTo(0, 0);
  });
}
