// Tells the values of a chart's marks, by pointer, touch or arrow keys, and switches series off.
/* exported addTips, addSeriesSwitches */

const REACH_PIXELS = 20;

/**
 * A history's dots are one path until they are pointed at, as there may be a million.
 * @param {SVGPathElement} path
 */
function separateDots(path) {
  const runs = all("#runs option", HTMLOptionElement);
  const places = [...(path.getAttribute("d") ?? "").matchAll(/M(\d+) (\d+)/g)];
  path.dataset.times?.split(",").forEach((entry, index) => {
    const [run, time] = entry.split(":");
    const dot = document.createElementNS("http://www.w3.org/2000/svg", "circle");
    const [, cx, cy] = places[index];
    for (const [name, value] of Object.entries({ class: "run", r: "5", cx, cy })) {
      dot.setAttribute(name, value);
    }
    dot.dataset.tip = `${runs[Number(run)].text}\n${time}`;
    path.parentNode?.append(dot);
  });
  delete path.dataset.times;
}

/** @param {Element} plot */
function marksOf(plot) {
  all("[data-times]", SVGPathElement, plot).forEach(separateDots);
  return all("[data-tip]", SVGElement, plot).filter((mark) => !mark.closest(".off"));
}

/** @param {PointerEvent} event */
function nearestMark({ target, clientX: x, clientY: y }) {
  const plot = target instanceof Element && target.closest(".plot");
  let nearest = undefined;
  let least = REACH_PIXELS;
  for (const mark of plot ? marksOf(plot) : []) {
    const { left, right, top, bottom } = mark.getBoundingClientRect();
    const distance = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    if (distance <= least) [nearest, least] = [mark, distance];
  }
  return nearest;
}

/**
 * @param {HTMLElement} tip
 * @param {SVGElement} [mark]
 */
function showTip(tip, mark) {
  document.querySelector(".pointed")?.classList.remove("pointed");
  tip.hidden = !mark;
  if (!mark) return;
  mark.classList.add("pointed");
  tip.textContent = mark.dataset.tip ?? "";
  const box = mark.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
  const left = Math.max(8, Math.min(room, box.left + (box.width - tip.offsetWidth) / 2));
  tip.style.left = `${scrollX + left}px`;
  tip.style.top = `${scrollY + box.top - tip.offsetHeight - 8}px`;
}

function addTips() {
  const tip = make("div", { id: "tip", hidden: true, role: "status" });
  document.body.append(tip);
  for (const title of all(".plot title", SVGElement)) {
    title.parentElement?.setAttribute("data-tip", title.textContent ?? "");
    title.remove();
  }
  // Not pointerover, which also fires when the keyboard scrolls the page under a resting pointer.
  for (const type of /** @type {const} */ (["pointermove", "pointerdown"])) {
    document.addEventListener(type, (event) => showTip(tip, nearestMark(event)));
  }
  for (const plot of all(".plot", SVGElement)) {
    plot.tabIndex = 0;
    plot.addEventListener("blur", () => plot.querySelector(".pointed") && showTip(tip));
    plot.addEventListener("keydown", (event) => {
      if (event.key === "Escape") showTip(tip);
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const marks = marksOf(plot);
      const at = marks.findIndex((mark) => mark.matches(".pointed"));
      showTip(tip, marks.at(at < 0 ? Math.min(step, 0) : (at + step) % marks.length));
    });
  }
}

// Each box of the legend has the name of the class that it shows.
function addSeriesSwitches() {
  onViewChange(() => {
    const off = all("#throughput .legend input:not(:checked)", HTMLInputElement);
    for (const series of all(".series", SVGElement)) {
      series.classList.toggle("off", off.some((box) => series.classList.contains(box.name)));
    }
  });
}
